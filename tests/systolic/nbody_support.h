// What the quick and the slow tests of the N-body array share.

#ifndef SYSTOLIC_NBODY_SUPPORT_H
#define SYSTOLIC_NBODY_SUPPORT_H

#include "support/block_fault.h"

#include <math.h>

#define SMALL_NBODY "nbody -G Cells=2"

static inline struct outcome run_bodies(const char *table, const char *options)
{
    return goldstep("sim " SMALL_NBODY " --bodies %s %s", scratch_write("bodies.csv", table),
                    options);
}

// To a part in a million.
static inline void assert_force(struct outcome outcome, int body, int axis, double expected)
{
    double actual = field_number(assert_passes(outcome), formatted("forces.%d.%d", body, axis));

    cr_assert_leq(fabs(actual - expected), 1e-6 * fabs(expected), "body %d: %.9g, not %.9g", body,
                  actual, expected);
}

#endif
