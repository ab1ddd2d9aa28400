#include "drivers/systolic/plans.h"
#include "input.h"

enum { FEWEST_CHOSEN_TAPS = 8, MOST_CHOSEN_TAPS = 128, MOST_TAPS = 512 };

static bool plan_fir(struct gs_plan *plan, const struct gs_options *options, GError **error)
{
    g_auto(filter_input) input = {0};
    int64_t taps = FEWEST_CHOSEN_TAPS;

    if (!plan_saving(options, (struct gs_pixels){0}, error) ||
        !fir_input_read(&input, options, error))
        return false;
    while (input.weights && taps < MOST_CHOSEN_TAPS && (size_t)taps < gs_matrix_rows(input.weights))
        taps *= 2;
    return gs_plan_parameter(plan, "Taps", 1, MOST_TAPS, &taps, error) &&
           plan_filter(plan, &input, error);
}

const struct gs_block fir_block = {
    .name = "fir",
    .summary = "systolic FIR filter",
    .top = "fir",
    .files = (const char *const[]){"sim/drivers/systolic/feed.c", "sim/drivers/systolic/filter.c",
                                   "sim/drivers/systolic/filter_input.c", NULL},
    .options =
        (const struct gs_option[]){
            {"taps", "FILE", "the impulse response, as a row or a column"},
            {"signal", "FILE", "the samples, as a row or a column"},
            SAVE_OPTION("the output"),
            {0},
        },
    .example = "--taps lowpass.csv --signal x.npy --save y.npy",
    .plan = plan_fir,
};
