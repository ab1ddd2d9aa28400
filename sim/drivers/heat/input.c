#include "input.h"

#include "drivers/systolic/options.h"

static bool measure(heat_input *input, const char *path, GError **error)
{
    size_t rows = gs_matrix_rows(input->grid), columns = gs_matrix_columns(input->grid);
    double highest = -INFINITY;

    if (rows < 3 || columns < 3)
        return gs_error(error, "%s is %zu x %zu, and has no inner point: a grid is at least 3 x 3",
                        path, rows, columns);

    input->lowest = INFINITY;
    for (size_t at = 0; at < rows * columns; at++) {
        double value = gs_matrix_real(input->grid, at / columns, at % columns);

        input->lowest = MIN(input->lowest, value);
        highest = MAX(highest, value);
    }
    input->range = highest - input->lowest;
    if (!isfinite(input->range))
        return gs_error(error, "%s: the range from %g to %g overflows a double", path,
                        input->lowest, highest);
    return work_is_within_limit((double)(rows * columns) * (double)input->steps, "point-steps",
                                error);
}

bool heat_input_read(heat_input *input, const struct gs_options *options, GError **error)
{
    const char *path = gs_options_get(options, "grid");

    if (!options_go_together(options, "grid", "steps", error) ||
        !gs_options_integer(options, "steps", 0, HEAT_MAX_STEPS, &input->steps, error))
        return false;
    if (!path)
        return true;
    input->grid = gs_matrix_read_within(path, HEAT_MAX_POINTS, error);
    return input->grid && measure(input, path, error);
}

void heat_input_clear(heat_input *input)
{
    gs_matrix_free(input->grid);
}
