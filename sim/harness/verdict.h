// Verdicts: lines of JSON that a check program appends to the file that its request names.

#ifndef HARNESS_VERDICT_H
#define HARNESS_VERDICT_H

#include "harness/state.h"

struct failure {
    enum gs_failure kind;
    int64_t cycle;
    const char *message;
    const char *signal;            // may be NULL
    const struct gs_port *port;    // for the view; may be NULL
    const char *expected, *actual; // for a mismatch
};

// Records that the sim exists, so that its end cannot go missing unnoticed.
void verdict_open(struct gs_sim *sim);
void verdict_pass(struct gs_sim *sim, int64_t cycles);
_Noreturn void verdict_fail(struct gs_sim *sim, const struct failure *failure);
// Ends a run that was asked to stop early.
_Noreturn void verdict_cut(struct gs_sim *sim);

// evidence.c: fields for a verdict. The first gives the cycles that a wave of that cycle spans. The
// second also saves their history, if the request names a folder. `failure` may be NULL.
json_t *evidence_window(const struct gs_sim *sim, int64_t cycle);
json_t *evidence_gather(struct gs_sim *sim, int64_t cycle, const struct failure *failure);

// Takes the record's reference.
void gs_verdict_write(json_t *record);

// The running Criterion test as "suite/name", or "". Criterion's adapter overrides it.
const char *gs_verdict_test_name(void);

#endif
