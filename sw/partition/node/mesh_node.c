// Runs the model's steps, and stands in for its sensors, its actuators and its sample clock.
//
// After each step it prints a line, in hexadecimal and in the order of memory: the stamps, then the
// outputs.

#include "mesh_node.h"

#include <devices.h>

enum { MOST_NODES = 64 };

// Time enough for a word to cross the largest mesh, and for one to be sent.
enum { CROSSING_CYCLES = 80, SENDING_CYCLES = 32 };

typedef uint32_t __attribute__((may_alias)) any_word;

// All that the program can change, from soc.ld.
extern uint32_t memory_start[] __asm__("__preinit_array_start");
extern uint32_t memory_end[] __asm__("__heap_start");

static uint32_t *next_word[MOST_NODES];

void mesh_copy_words(void *to, const void *from, unsigned count)
{
    const any_word *next = from;

    for (volatile any_word *word = to, *end = word + count; word != end; word++)
        *word = *next++;
}

// While it waits for room it takes in what arrives, since the receiver may be sending too.
void mesh_send(unsigned node, unsigned words)
{
    const uint32_t *next = mesh_outbox, *end = next + words;

    NETWORK_TO = node;
    do {
        uint32_t status = NETWORK_STATUS, word = *next;

        if (__builtin_expect((status & NETWORK_HAS_ROOM) != 0, 1)) {
            NETWORK_SEND_LAST = word;
            next++;
        } else if (status & NETWORK_HAS_WORD) {
            *next_word[status >> 16]++ = NETWORK_RECEIVE;
        }
    } while (next != end);
}

void mesh_await(unsigned node, const uint32_t *end)
{
    uint32_t *next = next_word[node];

    while (next < end) {
        uint32_t status;

        while (!((status = NETWORK_STATUS) & NETWORK_HAS_WORD))
            continue;
        if (__builtin_expect(status >> 16 == node, 1))
            *next++ = NETWORK_RECEIVE;
        else
            *next_word[status >> 16]++ = NETWORK_RECEIVE;
    }
    next_word[node] = next;
}

// Each node tells the leader that it is ready, and is told the cycle on which all will start.
static void await_sample_time(void)
{
    bool is_leader = node_id() == mesh_plan.leader;
    const struct mesh_inbox *inbox;
    uint32_t start;

    for (inbox = mesh_plan.inboxes; inbox->words; inbox++) {
        if (is_leader)
            mesh_await(inbox->node, inbox->words + inbox->count);
        next_word[inbox->node] = inbox->words;
    }
    if (is_leader) {
        start = read_cycles() + CROSSING_CYCLES + SENDING_CYCLES * (inbox - mesh_plan.inboxes);
        mesh_outbox[0] = start;
        for (inbox = mesh_plan.inboxes; inbox->words; inbox++)
            mesh_send(inbox->node, 1);
    } else {
        mesh_send(mesh_plan.leader, 1);
        start = NETWORK_RECEIVE;
    }
    if ((int32_t)(read_cycles() - start) > 0)
        node_fault("the start of a step came too late");
    while ((int32_t)(read_cycles() - start) < 0)
        continue;
}

static void print(const volatile void *start, unsigned bytes)
{
    for (const volatile unsigned char *next = start, *end = next + bytes; next != end; next++) {
        unsigned byte = *next;

        TILE_CONSOLE = "0123456789abcdef"[byte >> 4];
        TILE_CONSOLE = "0123456789abcdef"[byte & 15];
    }
}

// Returns the rest of the tape.
static const unsigned char *sample_inputs(const unsigned char *tape)
{
    for (const struct mesh_region *input = mesh_plan.inputs; input->start; input++)
        for (volatile unsigned char *next = (void *)input->start, *end = next + input->bytes;
             next != end; next++)
            *next = *tape++;
    return tape;
}

static void run_step(void)
{
    void (*step)(void) = mesh_plan.step;
    volatile uint32_t *last_stamp = &mesh_stamps[mesh_plan.phases];

    await_sample_time();
    MESH_STAMP(0);
    step();
    *last_stamp = read_cycles();
}

static void print_step(void)
{
    print(mesh_stamps, (mesh_plan.phases + 1) * sizeof *mesh_stamps);
    for (const struct mesh_region *output = mesh_plan.outputs; output->start; output++)
        print(output->start, output->bytes);
    TILE_CONSOLE = '\n';
}

int main(void)
{
    unsigned memory_words = ((uintptr_t)memory_end - (uintptr_t)memory_start) / 4;
    const unsigned char *tape = (const void *)mesh_tape.words;

    interrupts_disable();
    if (mesh_tape.is_resumed) {
        mesh_copy_words(memory_start, tape, memory_words);
        tape += 4 * memory_words;
    } else if (mesh_plan.initialize) {
        mesh_plan.initialize();
    }

    // As if a step had just ended.
    for (const struct mesh_inbox *inbox = mesh_plan.inboxes; inbox->words; inbox++)
        next_word[inbox->node] = inbox->words + inbox->count - 1;
    for (unsigned step = 0; step < mesh_tape.steps; step++) {
        tape = sample_inputs(tape);
        run_step();
        if (step + 1 == mesh_tape.wrong_step)
            node_fault("an output of this step differs from the original's");
        print_step();
    }
    if (mesh_tape.is_continued) {
        print(memory_start, 4 * memory_words);
        TILE_CONSOLE = '\n';
    }
    return 0;
}
