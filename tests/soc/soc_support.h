// The applications, and what each must print on any mesh.

#ifndef TESTS_SOC_SUPPORT_H
#define TESTS_SOC_SUPPORT_H

#include "support/command.h"

#include <math.h>

static inline void assert_prints(struct outcome run, const char *expected)
{
    cr_assert_str_eq(field_text(assert_passes(run), "output"), expected);
    cr_assert_eq(field_number(run, "exit_code"), 0);
}

static inline void assert_ping_pong(unsigned columns, unsigned rows)
{
    g_autoptr(GString) lines = g_string_new(NULL);

    for (unsigned node = 0; node < columns * rows; node++)
        g_string_append_printf(lines, "10 rounds with node %u: %u\n", node, 10 * (node + 2));
    assert_prints(goldstep("sim soc sw/apps/ping_pong.c --mesh %ux%u", columns, rows), lines->str);
}

static inline const char *flood_output(unsigned nodes)
{
    GString *lines = g_string_new(NULL);

    for (unsigned to = 0; to < nodes; to++) {
        unsigned bytes = 0;

        for (unsigned message = 0; message < 4 * nodes; message++)
            bytes += (7 * (message / 4) + 3 * to + 13 * (message % 4)) % 41;
        g_string_append_printf(lines, "node %u received %u messages, %u bytes\n", to, 4 * nodes,
                               bytes);
    }
    return kept(g_string_free(lines, FALSE));
}

static inline void assert_flood(unsigned columns, unsigned rows)
{
    assert_prints(goldstep("sim soc sw/apps/flood.c --mesh %ux%u", columns, rows),
                  flood_output(columns * rows));
}

// The integrals in closed form.
static inline void assert_integrate(unsigned columns, unsigned rows)
{
    assert_prints(goldstep("sim soc sw/apps/integrate.c -D PANELS=64 --mesh %ux%u", columns, rows),
                  formatted("sin(x): %.6f\nexp(-x^2): %.6f\nsqrt(1 + x^2): %.6f\n", 1 - cos(1),
                            sqrt(G_PI) / 2 * erf(1), (sqrt(2) + asinh(1)) / 2));
}

static inline void assert_applications(unsigned columns, unsigned rows)
{
    assert_ping_pong(columns, rows);
    assert_flood(columns, rows);
    assert_integrate(columns, rows);
}

#endif
