// Runs a job's checks on each of the mutants that its model holds.

#ifndef RUNNER_MUTANTS_H
#define RUNNER_MUTANTS_H

#include "runner/job.h"

// Runs the job with no mutant switched on, and returns its report. If it passes, the job learns how
// long to wait for a mutant.
json_t *mutants_run_none(job *it);

// Has the job's runs switch on that mutant, numbered from 1.
void mutants_choose(job *it, unsigned number);

// Runs one seed after another on the mutant, and returns how the first to notice it did so: the
// `kind` of a failure, "crash" or "endless". Returns "" for a survivor, or NULL with *error set.
// The text lasts as long as the process. Any thread may call this.
const char *mutants_run_one(const job *it, unsigned number, GError **error);

#endif
