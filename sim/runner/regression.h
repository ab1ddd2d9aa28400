// Runs each of a job's seeds, here or on a cluster.

#ifndef RUNNER_REGRESSION_H
#define RUNNER_REGRESSION_H

#include "runner/coverage.h"
#include "runner/launch.h"

// Returns a run for each seed, in order, or NULL with *error set. One that was not run is an error
// with "is_missing". Adds the counts of those that pass to `counts`, unless that is NULL.
json_t *regression_run(job *it, coverage *counts, GError **error);

#endif
