// What the ports did lately. Every sim remembers at least its last thousand cycles.

#ifndef GOLDSTEP_HISTORY_H
#define GOLDSTEP_HISTORY_H

#include <goldstep/model.h>

// One cycle, as its rising edge or its last comparison saw it.
struct gs_cycle {
    int64_t number;
    const void *in, *out;
    const void *expected, *compared; // each a TOP_out: `compared` marks the bits that were expected
    const void *note;                // from gs_history_note(), or NULL
};

// Calls visit() for each cycle remembered from `first` to `last`, in order.
void gs_history_visit(struct gs_sim *sim, int64_t first, int64_t last,
                      void (*visit)(const struct gs_cycle *cycle, void *context), void *context);

// Attaches a copy of a TOP_in to the next cycle.
void gs_history_note(struct gs_sim *sim, const void *in);

// Forgets nothing until the history takes that much memory.
void gs_history_keep(struct gs_sim *sim, size_t bytes);

#endif
