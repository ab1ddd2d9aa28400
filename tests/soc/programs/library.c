// Start-up, the heap, and an exception handler of the program's own.

#include <errno.h>
#include <soc.h>
#include <stdio.h>
#include <stdlib.h>

static int constructed, zeroed[100], initialized = 42;
static _Thread_local int own = 7;
static volatile unsigned cause;

__attribute__((constructor)) static void construct(void)
{
    constructed++;
}

static void say_goodbye(void)
{
    fputs("goodbye\n", stderr);
}

void exception_handler(void)
{
    unsigned pc;

    __asm__ volatile("csrr %0, mcause; csrr %1, mepc" : "=r"(cause), "=r"(pc));
    __asm__ volatile("csrw mepc, %0" : : "r"(pc + 4));
}

int main(int argc, char **argv)
{
    static void *volatile block;
    unsigned kib = 0;

    atexit(say_goodbye);
    printf("%d %d %d %d %d\n", constructed, zeroed[node_id() + 99], initialized++, own++,
           !argv[argc]);
    __asm__ volatile("ecall");
    while ((block = malloc(1024)))
        kib++;
    printf("cause %u; the heap %s; own is %d\n", cause,
           kib > 32 && errno == ENOMEM ? "ends" : "is wrong", own);
    printf("%ux%u %lld %g\n", mesh_columns(), mesh_rows(), -5000000000LL, 1.5e-7);
    return 0;
}
