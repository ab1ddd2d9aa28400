// time() and clock() follow the cycle counter.

#include <soc.h>
#include <stdio.h>
#include <time.h>

int main(void)
{
    int at_first = (int)time(NULL);
    uint32_t before = read_cycles();
    clock_t now = clock();

    printf("%d %d ", at_first, before < now && now < read_cycles());
    __asm__ volatile("csrw mcycle, %0" : : "r"(CLOCKS_PER_SEC));
    printf("%d\n", (int)time(NULL));
    return 0;
}
