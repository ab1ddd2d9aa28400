// Latency against load: even steps up to saturation, then bisection of the last step.

#include "measure.h"

#include <stdlib.h>

enum { STEPS = 10, BISECTIONS = 5, ZERO_LOAD_PACKETS = 1000 };

// Of the bound.
static const double zero_load = 0.02;

static bool is_within(const struct sweep *sweep, const struct measurement *point)
{
    return !point->is_cut_short && point->latency <= sweep->max_latency;
}

// Moves one end of the range that holds saturation to this rate.
static void probe(struct network *network, const struct noc_input *input, struct sweep *sweep,
                  double rate, double *within, double *beyond)
{
    struct measurement *point = &sweep->points[sweep->count++];

    *point = measure_pattern(network, input, rate);
    *(is_within(sweep, point) ? within : beyond) = rate;
}

static int by_load(const void *left, const void *right)
{
    double a = ((const struct measurement *)left)->offered;
    double b = ((const struct measurement *)right)->offered;

    return (a > b) - (a < b);
}

// So light a load needs a longer window, if its mean is to be of enough packets.
static struct measurement measure_zero_load(struct network *network, struct noc_input input,
                                            double rate)
{
    double packets_a_cycle = rate * input.columns * input.rows / (double)input.flits;

    input.cycles = (int64_t)CLAMP(ZERO_LOAD_PACKETS / packets_a_cycle, (double)input.cycles,
                                  (double)input.cycles / zero_load / STEPS);
    return measure_pattern(network, &input, rate);
}

void measure_sweep(struct network *network, const struct noc_input *input, struct sweep *sweep)
{
    double bound = pattern_bound(input);
    double within = zero_load * bound;
    double beyond = 0;
    struct measurement first = measure_zero_load(network, *input, within);

    *sweep = (struct sweep){.points = {first}, .count = 1, .bound = bound};
    sweep->max_latency = input->max_latency ? input->max_latency : 3 * first.latency;
    if (!is_within(sweep, &first))
        gs_abandon("the latency at zero load, %.1f cycles, is already past --max-latency",
                   first.latency);

    for (int step = 1; step <= STEPS && !beyond; step++)
        probe(network, input, sweep, bound * step / STEPS, &within, &beyond);
    for (int i = 0; i < BISECTIONS && beyond; i++)
        probe(network, input, sweep, (within + beyond) / 2, &within, &beyond);

    qsort(sweep->points, sweep->count, sizeof *sweep->points, by_load);
    while (sweep->points[sweep->saturation].offered != within)
        sweep->saturation++;
}
