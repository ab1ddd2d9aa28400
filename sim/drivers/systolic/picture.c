#include "picture.h"

#include <goldstep/report.h>
#include <goldstep/sim.h>
#include <math.h>

struct survey {
    double lowest, highest;
    bool is_whole;
};

static struct survey survey(const double *values, size_t count)
{
    struct survey it = {INFINITY, -INFINITY, true};

    for (size_t at = 0; at < count; at++) {
        it.lowest = MIN(it.lowest, values[at]);
        it.highest = MAX(it.highest, values[at]);
        it.is_whole &= values[at] == rint(values[at]);
    }
    return it;
}

// Whole values are kept exactly. Fractions are rounded only if the input was in levels too.
static bool fits_unasked(struct survey it, struct gs_pixels pixels, double top)
{
    if (it.is_whole)
        return it.lowest >= 0 && it.highest <= UINT16_MAX;
    return pixels.depth && rint(it.lowest) >= 0 && rint(it.highest) <= top;
}

// Maps the values to levels in place, and returns words for what that did, or NULL for nothing.
static char *fit(double *values, size_t count, struct gs_pixels pixels, const char *path)
{
    const char *how = gs_options_get(gs_request(), "levels");
    struct survey it = survey(values, count);
    double top = pixels.depth == 16 ? UINT16_MAX : UINT8_MAX;
    bool stretches = g_strcmp0(how, "stretch") == 0;
    size_t clipped = 0;

    if (!how && !fits_unasked(it, pixels, top))
        gs_abandon("%s: the result runs from %.7g to %.7g, and a PNG holds whole levels from 0 to "
                   "%.0f. Add --levels stretch or --levels clip, or save as .npy.",
                   path, it.lowest, it.highest, top);
    if (!how && it.is_whole)
        return it.highest > top ? g_strdup_printf("16 bits deep, to hold %.0f", it.highest) : NULL;

    for (size_t at = 0; at < count; at++) {
        double part =
            it.highest > it.lowest ? (values[at] - it.lowest) / (it.highest - it.lowest) : 0;
        double level = rint(stretches ? top * part : values[at]);

        values[at] = CLAMP(level, 0, top);
        clipped += values[at] != level;
    }
    if (stretches)
        return g_strdup_printf("%.7g to %.7g stretched over levels 0 to %.0f", it.lowest,
                               it.highest, top);
    return how ? g_strdup_printf("rounded to whole levels, and %zu clipped", clipped)
               : g_strdup("rounded to whole levels");
}

void picture_save(const struct gs_matrix *result)
{
    const char *path = gs_options_get(gs_request(), "save");

    if (!path || !gs_image_is_png(path)) {
        gs_report_save(result);
        return;
    }

    size_t rows = gs_matrix_rows(result), columns = gs_matrix_columns(result);
    g_autofree double *values = g_new(double, rows *columns);

    for (size_t row = 0; row < rows; row++)
        gs_matrix_row_reals(result, row, &values[row * columns]);

    g_autofree char *change = fit(values, rows * columns, gs_image_pixels(result), path);
    g_autoptr(gs_matrix) levels = gs_matrix_of_reals(rows, columns, values);

    gs_image_set_pixels(levels, gs_image_pixels(result));
    gs_report_save(levels);
    if (change)
        gs_report("levels", json_string(change));
    if (change && !gs_request_wants_json())
        printf("%s: %s\n", path, change);
}
