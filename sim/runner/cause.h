// What makes two failures the same.

#ifndef RUNNER_CAUSE_H
#define RUNNER_CAUSE_H

#include "builder/json.h"

// Equal for failures that differ only in their values and their times. The caller must g_free() it.
char *cause_of_failure(const json_t *failure);

// Groups the outcomes that did not pass, the commonest first. Each group is its lowest seed's
// outcome, with the list of its "seeds".
json_t *causes_of_outcomes(const json_t *outcomes);

#endif
