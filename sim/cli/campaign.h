// A run of `goldstep mutate`: from a job to the report on its mutants.

#ifndef CLI_CAMPAIGN_H
#define CLI_CAMPAIGN_H

#include "runner/job.h"

// These read their own options from the job's request, and return the report that docs/mutation.md
// describes, or NULL with *error set.
json_t *campaign_run(job *it, GError **error);

// For --mutant: the report of an ordinary run, traced, of that mutant alone.
json_t *campaign_replay(job *it, GError **error);

#endif
