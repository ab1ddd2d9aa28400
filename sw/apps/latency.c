// Times a one-word message from node 0 to node 1: from just before the call of send_message() until
// the word is in a register of the receiver. The word is the time at which it was sent.

#include <soc.h>
#include <stdio.h>

enum { READY, STAMP, TRIALS = 8, SETTLING_CYCLES = 500 };

static void send_stamp(unsigned trial)
{
    uint32_t stamp;

    receive_message(READY, NULL, 0);
    for (uint32_t start = read_cycles(); read_cycles() - start < SETTLING_CYCLES + trial;)
        continue;
    stamp = read_cycles();
    send_message(1, STAMP, &stamp, sizeof stamp);
}

static uint32_t time_while_waiting(void)
{
    volatile uint32_t stamp;

    send_message(0, READY, NULL, 0);
    receive_message(STAMP, (void *)&stamp, sizeof stamp);

    uint32_t sent = stamp;
    return read_cycles() - sent;
}

// The program goes on running, and the word appears in its variable.
static uint32_t time_by_interrupt(void)
{
    volatile uint32_t stamp = 0;
    struct receipt receipt;
    uint32_t sent;

    expect_message(&receipt, STAMP, (void *)&stamp, sizeof stamp);
    send_message(0, READY, NULL, 0);
    while (!(sent = stamp))
        continue;

    uint32_t cycles = read_cycles() - sent;
    await_message(&receipt);
    return cycles;
}

static void measure(const char *name, uint32_t (*time_one)(void))
{
    unsigned worst = 0;

    for (unsigned trial = 0; trial < TRIALS; trial++) {
        if (node_id() == 0)
            send_stamp(trial);
        if (node_id() == 1) {
            unsigned cycles = time_one();
            worst = cycles > worst ? cycles : worst;
        }
    }
    if (node_id() == 1)
        printf("%s: %u cycles\n", name, worst);
}

int main(void)
{
    if (node_count() < 2)
        node_fault("this program needs two nodes");
    measure("to a waiting receiver", time_while_waiting);
    measure("by interrupt", time_by_interrupt);
    return 0;
}
