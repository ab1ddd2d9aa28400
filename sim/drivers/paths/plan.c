#include "drivers/systolic/plans.h"
#include "input.h"

#include <math.h>

enum { LARGEST_SIZE = 64, WIDEST = 64 };

// A word spends two bits on "no path" and the sign, and a negative cycle may show as two paths.
static int64_t fitting_width(const paths_input *input)
{
    long double longest = input->longest * powl(10, input->decimals);

    return longest < 0x1p13 ? 16 : longest < 0x1p29 ? 32 : WIDEST;
}

static bool plan_paths(struct gs_plan *plan, const struct gs_options *options, GError **error)
{
    g_auto(paths_input) input = {0}, narrowed = {0};

    if (!plan_saving(options, (struct gs_pixels){0}, error) ||
        !paths_input_read(&input, options, WIDEST, error))
        return false;
    if (input.nodes)
        gs_plan_measures_cycles(plan);

    int64_t size = input.nodes <= 8 ? 4 : 16, width = fitting_width(&input);

    return gs_plan_parameter(plan, "Size", 1, LARGEST_SIZE, &size, error) &&
           gs_plan_parameter(plan, "Width", 4, WIDEST, &width, error) &&
           (width >= fitting_width(&input) || paths_input_read(&narrowed, options, width, error));
}

const struct gs_block paths_block = {
    .name = "paths",
    .summary = "all-pairs shortest paths, on (min, +) cells",
    .top = "paths",
    .files = (const char *const[]){"sim/drivers/systolic/feed.c", NULL},
    .options =
        (const struct gs_option[]){
            {"graph", "FILE", "directed edges, as rows of from, to and weight; nodes count from 0"},
            SAVE_OPTION("the distances"),
            {0},
        },
    .example = "--graph roads.csv --save distances.csv",
    .plan = plan_paths,
};
