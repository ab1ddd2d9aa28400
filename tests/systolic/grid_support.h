// What the tests of cannon, paths, fir, conv and heat share.

#ifndef SYSTOLIC_GRID_SUPPORT_H
#define SYSTOLIC_GRID_SUPPORT_H

#include "systolic/matmul_support.h"

#include <goldstep/formats/image.h>
#include <math.h>

// Arrays that are cheap to build, and take passes over all but the smallest problems.
#define SMALL_CANNON "cannon -G Size=3 -G Width=32"
#define SMALL_PATHS "paths -G Size=2 -G Width=64"
#define SMALL_FIR "fir -G Taps=3 -G Width=32"
#define SMALL_CONV "conv -G Size=2 -G Line=8 -G Width=32"
#define SMALL_HEAT "heat -G Stages=3 -G Line=12"

// "--NAME FILE", for a file with that text.
static inline const char *table(const char *name, const char *text)
{
    return formatted("--%s %s", name, scratch_write(formatted("%s.csv", name), text));
}

// The same for a matrix whose elements a function gives.
static inline const char *tabulated(const char *name, int rows, int columns,
                                    double (*element)(int row, int column))
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (int at = 0; at < rows * columns; at++)
        g_string_append_printf(text, "%.18e%c", element(at / columns, at % columns),
                               (at + 1) % columns ? ' ' : '\n');
    return table(name, text->str);
}

static inline double number_at(struct outcome outcome, const char *name, int row, int column)
{
    return field_number(outcome, formatted("%s.%d.%d", name, row, column));
}

static inline double cycles_of(struct outcome outcome)
{
    return field_number(assert_passes(outcome), "cycles");
}

#endif
