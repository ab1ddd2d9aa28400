// A job: build a check program, run it for each seed, and report.

#ifndef RUNNER_JOB_H
#define RUNNER_JOB_H

#include "builder/build.h"

#include <goldstep/formats/options.h>

typedef struct job {
    build *build;
    struct gs_options *request; // as every launch gets it
    int64_t first_seed, seeds;
    bool lists_runs;
    const char *test; // a Criterion pattern, or NULL for every test
    const char *out;  // the folder for waves
    bool traces_all;  // --waves
    char *view;       // signals to show under those of the failure, or NULL
    char *replay;     // a shell command, less its --seed and --test
    int output;       // where the program's own output goes, or -1 for nowhere

    char *program;
} job;

job *job_new(void);
void job_free(job *it);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(job, job_free)

// Returns the report that --json prints. A job that could not be run reports an error.
json_t *job_run(job *it);

// The report of a run that could not be made.
json_t *report_of_error(const char *message, int64_t seed);

#endif
