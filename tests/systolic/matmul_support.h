// What the quick and the slow tests of the matrix multiplier share.

#ifndef SYSTOLIC_MATMUL_SUPPORT_H
#define SYSTOLIC_MATMUL_SUPPORT_H

#include "support/command.h"

// An array that is cheap to build, is not square, and can overflow.
#define SMALL_ARRAY "-G Rows=3 -G Cols=2 -G Width=32"

#define MIN32 "-2147483648"
#define MAX32 "2147483647"

// The options for two operands, given as the text of their files.
static inline const char *operands(const char *a, const char *b)
{
    return formatted("--a %s --b %s", scratch_write("a.csv", a), scratch_write("b.csv", b));
}

// Runs the block from a copy of the installation, in which one of its RTL files has been edited.
static inline struct outcome with_fault(const char *module, const char *from, const char *to,
                                        const char *options)
{
    const char *mutant = scratch_mutant(formatted("rtl/systolic/%s.sv", module), from, to);
    const char *command = scratch_path("copy/bin/goldstep");
    const char *data = scratch_path("copy/share/goldstep");
    struct outcome outcome = shell(
        "cp build/bin/goldstep %s && cp -RL build/share/goldstep %s && cp %s %s/rtl/systolic && "
        "%s sim matmul %s --json --out %s",
        command, data, mutant, data, command, options, scratch_path("out"));

    outcome.report = json_loads(outcome.output, 0, NULL);
    cr_assert_not_null(outcome.report, "%s", outcome.messages);
    return outcome;
}

#endif
