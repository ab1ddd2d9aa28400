// What the quick and the slow tests of the float32 units share.

#ifndef FLOAT32_SUPPORT_H
#define FLOAT32_SUPPORT_H

#include "support/command.h"

// The golden starts with every pair of its 252 corner values.
enum { UNITS = 5, LATENCY = 20, CORNER_PAIRS = 252 * 252 };

// Gives each unit the corners and that many random operands. `file` may replace one in rtl/common.
static inline struct outcome run_units(int random_operands, const char *file)
{
    return goldstep(
        "run rtl/common/float32_pkg.sv tests/float32/fixtures/float32_units.sv %s "
        "-I rtl/common --golden tests/float32/fixtures/golden.c --latency %d --cycles %d",
        file, LATENCY, CORNER_PAIRS + random_operands + LATENCY);
}

static inline void assert_units_match_c(int random_operands)
{
    struct outcome outcome = assert_passes(run_units(random_operands, ""));

    cr_assert_eq(field_number(outcome, "checked"), UNITS * (CORNER_PAIRS + random_operands));
}

#endif
