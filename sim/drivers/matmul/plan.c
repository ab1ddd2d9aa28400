#include "input.h"

#include <goldstep/block.h>

enum { LARGEST_SIDE = 64, LARGEST_CHOSEN_SIDE = 16, MAX_TICK_VALUES = 1 << 22 };

// Few sizes, so that builds are reused. Ticks read best from an array as large as the product.
static int64_t fitting_side(size_t size, bool ticks)
{
    if (ticks)
        return (int64_t)MIN(size, LARGEST_CHOSEN_SIDE);
    return size <= 4 ? 4 : LARGEST_CHOSEN_SIDE;
}

static bool plan_width(struct gs_plan *plan, const struct matmul_input *input, GError **error)
{
    unsigned needed = input->a ? MAX(gs_matrix_width(input->a), gs_matrix_width(input->b)) : 8;
    int64_t width = needed <= 8 ? 8 : needed <= 16 ? 16 : 32;

    if (!gs_plan_parameter(plan, "Width", 8, 32, &width, error))
        return false;
    if (width != 8 && width != 16 && width != 32)
        return gs_error(error, "-G Width must be 8, 16 or 32, not %d", (int)width);
    return !input->a || (gs_matrix_require_integers(input->a, width, error) &&
                         gs_matrix_require_integers(input->b, width, error));
}

static bool check_ticks(const struct matmul_input *input, size_t rows, size_t cols, GError **error)
{
    size_t tiles = ((input->m + rows - 1) / rows) * ((input->n + cols - 1) / cols);
    size_t values = (tiles * input->k + rows + cols - 2) * rows * cols;

    if (values > MAX_TICK_VALUES)
        return gs_error(error, "--ticks would show %zu values or more, past the limit of %d",
                        values, MAX_TICK_VALUES);
    return true;
}

static bool plan_matmul(struct gs_plan *plan, const struct gs_options *options, GError **error)
{
    g_auto(matmul_input) input = {0};
    bool ticks = gs_options_get(options, "ticks");
    const char *save = gs_options_get(options, "save");

    if ((save && !gs_matrix_can_save(save, error)) || !matmul_input_read(&input, options, error))
        return false;
    if (!input.is_built_in || ticks)
        gs_plan_measures_cycles(plan);

    int64_t rows = fitting_side(input.m, ticks);
    int64_t cols = fitting_side(input.n, ticks);
    int64_t probe = ticks;

    return gs_plan_parameter(plan, "Rows", 1, LARGEST_SIDE, &rows, error) &&
           gs_plan_parameter(plan, "Cols", 1, LARGEST_SIDE, &cols, error) &&
           gs_plan_parameter(plan, "Probe", ticks, 1, &probe, error) &&
           plan_width(plan, &input, error) && (!ticks || check_ticks(&input, rows, cols, error));
}

const struct gs_block matmul_block = {
    .name = "matmul",
    .summary = "systolic matrix multiplier",
    .top = "matmul",
    .options =
        (const struct gs_option[]){
            {"a", "FILE", "the left operand, M x K"},
            {"b", "FILE", "the right operand, K x N"},
            {"random", "MxNxK", "random operands of this size"},
            {"ticks", NULL, "show the accumulators after each tick"},
            {"save", "FILE", "write the product, as .csv, .tsv, .txt or .npy"},
            {0},
        },
    .example = "--a a.csv --b b.csv --save c.csv",
    .plan = plan_matmul,
};
