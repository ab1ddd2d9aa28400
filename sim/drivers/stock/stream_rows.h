// For shrinking a --stream run: its stimulus as rows. A row's valid says that a new beat starts
// there. If the last has yet to be accepted it waits its turn, so any rows make a legal stream.

#ifndef DRIVERS_STOCK_STREAM_ROWS_H
#define DRIVERS_STOCK_STREAM_ROWS_H

#include "drivers/stock/rows.h"

struct stream_rows {
    struct gs_sim *sim;
    struct gs_golden *golden;
    struct gs_source *source;
    struct gs_roles in, out;
    int64_t first_cycle, last_moved, last_taken; // the last two are found at a failure
    struct gs_stream_timing timing;

    // While rows are played.
    bool is_ready, is_holding; // the output, on this cycle and after the last
    int64_t ticks;             // cycles with the output ready
    GArray *origins;           // for each result, the tick on which its beat was accepted
    guint taken;
};

// Has a failure from this cycle on leave its stimulus. The sim owns the result.
struct stream_rows *stream_rows_open(struct gs_sim *sim, struct gs_golden *golden,
                                     struct gs_source *source);

// stream_play.c: returns false if the request gives no stimulus.
bool stream_rows_play(struct stream_rows *it);

// stream_vectors.c: if the request asks for them.
void stream_rows_write_vectors(const struct stream_rows *it, int64_t cycle);

// A stream that lacks the signal is always ready.
static inline bool is_high(struct gs_signal signal, const void *ports)
{
    signal = gs_signal_within(signal, ports);
    return !signal.width || gs_signal_get(&signal);
}

static inline void set_level(struct gs_signal signal, void *ports, bool level)
{
    signal = gs_signal_within(signal, ports);
    gs_signal_set(&signal, level);
}

#endif
