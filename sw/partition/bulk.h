// Guesses how much of the model's code each node would hold, by counting terms.

#ifndef PARTITION_BULK_H
#define PARTITION_BULK_H

#include "schedule.h"

struct bulk;

struct bulk *bulk_new(const struct model *model);

// The part of all the code that the fullest node holds, from 0 to 1.
float bulk_largest_share(const struct bulk *it, const struct schedule *schedule);

#endif
