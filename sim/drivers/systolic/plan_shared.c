#include "plans.h"

#include <string.h>

enum { MAX_TICK_VALUES = 1 << 22 };

bool plan_saving(const struct gs_options *options, struct gs_pixels pixels, GError **error)
{
    const char *save = gs_options_get(options, "save");
    const char *levels = gs_options_get(options, "levels");

    if (levels && strcmp(levels, "clip") != 0 && strcmp(levels, "stretch") != 0)
        return gs_error(error, "--levels takes clip or stretch, not '%s'", levels);
    if (levels && !(save && gs_image_is_png(save)))
        return gs_error(error, "--levels needs --save with a .png file");
    return !save || gs_image_can_save(save, pixels, error);
}

// Operands are 8, 16 or 32 bits wide: by default, the narrowest that gives the bits needed.
static bool plan_width(struct gs_plan *plan, unsigned needed, int64_t *width, GError **error)
{
    *width = needed <= 8 ? 8 : needed <= 16 ? 16 : 32;
    if (!gs_plan_parameter(plan, "Width", 8, 32, width, error))
        return false;
    return *width == 8 || *width == 16 || *width == 32 ||
           gs_error(error, "-G Width must be 8, 16 or 32, not %d", (int)*width);
}

static bool plan_integers(struct gs_plan *plan, const struct gs_matrix *a,
                          const struct gs_matrix *b, GError **error)
{
    int64_t width;

    return plan_width(plan, MAX(gs_matrix_width(a), gs_matrix_width(b)), &width, error) &&
           gs_matrix_require_integers(a, width, error) &&
           gs_matrix_require_integers(b, width, error);
}

const struct gs_option product_options[] = {
    {"a", "FILE", "the left operand, M x K"},
    {"b", "FILE", "the right operand, K x N"},
    {"random", "MxNxK", "random operands of this size"},
    {"ticks", NULL, "show the accumulators after each tick"},
    SAVE_OPTION("the product"),
    {0},
};

static size_t rounded_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

bool plan_product(struct gs_plan *plan, const struct gs_options *options, const matmul_input *input,
                  size_t rows, size_t cols, size_t block, GError **error)
{
    bool ticks = gs_options_get(options, "ticks");
    size_t shown =
        rounded_up(input->m, rows) * rounded_up(input->n, cols) * rounded_up(input->k, block);
    int64_t probe = ticks, width;

    if (ticks && shown > MAX_TICK_VALUES)
        return gs_error(error, "--ticks would show %zu values or more, past the limit of %d", shown,
                        MAX_TICK_VALUES);
    if (!input->is_built_in || ticks)
        gs_plan_measures_cycles(plan);
    return plan_saving(options, (struct gs_pixels){0}, error) &&
           gs_plan_parameter(plan, "Probe", ticks, 1, &probe, error) &&
           (input->a ? plan_integers(plan, input->a, input->b, error)
                     : plan_width(plan, 8, &width, error));
}

bool plan_filter(struct gs_plan *plan, const filter_input *input, GError **error)
{
    g_auto(filter_problem) problem = {0};
    int64_t width;

    if (input->signal)
        gs_plan_measures_cycles(plan);
    if (input->signal && filter_input_is_whole(input))
        return plan_integers(plan, input->weights, input->signal, error);
    return plan_width(plan, 32, &width, error) &&
           (!input->signal || filter_input_fix(input, width, &problem, error));
}
