// A message that nobody expects finds node 0's heap full, and stands before the one that it polls
// for.

#include <soc.h>
#include <stdlib.h>

enum { HEAP_IS_FULL = 400000, UNEXPECTED = 1, EXPECTED };

int main(void)
{
    static int words[400];
    struct receipt receipt;

    if (node_id() == 1) {
        while (read_cycles() < HEAP_IS_FULL)
            continue;
        send_message(0, UNEXPECTED, words, sizeof words);
        send_message(0, EXPECTED, words, sizeof *words);
        return 0;
    }

    void *volatile spare = malloc(20000);
    expect_message(&receipt, EXPECTED, words, sizeof *words);
    for (void *volatile block = spare; block;)
        block = malloc(500);
    while (read_cycles() < HEAP_IS_FULL + 10000)
        continue;
    free(spare);
    while (!message_has_arrived(&receipt))
        continue;
    return 0;
}
