// Cuts a failing --golden run down to the least stimulus that fails in the same way.

#ifndef RUNNER_SHRINK_H
#define RUNNER_SHRINK_H

#include "runner/launch.h"

// Adds "vectors" and "vector_rows" to the test's failure, or else "vectors_error". Does nothing for
// a test that left no stimulus.
void shrink_failure(const job *it, json_t *test, int64_t seed);

#endif
