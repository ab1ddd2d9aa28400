// A running log of the calls to the model and of what was expected, with a copy of the model's
// state now and then. It is what lets a failure be traced without running from the start again.

#ifndef HARNESS_HISTORY_H
#define HARNESS_HISTORY_H

#include <glib.h>
#include <goldstep/signal.h>

// A hang is reported where it began, so its wave goes on a little to show that nothing follows.
enum { WAVE_CYCLES = 1000, CYCLES_AFTER = 100 };

// A record's first word has its kind in the low byte, and above that:
enum record_kind {
    RECORD_SETTLE, // the clocks; then come the time, the cycle, a TOP_in and a TOP_out
    RECORD_STEP,   // as that, and the only clock rose half a period later
    RECORD_EDGE,   // the clocks; then the time
    RECORD_EXPECT, // which word of TOP_out; then its expected value, and the bits compared
    RECORD_NOTE,   // nothing; then a TOP_in
};
enum { SETTLE_WORDS = 3, EDGE_WORDS = 2, EXPECT_WORDS = 3, NOTE_WORDS = 1, KIND_BITS = 8 };

// Two words past the end of TOP_out stand for a mismatch of a value that need not be a port.
enum { EXTRA_EXPECTED, EXTRA_ACTUAL, EXTRA_WORDS };

struct history {
    uint64_t *cursor, *end; // in the last page
    uint64_t *settle_limit; // short of the end, so that most pages begin with a settling
    size_t port_words;
    GPtrArray *pages;
    GPtrArray *still_pages; // as they were soon after the last movement, in case that is a hang
    int64_t still_since;
    size_t page_words, kept_bytes;
    int64_t next_snapshot_us;
};

// A stretch of history in one piece.
struct tape {
    const uint64_t *next, *end;
    const void *snapshot; // the model's state before the first record, or NULL
    bool is_from_power_on;
    GBytes *storage;
};

// One settling of the model, and what came of it.
struct moment {
    int64_t cycle;
    uint64_t time_ps, edge_ps;
    uint32_t clocks, edge_clocks;
    bool has_edge, has_expectations;
    const gs_word *in, *out, *note;
    gs_word *expected, *compared; // the reader's, of the size of TOP_out and the extra words
};

// history.c
void history_start(struct gs_sim *sim);
void history_stop(struct history *history);
void history_turn_page(struct gs_sim *sim, enum record_kind next);
// What is remembered up to that cycle, from the best place to start playing its wave.
struct tape history_cut(struct gs_sim *sim, int64_t first, int64_t last);

// tape.c
struct moment moment_new(struct gs_sim *sim);
// Returns false at the end.
bool tape_next(struct tape *tape, const struct gs_model *model, struct moment *moment);
bool tape_save(const struct tape *tape, const char *path);
// Abandons the run if it cannot.
struct tape tape_load(const char *path);

#endif
