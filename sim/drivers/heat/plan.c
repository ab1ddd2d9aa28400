#include "drivers/systolic/plans.h"
#include "input.h"

enum { MOST_STAGES = 64, CHOSEN_LINE = 1024, LONGEST_LINE = 1 << 16 };

static bool plan_width(struct gs_plan *plan, const heat_input *input, GError **error)
{
    int64_t width = heat_error_bound(input->steps, 32) <= HEAT_TOLERANCE ? 32 : 48;

    if (!gs_plan_parameter(plan, "Width", 4, 52, &width, error))
        return false;
    if (input->grid && heat_error_bound(input->steps, width) > HEAT_TOLERANCE)
        return gs_error(error, "-G Width=%d is too narrow to keep %d steps within %g of the range",
                        (int)width, (int)input->steps, HEAT_TOLERANCE);
    return true;
}

static bool plan_heat(struct gs_plan *plan, const struct gs_options *options, GError **error)
{
    g_auto(heat_input) input = {0};

    if (!plan_saving(options, (struct gs_pixels){0}, error) ||
        !heat_input_read(&input, options, error))
        return false;
    if (input.grid)
        gs_plan_measures_cycles(plan);

    // Each stage adds a line of latency, which a short run would only wait for.
    int64_t stages = input.grid && input.steps <= 2 ? 2 : 8, line = CHOSEN_LINE;

    // A strip loses a column on each side to each step.
    return gs_plan_parameter(plan, "Stages", 1, MOST_STAGES, &stages, error) &&
           gs_plan_parameter(plan, "Line", 2 * stages + 1, LONGEST_LINE, &line, error) &&
           plan_width(plan, &input, error);
}

const struct gs_block heat_block = {
    .name = "heat",
    .summary = "chained Jacobi steps of the heat equation",
    .top = "heat",
    .files = (const char *const[]){"sim/drivers/systolic/feed.c", "sim/drivers/systolic/picture.c",
                                   NULL},
    .options =
        (const struct gs_option[]){
            {"grid", "FILE", "the temperatures, whose edges stay fixed"},
            {"steps", "N", "how many Jacobi steps to take"},
            SAVE_OPTION("the grid"),
            LEVELS_OPTION,
            {0},
        },
    .example = "--grid plate.csv --steps 1000 --save plate.npy",
    .plan = plan_heat,
};
