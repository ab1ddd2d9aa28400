// One run of a check program, and what its verdicts come to:
//
//     {"status", "seed", "init", "message", "cycles", "steps", "checked", "microseconds",
//      "tests": {NAME: {"status", "message", "cycles", "checked", "sims": [VERDICT],
//                       "failure", "culprit": VERDICT}},
//      "results": {NAME: VALUE}, "read": {PATH: NANOSECONDS}}
//
// A program with a main has one test, named "".

#ifndef RUNNER_LAUNCH_H
#define RUNNER_LAUNCH_H

#include "runner/job.h"

struct launch {
    const char *program;
    int64_t seed;
    const char *init; // NULL for the request's
    const char *test; // NULL for the job's
    bool is_primary, shows_output;
    const struct gs_options *extra; // for the request; may be NULL
    bool leaves_evidence;           // for a wave and for shrinking, should it go wrong
    bool counts_coverage;           // if the job does
    bool is_player;                 // see build_player()
};

// Never fails: a program that cannot be run gives a run with status "error".
json_t *launch_run(const job *it, const struct launch *launch);

// Its two halves. The first returns what the program wrote, or NULL with *error set.
char *launch_for_verdicts(const job *it, const struct launch *launch, int *wait_status,
                          GError **error);
json_t *launch_fold(const job *it, const struct launch *launch, const char *lines, int wait_status);

// For launching it elsewhere: its command, and its request less the verdict's path.
GPtrArray *launch_command(const job *it, const struct launch *launch);
char *launch_request(const job *it, const struct launch *launch);

// verdicts.c: `lines` are what the program wrote, and `wait_status` is how it ended.
json_t *verdicts_fold(const char *lines, int wait_status, bool uses_criterion);

// Sets a run's status from those of its tests. A failure outranks an error.
void run_judge(json_t *run);

// The first test with that status, or NULL.
json_t *run_first_test(json_t *run, const char *status);

#endif
