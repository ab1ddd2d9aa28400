// One run of a check program, and what its verdicts come to:
//
//     {"status", "seed", "init", "message", "cycles", "steps", "checked", "microseconds",
//      "tests": {NAME: {"status", "message", "cycles", "checked", "sims": [VERDICT],
//                       "failure", "culprit": VERDICT}},
//      "results": {NAME: VALUE}}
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
};

// Never fails: a program that cannot be run gives a run with status "error".
json_t *launch_run(const job *it, const struct launch *launch);

// verdicts.c: `lines` are what the program wrote, and `wait_status` is how it ended.
json_t *verdicts_fold(const char *lines, int wait_status, bool uses_criterion);

// Sets a run's status from those of its tests. A failure outranks an error.
void run_judge(json_t *run);

// The first test with that status, or NULL.
json_t *run_first_test(json_t *run, const char *status);

#endif
