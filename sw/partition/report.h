// The fields of the JSON report.

#ifndef PARTITION_REPORT_H
#define PARTITION_REPORT_H

#include "timing.h"

// Compares every output of every step. Sets `checked`, and `failure` at the first difference.
// Returns whether there was none.
bool report_comparison(json_t *report, const struct trial *original, const struct trial *mesh);

void report_figures(json_t *report, const struct trial *original, const struct trial *mesh,
                    const struct costs *costs);

#endif
