// Reports as JUnit XML, for CI.

#ifndef RUNNER_JUNIT_H
#define RUNNER_JUNIT_H

#include "builder/json.h"

// Deletes an earlier report, so that it cannot stand for this run. Fails, and leaves it alone, if
// the file is anything else.
bool junit_clear(const char *path, GError **error);

// `reports` is an object: a suite for each name, with a case for each seed and each test.
bool junit_write(const char *path, const json_t *reports, GError **error);

#endif
