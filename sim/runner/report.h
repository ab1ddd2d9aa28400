// From runs to the report that --json prints.

#ifndef RUNNER_REPORT_H
#define RUNNER_REPORT_H

#include "runner/launch.h"

// `runs` are those of every seed, in order, and `shown` is the one that the top level describes.
json_t *report_of_runs(const job *it, const json_t *runs, json_t *shown);

#endif
