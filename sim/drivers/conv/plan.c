#include "drivers/systolic/plans.h"
#include "input.h"

enum { LARGEST_CHOSEN_SIZE = 11, LARGEST_SIZE = 31, CHOSEN_LINE = 2048, LONGEST_LINE = 1 << 16 };

// The smallest odd size that takes the fewest passes.
static int64_t fitting_size(const struct gs_matrix *kernel)
{
    size_t side = kernel ? MAX(gs_matrix_rows(kernel), gs_matrix_columns(kernel)) : 1;
    size_t parts = (side + LARGEST_CHOSEN_SIZE - 1) / LARGEST_CHOSEN_SIZE;

    return (int64_t)MAX((side + parts - 1) / parts | 1, 3);
}

static bool plan_conv(struct gs_plan *plan, const struct gs_options *options, GError **error)
{
    g_auto(filter_input) input = {0};

    if (!conv_input_read(&input, options, error))
        return false;

    int64_t size = fitting_size(input.weights), line = CHOSEN_LINE;

    return plan_saving(options, conv_input_pixels(&input), error) &&
           gs_plan_parameter(plan, "Size", 1, LARGEST_SIZE, &size, error) &&
           gs_plan_parameter(plan, "Line", MAX(size, 2), LONGEST_LINE, &line, error) &&
           plan_filter(plan, &input, error);
}

const struct gs_block conv_block = {
    .name = "conv",
    .summary = "systolic 2-D convolution",
    .top = "conv",
    .files = (const char *const[]){"sim/drivers/systolic/feed.c", "sim/drivers/systolic/filter.c",
                                   "sim/drivers/systolic/filter_input.c",
                                   "sim/drivers/systolic/picture.c", NULL},
    .options =
        (const struct gs_option[]){
            {"kernel", "FILE", "the weights, which are not flipped"},
            {"image", "FILE", "a PNG, grey or in colour, or a matrix"},
            SAVE_OPTION("the result"),
            LEVELS_OPTION,
            {0},
        },
    .example = "--kernel blur.csv --image in.png --save out.png",
    .plan = plan_conv,
};
