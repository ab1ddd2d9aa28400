// A block's results, for the user.

#include <goldstep/formats/image.h>
#include <goldstep/report.h>
#include <goldstep/sim.h>
#include <math.h>

static json_t *value_as_json(const struct gs_matrix *matrix, size_t row, size_t column)
{
    double real = gs_matrix_real(matrix, row, column);

    if (isinf(real))
        return json_null();
    return gs_matrix_width(matrix) ? json_integer(gs_matrix_integer(matrix, row, column))
                                   : json_real(real);
}

// A colour pixel is a list of its planes' values.
static json_t *element_as_json(const struct gs_matrix *matrix, size_t row, size_t column)
{
    size_t height = gs_matrix_rows(matrix) / 3;

    if (!gs_image_pixels(matrix).is_colour)
        return value_as_json(matrix, row, column);
    return json_pack("[ooo]", value_as_json(matrix, row, column),
                     value_as_json(matrix, row + height, column),
                     value_as_json(matrix, row + 2 * height, column));
}

static json_t *row_as_json(const struct gs_matrix *matrix, size_t row)
{
    json_t *values = json_array();

    for (size_t column = 0; column < gs_matrix_columns(matrix); column++)
        json_array_append_new(values, element_as_json(matrix, row, column));
    return values;
}

static void report(const char *name, const struct gs_matrix *matrix, bool as_list)
{
    if (!gs_request_is_primary())
        return;
    if (!gs_request_wants_json()) {
        printf("%s =\n", name);
        gs_matrix_print(matrix, stdout);
        return;
    }

    json_t *rows = json_array();
    for (size_t row = 0; row < gs_matrix_rows(matrix) / gs_pixels_planes(gs_image_pixels(matrix));
         row++)
        json_array_append_new(rows,
                              as_list ? element_as_json(matrix, row, 0) : row_as_json(matrix, row));
    gs_report(name, rows);
}

void gs_report_matrix(const char *name, const struct gs_matrix *matrix)
{
    report(name, matrix, false);
}

void gs_report_list(const char *name, const struct gs_matrix *column)
{
    report(name, column, true);
}

void gs_report_save(const struct gs_matrix *matrix)
{
    const char *path = gs_options_get(gs_request(), "save");
    GError *error = NULL;

    if (path && gs_request_is_primary() && !gs_matrix_save(matrix, path, &error))
        gs_abandon_on(error);
}
