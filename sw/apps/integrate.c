// Integrates three functions over [0, 1] by Simpson's rule. The nodes share out the panels, and
// node 0 adds up their sums.

#include <math.h>
#include <soc.h>
#include <stdio.h>

#ifndef PANELS
#define PANELS 16
#endif

static double bell(double x)
{
    return exp(-x * x);
}

static double arc(double x)
{
    return sqrt(1 + x * x);
}

static const struct {
    const char *name;
    double (*at)(double x);
} functions[] = {{"sin(x)", sin}, {"exp(-x^2)", bell}, {"sqrt(1 + x^2)", arc}};

enum { FUNCTIONS = sizeof functions / sizeof *functions };

static double own_share(double (*at)(double x))
{
    double width = 1.0 / PANELS, sum = 0;

    for (unsigned panel = node_id(); panel < PANELS; panel += node_count()) {
        double left = panel * width;

        sum += at(left) + 4 * at(left + width / 2) + at(left + width);
    }
    return sum * width / 6;
}

int main(void)
{
    double shares[FUNCTIONS], totals[FUNCTIONS] = {0};

    for (int i = 0; i < FUNCTIONS; i++)
        shares[i] = own_share(functions[i].at);
    send_message(0, node_id(), shares, sizeof shares);
    if (node_id() != 0)
        return 0;

    // In the order of the nodes, so that the rounding does not depend on who finished first.
    for (unsigned node = 0; node < node_count(); node++) {
        receive_message(node, shares, sizeof shares);
        for (int i = 0; i < FUNCTIONS; i++)
            totals[i] += shares[i];
    }
    for (int i = 0; i < FUNCTIONS; i++)
        printf("%s: %.6f\n", functions[i].name, totals[i]);
    return 0;
}
