#include "filter.h"

#include "drivers/matmul/random.h"

#include <goldstep/lanes.h>
#include <math.h>

// A sum's port is 32, 48 or 80 bits wide: two lanes, as no lane may pass 64.
static unsigned sum_bits(const struct filter *filter)
{
    return 2 * filter->width + 16;
}

static void put_sum(const struct filter *filter, void *port, __int128 value)
{
    unsigned half = sum_bits(filter) / 2;

    gs_lane_set(port, half, 0, (uint64_t)value);
    gs_lane_set(port, half, 1, (uint64_t)(value >> half));
}

static void keep_sum(void *context, void *place)
{
    const struct filter *filter = context;
    unsigned half = sum_bits(filter) / 2;
    __int128 high = gs_lane_signed(filter->sum, half, 1);

    *(struct filter_sum *)place = (struct filter_sum){
        .value = high * ((__int128)1 << half) + gs_lane(filter->sum, half, 0),
        .overflows = *filter->overflow,
    };
}

void filter_open(struct filter *filter)
{
    filter->feed = feed_open(filter->sim, keep_sum, filter);
    filter->expected = beat_new(filter->sim);
    filter->expected_sum = beat_member(filter->sim, filter->expected, filter->sum);
    filter->expected_overflow = beat_member(filter->sim, filter->expected, filter->overflow);
}

void filter_add(struct filter *filter, struct filter_sum *sum, __int128 terms, void *in_sum)
{
    while (sum->is_due)
        gs_sim_step(filter->sim);

    __int128 total = sum->value + terms;

    put_sum(filter, in_sum, sum->value);
    put_sum(filter, filter->expected_sum, total);
    *filter->expected_overflow = total < INT64_MIN || total > INT64_MAX;
    feed_expect(filter->feed, filter->expected, NULL, sum);
    sum->is_due = true;
}

struct filter_operand filter_random_operand(struct gs_random *random, size_t rows, size_t columns,
                                            unsigned width)
{
    struct filter_operand operand = {rows, columns, g_new(int32_t, rows * columns)};

    for (size_t at = 0; at < rows * columns; at++)
        operand.values[at] = matmul_random_value(random, width);
    return operand;
}

// Of every size, and half of them near a power of two, where carries run furthest.
struct filter_sum *filter_random_sums(const struct filter *filter, size_t count)
{
    struct gs_random *random = gs_sim_random(filter->sim);
    struct filter_sum *sums = g_new0(struct filter_sum, count);

    for (size_t at = 0; at < count; at++) {
        __int128 power = (__int128)1 << gs_random_below(random, sum_bits(filter) - 1);
        __uint128_t bits = (__uint128_t)gs_random_next(random) << 64 | gs_random_next(random);
        __int128 size = gs_random_chance(random, 0.5) ? power : (__int128)(bits & (power - 1));

        sums[at].value = gs_random_chance(random, 0.5) ? size : -size;
    }
    return sums;
}

static _Noreturn void abandon_at(size_t at, size_t columns, const char *range)
{
    if (columns == 1)
        gs_abandon("value %zu of the result overflows %s", at + 1, range);
    gs_abandon("row %zu, column %zu of the result overflows %s", at / columns + 1, at % columns + 1,
               range);
}

static struct gs_matrix *whole_results(const struct filter_sum *sums, size_t rows, size_t columns)
{
    g_autofree int64_t *values = g_new(int64_t, rows * columns);

    for (size_t at = 0; at < rows * columns; at++) {
        if (sums[at].overflows)
            abandon_at(at, columns, "64 bits");
        values[at] = (int64_t)sums[at].value;
    }
    return gs_matrix_of_integers(rows, columns, values);
}

static long double baseline(const filter_problem *problem, size_t at)
{
    size_t last = problem->weights.rows * problem->weights.columns - 1;

    return problem->baselines ? problem->baselines[problem->ramps_up ? MIN(at, last) : last] : 0;
}

struct gs_matrix *filter_results(const filter_problem *problem, const struct filter_sum *sums,
                                 size_t rows, size_t columns)
{
    if (!problem->is_real)
        return whole_results(sums, rows, columns);

    g_autofree double *values = g_new(double, rows *columns);

    for (size_t at = 0; at < rows * columns; at++) {
        values[at] = (double)(ldexp((double)(__int128)sums[at].value, problem->exponent) +
                              baseline(problem, at));
        if (!isfinite(values[at]))
            abandon_at(at, columns, "a double");
    }
    gs_report("error_bound", json_real(fmin(problem->error_bound, DBL_MAX)));
    if (problem->error_bound && !gs_request_wants_json())
        printf("the input was rounded to fixed point, which moves no result by more than %.2g\n",
               problem->error_bound);
    return gs_matrix_of_reals(rows, columns, values);
}
