// Everything that is run for one seed.

#ifndef RUNNER_SEED_H
#define RUNNER_SEED_H

#include "runner/launch.h"

// Returns the run. With `probes`, a random start is also tried as all zeros and all ones, and a
// test that fails from either fails the run; its "init" says which.
json_t *seed_run(const job *it, const struct launch *launch, bool probes);

#endif
