// A job: build a check program, run it for each seed, and report.

#ifndef RUNNER_JOB_H
#define RUNNER_JOB_H

#include "builder/build.h"

#include <goldstep/formats/options.h>

typedef struct job {
    build *build;
    struct gs_options *request; // as every launch gets it
    int64_t first_seed, seeds;
    bool lists_runs, uses_slurm;
    const char *test; // a Criterion pattern, or NULL for every test
    const char *out;  // the folder for waves
    bool traces_all;  // --waves
    char *view;       // signals to show under those of the failure, or NULL
    char *replay;     // a shell command, less its --seed and --test
    int output;       // where the program's own output goes, or -1 for nowhere

    // While it runs.
    char *program;
    char *evidence;              // a folder, made when a check first has something to leave there
    const char *coverage_folder; // or NULL
} job;

job *job_new(void);
void job_free(job *it);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(job, job_free)

// Returns the report that --json prints. A job that could not be run reports an error.
json_t *job_run(job *it);

static inline bool job_is_regression(const job *it)
{
    return it->seeds > 1 || it->uses_slurm;
}

// Which of the build's designs a sim's verdict is of.
guint job_model_index(const job *it, const json_t *sim);

// The report of a run that could not be made.
json_t *report_of_error(const char *message, int64_t seed);

#endif
