// The probes of a seed's initial state, and the judging of its run.

#ifndef RUNNER_SEED_H
#define RUNNER_SEED_H

#include "runner/launch.h"

// If the start is random, runs the launch's first cycles from all zeros and from all ones. Returns
// a list of those runs.
json_t *seed_probe(const job *it, const struct launch *launch);

// A test that fails from a probe's state fails the run, and its "init" says which. A run that
// compared nothing is an error. `probes` may be NULL.
void seed_weigh(json_t *run, const json_t *probes);

#endif
