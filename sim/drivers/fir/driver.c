// Applies the taps a row of cells at a time. Each pass adds to the sums of the one before.

#include "drivers/systolic/filter.h"
#include "fir.h"
#include "golden/fir.h"
#include "input.h"

enum { TAPS = fir_param_Taps, WIDTH = fir_param_Width };

static void send(struct filter *filter, fir_in *beat, int32_t x)
{
    gs_lane_set(&beat->in_x_i, WIDTH, 0, x);
    feed_send(filter->feed, beat);
}

static void run(struct filter *filter, const filter_problem *problem, struct filter_sum *sums)
{
    const int32_t *signal = problem->signal.values;
    size_t length = problem->signal.rows;

    // The taps from `first` on do not reach the outputs before `first`.
    for (size_t first = 0; first < MIN(problem->weights.rows, length); first += TAPS) {
        const int32_t *taps = problem->weights.values + first;
        size_t count = MIN(TAPS, problem->weights.rows - first);

        for (size_t k = TAPS; k-- > 0;)
            send(filter, &(fir_in){.in_load_i = true}, k < count ? taps[k] : 0);
        for (size_t n = 0; first + n < length; n++) {
            fir_in beat = {0};

            filter_add(filter, &sums[first + n], fir_reference(taps, count, signal, n),
                       &beat.in_sum_i);
            send(filter, &beat, signal[n]);
        }
    }
    gs_sim_drain(filter->sim);
}

static filter_problem random_problem(struct gs_random *random, size_t taps, size_t length,
                                     unsigned width)
{
    filter_problem problem = {.weights = filter_random_operand(random, taps, 1, width)};

    problem.signal = filter_random_operand(random, length, 1, width);
    return problem;
}

// Full-range operands and sums, with signals both shorter and longer than the taps.
static void try_corners(struct filter *filter)
{
    struct gs_random *random = gs_sim_random(filter->sim);

    for (int round = 0; round < 100; round++) {
        size_t taps = gs_random_between(random, 1, 4 * TAPS);
        size_t length = gs_random_between(random, 1, round % 2 ? 2 * TAPS : 400);
        g_auto(filter_problem) problem = random_problem(random, taps, length, WIDTH);
        g_autofree struct filter_sum *sums = filter_random_sums(filter, length);

        run(filter, &problem, sums);
    }
}

int main(void)
{
    g_auto(filter_input) input = {0};
    g_auto(filter_problem) problem = {.ramps_up = true};
    g_autoptr(GError) error = NULL;
    struct gs_random random = gs_random_seeded(gs_request_count("seed", 1), 0);

    if (fir_input_read(&input, gs_request(), &error) && input.signal)
        filter_input_fix(&input, WIDTH, &problem, &error);
    gs_abandon_on(error);
    if (!input.signal)
        problem = random_problem(&random, 2 * TAPS + 3, 2000, MIN(WIDTH, 24));

    g_autofree struct filter_sum *sums = g_new0(struct filter_sum, problem.signal.rows);
    fir_dut *dut = fir_open();
    struct filter filter = {.sim = dut->sim,
                            .width = WIDTH,
                            .sum = &dut->out.out_sum_o,
                            .overflow = &dut->out.out_overflow_o};

    filter_open(&filter);
    run(&filter, &problem, sums);
    if (!input.signal)
        try_corners(&filter);
    close_and_report_cycles(dut->sim);

    if (gs_request_is_primary()) {
        g_autoptr(gs_matrix) y = filter_results(&problem, sums, problem.signal.rows, 1);

        gs_report_save(y);
        gs_report_list("y", y);
    }
    return 0;
}
