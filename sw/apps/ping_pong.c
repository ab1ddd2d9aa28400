// Node 0 bounces a counter off every node in turn, itself included. It adds one on each round, and
// its partner adds one more than its own number.

#include <soc.h>
#include <stdio.h>

#ifndef ROUNDS
#define ROUNDS 10
#endif

enum { PING, PONG };

static void hit_back(void)
{
    unsigned ball;

    receive_message(PING, &ball, sizeof ball);
    ball += 1 + node_id();
    send_message(0, PONG, &ball, sizeof ball);
}

int main(void)
{
    if (node_id() != 0) {
        for (int round = 0; round < ROUNDS; round++)
            hit_back();
        return 0;
    }

    for (unsigned partner = 0; partner < node_count(); partner++) {
        unsigned ball = 0;

        for (int round = 0; round < ROUNDS; round++) {
            ball++;
            send_message(partner, PING, &ball, sizeof ball);
            if (partner == 0)
                hit_back();
            receive_message(PONG, &ball, sizeof ball);
        }
        printf("%d rounds with node %u: %u\n", ROUNDS, partner, ball);
    }
    return 0;
}
