// Two nodes try the message functions at their edges. Node 1 prints the name of each part passed.

#include <assert.h>
#include <soc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MEET = 4095, DATA = 1, OTHER = 2, GUARD = 0xee, LARGE = 18001 };

static unsigned other;
static unsigned char buffer[LARGE + 8] __attribute__((aligned(4)));

static void meet(void)
{
    send_message(other, MEET, NULL, 0);
    receive_message(MEET, NULL, 0);
}

static void fill(unsigned char *bytes, size_t size, unsigned salt)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)(i + i / 256 + salt);
}

static void check(const unsigned char *bytes, size_t size, unsigned salt)
{
    for (size_t i = 0; i < size; i++)
        assert(bytes[i] == (unsigned char)(i + i / 256 + salt));
}

static void pause_for(uint32_t cycles)
{
    for (uint32_t start = read_cycles(); read_cycles() - start < cycles;)
        continue;
}

static void exchange(size_t size, unsigned offset, size_t spare, bool is_expected)
{
    unsigned char *sent = buffer + 100 + (offset * 3 + size) % 4, *received = buffer + 4 + offset;
    struct receipt receipt;

    memset(buffer, GUARD, 32);
    fill(sent, size, node_id());
    if (is_expected)
        expect_message(&receipt, DATA, received, size + spare);
    meet();
    send_message(other, DATA, sent, size);
    meet();
    if (!is_expected)
        expect_message(&receipt, DATA, received, size + spare);

    assert(message_has_arrived(&receipt) && await_message(&receipt) == size);
    assert(message_sender(&receipt) == other);
    check(received, size, other);
    assert(received[-1] == GUARD && received[size] == GUARD);
}

static void every_size_and_alignment(void)
{
    for (size_t size = 0; size <= 12; size++)
        for (unsigned way = 0; way < 16; way++)
            exchange(size, way % 4, way & 4, way & 8);
}

static void in_order_for_each_id(void)
{
    struct receipt first, second;
    unsigned value, roomy[2], snug;

    // Only the second receipt fits exactly, but the first message is not for it.
    expect_message(&first, DATA, roomy, sizeof roomy);
    expect_message(&second, DATA, &snug, sizeof snug);
    meet();
    for (value = 0; value < 6; value++)
        send_message(other, value < 4 ? DATA : OTHER, &value, sizeof value);
    for (unsigned i = 0; i < 4; i++) {
        receive_message(i < 2 ? OTHER : DATA, &value, sizeof value);
        assert(value == (i < 2 ? 4 + i : i));
    }
    assert(await_message(&first) == 4 && roomy[0] == 0 && await_message(&second) == 4 && snug == 1);
}

// The receipt is asked for before, during and after the arrival.
static void at_every_moment(void)
{
    for (unsigned delay = 0; delay < 300; delay += 3) {
        fill(buffer, 32, delay);
        meet();
        pause_for(node_id() ? delay : 100);
        if (node_id() == 0)
            send_message(other, DATA, buffer, 32);
        else
            check(buffer + 32, receive_message(DATA, buffer + 32, 32), delay);
    }
}

static void both_send_large_ones_first(void)
{
    fill(buffer, LARGE, node_id());
    send_message(other, DATA, buffer, LARGE);
    assert(receive_message(DATA, buffer, LARGE) == LARGE);
    check(buffer, LARGE, other);
}

// More than the RAM could hold, while the receiver uses the heap too.
static void fast_sender_is_held_back(void)
{
    for (unsigned i = 0; i < 400; i++) {
        unsigned *block = calloc(64 + i % 7, sizeof *block);

        assert(block);
        block[63] = i;
        if (node_id() == 0)
            send_message(other, DATA, block, 256);
        else
            assert(receive_message(DATA, block, 256) == 256 && block[63] == i);
        free(block);
    }
}

static void both_flood(void)
{
    for (unsigned i = 0; i < 500; i++)
        send_message(other, DATA, &i, sizeof i);
    for (unsigned i = 0, value; i < 500; i++)
        assert(receive_message(DATA, &value, sizeof value) == 4 && value == i);
}

#define PART(name)      \
    name();             \
    meet();             \
    if (node_id() == 1) \
    printf(#name "\n")

int main(void)
{
    other = !node_id();
    PART(fast_sender_is_held_back);
    PART(every_size_and_alignment);
    PART(in_order_for_each_id);
    PART(at_every_moment);
    PART(both_flood);
    PART(both_send_large_ones_first);

    // Nobody waits for a node that has exited.
    if (node_id() == 0)
        send_message(other, DATA, buffer, LARGE);
    return 0;
}
