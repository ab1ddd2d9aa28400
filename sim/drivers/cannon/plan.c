#include "drivers/systolic/plans.h"

enum { LARGEST_SIZE = 64, LARGEST_CHOSEN_SIZE = 16 };

static bool plan_cannon(struct gs_plan *plan, const struct gs_options *options, GError **error)
{
    g_auto(matmul_input) input = {0};

    if (!matmul_input_read(&input, options, error))
        return false;

    // A torus larger than the matrices would take more turns, so the size is not rounded up.
    size_t longest = MAX(input.m, input.n);
    int64_t size = (int64_t)MIN(MAX(longest, input.k), LARGEST_CHOSEN_SIZE);

    return gs_plan_parameter(plan, "Size", 1, LARGEST_SIZE, &size, error) &&
           plan_product(plan, options, &input, size, size, size, error);
}

const struct gs_block cannon_block = {
    .name = "cannon",
    .summary = "Cannon's matrix multiplier, on a torus",
    .top = "cannon",
    .files = (const char *const[]){"sim/drivers/systolic/product.c", "sim/drivers/matmul/input.c",
                                   "sim/golden/matmul.c", NULL},
    .options = product_options,
    .example = "--a a.csv --b b.csv --ticks",
    .plan = plan_cannon,
};
