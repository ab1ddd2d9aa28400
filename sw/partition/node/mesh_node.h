// What a node of a partitioned model runs on.
//
// The schedule fixes every word that one node sends another in a step, and their order. So a word
// needs no header: it goes to the next place in the receiver's inbox for its sender. Each value has
// a place of its own there, and no node starts a step until all have finished the last, so nothing
// is overwritten before it has been read.

#ifndef MESH_NODE_H
#define MESH_NODE_H

#include <soc.h>

// For the step function.

// Sends the first words of mesh_outbox.
void mesh_send(unsigned node, unsigned words);

// Returns once the node's inbox is filled up to `end`.
void mesh_await(unsigned node, const uint32_t *end);

// These copy bytes of a variable, from the named place on, to and from a byte offset in a box.
#define MESH_PUT(box, offset, place, bytes) \
    mesh_copy((char *)(box) + (offset), (const void *)&(place), bytes, __alignof__(place))
#define MESH_GET(place, box, offset, bytes) \
    mesh_copy((void *)&(place), (const char *)(box) + (offset), bytes, __alignof__(place))

// Notes the time at which a phase of the step ends.
#define MESH_STAMP(phase) (mesh_stamps[phase] = read_cycles())

// From mesh_plan.c.

struct mesh_region {
    const volatile void *start;
    unsigned bytes;
};

struct mesh_inbox {
    uint32_t *words;
    unsigned count, node;
};

struct mesh_plan {
    void (*initialize)(void); // may be null
    void (*step)(void);
    const struct mesh_region *inputs, *outputs; // a zeroed entry ends each list
    const struct mesh_inbox *inboxes;
    unsigned phases;
    unsigned leader; // starts each step; has an inbox for each other node, with a spare word
};

extern const struct mesh_plan mesh_plan;
extern uint32_t mesh_outbox[];
extern volatile uint32_t mesh_stamps[];

// From mesh_tape.c.

struct mesh_tape {
    unsigned steps;
    unsigned is_resumed; // the words begin with the memory that an earlier run printed
    unsigned is_continued;
    unsigned wrong_step; // from 1, or 0 for none: the node faults after it, which leaves a wave
    uint32_t words[];    // then the bytes of the inputs, step after step
};

extern const struct mesh_tape mesh_tape;

void mesh_copy_words(void *to, const void *from, unsigned count);

static inline __attribute__((always_inline)) void mesh_copy(void *to, const void *from,
                                                            unsigned bytes, unsigned alignment)
{
    if (bytes > 32 && alignment >= 4) // the library's memcpy goes byte by byte
        mesh_copy_words(to, from, bytes / 4);
    else
        __builtin_memcpy(to, from, bytes);
}

#endif
