// A block's results, for the user.

#include <goldstep/report.h>
#include <goldstep/sim.h>

static json_t *row_as_json(const struct gs_matrix *matrix, size_t row)
{
    json_t *values = json_array();

    for (size_t column = 0; column < gs_matrix_columns(matrix); column++)
        json_array_append_new(values, gs_matrix_width(matrix)
                                          ? json_integer(gs_matrix_integer(matrix, row, column))
                                          : json_real(gs_matrix_real(matrix, row, column)));
    return values;
}

void gs_report_matrix(const char *name, const struct gs_matrix *matrix)
{
    if (!gs_request_is_primary())
        return;
    if (!gs_request_wants_json()) {
        printf("%s =\n", name);
        gs_matrix_print(matrix, stdout);
        return;
    }

    json_t *rows = json_array();
    for (size_t row = 0; row < gs_matrix_rows(matrix); row++)
        json_array_append_new(rows, row_as_json(matrix, row));
    gs_report(name, rows);
}

void gs_report_save(const struct gs_matrix *matrix)
{
    const char *path = gs_options_get(gs_request(), "save");
    GError *error = NULL;

    if (path && gs_request_is_primary() && !gs_matrix_save(matrix, path, &error))
        gs_abandon_on(error);
}
