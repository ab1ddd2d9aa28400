#include "drivers/systolic/plans.h"

enum { LARGEST_SIDE = 64, LARGEST_CHOSEN_SIDE = 16 };

// Few sizes, so that builds are reused. Ticks read best from an array as large as the product.
static int64_t fitting_side(size_t size, bool ticks)
{
    if (ticks)
        return (int64_t)MIN(size, LARGEST_CHOSEN_SIDE);
    return size <= 4 ? 4 : LARGEST_CHOSEN_SIDE;
}

static bool plan_matmul(struct gs_plan *plan, const struct gs_options *options, GError **error)
{
    g_auto(matmul_input) input = {0};

    if (!matmul_input_read(&input, options, error))
        return false;

    int64_t rows = fitting_side(input.m, gs_options_get(options, "ticks"));
    int64_t cols = fitting_side(input.n, gs_options_get(options, "ticks"));

    return gs_plan_parameter(plan, "Rows", 1, LARGEST_SIDE, &rows, error) &&
           gs_plan_parameter(plan, "Cols", 1, LARGEST_SIDE, &cols, error) &&
           plan_product(plan, options, &input, rows, cols, 1, error);
}

const struct gs_block matmul_block = {
    .name = "matmul",
    .summary = "systolic matrix multiplier",
    .top = "matmul",
    .files = (const char *const[]){"sim/drivers/systolic/product.c", NULL},
    .options = product_options,
    .example = "--a a.csv --b b.csv --save c.csv",
    .plan = plan_matmul,
};
