// Every node sends MESSAGES to every node before it receives any, then checks every byte.

#include <soc.h>
#include <stdio.h>
#include <string.h>

#ifndef MESSAGES
#define MESSAGES 4
#endif
#ifndef LONGEST
#define LONGEST 40
#endif

static size_t compose(unsigned char *bytes, unsigned from, unsigned to, unsigned number)
{
    size_t size = (7 * from + 3 * to + 13 * number) % (LONGEST + 1);

    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)(from + 5 * to + 11 * number + i);
    return size;
}

int main(void)
{
    static unsigned char composed[LONGEST], received[LONGEST];
    unsigned self = node_id(), nodes = node_count(), total = 0;

    for (unsigned number = 0; number < MESSAGES; number++) {
        for (unsigned step = 1; step <= nodes; step++) {
            unsigned to = (self + step) % nodes;

            send_message(to, self, composed, compose(composed, self, to, number));
        }
    }

    for (unsigned number = 0; number < MESSAGES; number++) {
        for (unsigned from = 0; from < nodes; from++) {
            size_t size = receive_message(from, received, sizeof received);

            if (size != compose(composed, from, self, number) ||
                memcmp(received, composed, size) != 0) {
                printf("message %u from node %u is wrong\n", number, from);
                return 1;
            }
            total += size;
        }
    }
    printf("node %u received %u messages, %u bytes\n", self, MESSAGES * nodes, total);
    return 0;
}
