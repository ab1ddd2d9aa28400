// Line and toggle coverage, merged over runs and over the instances of each module.

#ifndef RUNNER_COVERAGE_H
#define RUNNER_COVERAGE_H

#include "builder/json.h"

typedef struct coverage coverage;

coverage *coverage_new(void);
// Accepts NULL.
void coverage_free(coverage *it);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(coverage, coverage_free)

// Adds the files that the run's sims left in the folder.
bool coverage_add_run(coverage *it, const char *folder, const json_t *run, GError **error);

// By source file, then by line number:
//
//     {"count": N, "branches": [N, ...], "toggles": N, "untoggled": [SIGNAL, ...]}
//
// A line with no statement has no count.
json_t *coverage_by_line(const coverage *it);

// coverage_report.c: writes STEM.info, for lcov, and STEM.html. Returns the report's "coverage", or
// NULL with *error set.
json_t *coverage_write(const coverage *it, const char *stem, GError **error);

#endif
