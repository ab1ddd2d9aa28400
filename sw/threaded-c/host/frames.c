// Frames and their slots.

#include "machine.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FRAME_BYTES = 8 << 20, FRAME_ALIGNMENT = 32, MOST_SLOTS_LISTED = 16 };

// What a new frame holds, so that reading a value before it has come shows.
enum { RUBBISH = 0xa5 };

// An SPTR is the frame's uses, its number and the slot, from the top.
enum { NUMBER_SHIFT = 5, USES_SHIFT = 32 };

// A node's freed frames, for one procedure. Their memory stays theirs, so a late write harms
// nothing of the model's.
struct pool {
    struct pool *next;
    const struct earth_procedure *procedure;
    struct frame *free;
};

static struct pool *pool_of(struct node *node, const struct earth_procedure *procedure)
{
    struct pool *pool = node->pools;

    while (pool && pool->procedure != procedure)
        pool = pool->next;
    if (!pool) {
        pool = earth_check_memory(malloc(sizeof *pool));
        *pool = (struct pool){node->pools, procedure, NULL};
        node->pools = pool;
    }
    return pool;
}

static size_t record_bytes(const struct earth_procedure *procedure)
{
    return sizeof(struct frame) + procedure->slots * sizeof(struct slot);
}

static size_t memory_bytes(const struct earth_procedure *procedure)
{
    return (procedure->frame_bytes / FRAME_ALIGNMENT + 1) * FRAME_ALIGNMENT;
}

static struct frame *frame_new(const struct earth_procedure *procedure)
{
    struct machine *machine = earth_machine;
    struct frame *frame = earth_check_memory(calloc(1, record_bytes(procedure)));
    uint32_t count = machine->frame_count++;

    if ((count & (count - 1)) == 0)
        machine->frames =
            earth_check_memory(realloc(machine->frames, (2 * count + 1) * sizeof frame));
    machine->frames[count] = frame;
    frame->procedure = procedure;
    frame->node = machine->node;
    frame->number = count;
    frame->memory = earth_check_memory(aligned_alloc(FRAME_ALIGNMENT, memory_bytes(procedure)));
    return frame;
}

static void make_ready(const struct frame *frame, int slot, bool is_first)
{
    struct message *run = earth_message(RUN, 0);

    run->slot = earth_frame_slot(frame, slot);
    run->started = is_first ? frame->procedure : NULL;
    earth_enqueue(&earth_machine->nodes[frame->node].ready, run);
}

void earth_frame_start(const struct earth_procedure *procedure, const void *arguments)
{
    struct node *node = &earth_machine->nodes[earth_machine->node];
    struct pool *pool = pool_of(node, procedure);

    earth_machine->culprit = procedure;
    node->frame_bytes += record_bytes(procedure) + memory_bytes(procedure);
    if (node->frame_bytes > MOST_FRAME_BYTES)
        earth_fault("frames are exhausted");

    struct frame *frame = pool->free ? pool->free : frame_new(procedure);
    pool->free = frame->next_free;
    frame->uses++;
    frame->is_live = true;
    frame->is_terminating = false;
    memset(frame->memory, RUBBISH, procedure->frame_bytes);
    memcpy(frame->memory, arguments, procedure->argument_bytes);
    make_ready(frame, 0, true);
}

void earth_frame_free(struct frame *frame)
{
    struct node *node = &earth_machine->nodes[frame->node];
    struct pool *pool = pool_of(node, frame->procedure);

    node->frame_bytes -= record_bytes(frame->procedure) + memory_bytes(frame->procedure);
    memset(frame->memory, RUBBISH, frame->procedure->frame_bytes);
    frame->is_live = false;
    frame->next_free = pool->free;
    pool->free = frame;
}

earth_sptr earth_frame_slot(const struct frame *frame, int slot)
{
    return (earth_sptr)((uintptr_t)frame->uses << USES_SHIFT | frame->number << NUMBER_SHIFT |
                        slot);
}

static struct frame *frame_named_by(earth_sptr sptr)
{
    uint32_t number = (uint32_t)(uintptr_t)sptr >> NUMBER_SHIFT;

    if (number >= earth_machine->frame_count || !((uintptr_t)sptr >> USES_SHIFT))
        earth_fault("signal to %p, which is not a slot", (void *)sptr);
    return earth_machine->frames[number];
}

int earth_slot_owner(earth_sptr sptr)
{
    return frame_named_by(sptr)->node;
}

struct frame *earth_frame_of(earth_sptr sptr)
{
    struct frame *frame = frame_named_by(sptr);

    if (frame->is_live && frame->uses == (uintptr_t)sptr >> USES_SHIFT)
        return frame;
    earth_machine->culprit = frame->procedure;
    earth_fault("signal to a freed frame");
}

struct slot *earth_slot_of(earth_sptr sptr)
{
    return &earth_frame_of(sptr)->slots[(uintptr_t)sptr % EARTH_MOST_SLOTS];
}

void earth_slot_fire(earth_sptr sptr)
{
    struct frame *frame = earth_frame_of(sptr);

    frame->ready_fibers++;
    make_ready(frame, (uintptr_t)sptr % EARTH_MOST_SLOTS, false);
}

void earth_slot_set(earth_sptr sptr, long long count)
{
    struct slot *slot = earth_slot_of(sptr);

    if (count < 0 || count > EARTH_MOST_COUNT || slot->reset < 0 || slot->reset > EARTH_MOST_COUNT)
        earth_fault("the count of %s.%s is below zero, or above %d",
                    earth_frame_of(sptr)->procedure->name, slot->name, EARTH_MOST_COUNT);
    slot->count = count ? count : slot->reset;
    if (!count)
        earth_slot_fire(sptr);
}

void earth_report_deadlock(void)
{
    struct machine *machine = earth_machine;
    unsigned waiting = 0;

    fputs("deadlock: every node is idle while MAIN waits\n", machine->errors);
    for (uint32_t i = 0; i < machine->frame_count; i++) {
        const struct frame *frame = machine->frames[i];

        for (int slot = 0; frame->is_live && slot < frame->procedure->slots; slot++) {
            int count = frame->slots[slot].count;

            if (count && waiting++ < MOST_SLOTS_LISTED)
                fprintf(machine->errors, "%s.%s on node %d lacks %d signal%s\n",
                        frame->procedure->name, frame->slots[slot].name, frame->node, count,
                        count > 1 ? "s" : "");
        }
    }
    if (waiting > MOST_SLOTS_LISTED)
        fprintf(machine->errors, "and %u more slots\n", waiting - MOST_SLOTS_LISTED);
    earth_stop(FAULTED);
}
