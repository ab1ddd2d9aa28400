// What the quick and the slow tests of the matrix multiplier share.

#ifndef SYSTOLIC_MATMUL_SUPPORT_H
#define SYSTOLIC_MATMUL_SUPPORT_H

#include "support/block_fault.h"

// An array that is cheap to build, is not square, and can overflow.
#define SMALL_ARRAY "-G Rows=3 -G Cols=2 -G Width=32"

#define MIN32 "-2147483648"
#define MAX32 "2147483647"

// The options for two operands, given as the text of their files.
static inline const char *operands(const char *a, const char *b)
{
    return formatted("--a %s --b %s", scratch_write("a.csv", a), scratch_write("b.csv", b));
}

static inline void assert_json(struct outcome outcome, const char *path, const char *expected)
{
    const char *actual =
        kept(json_dumps(field(outcome, path), JSON_COMPACT | JSON_REAL_PRECISION(15)));

    cr_assert_str_eq(actual, expected, "%s is %s", path, actual);
}

static inline struct outcome with_fault(const char *module, const char *from, const char *to,
                                        const char *options)
{
    return sim_with_fault(formatted("rtl/systolic/%s.sv", module), from, to,
                          formatted("matmul %s", options));
}

#endif
