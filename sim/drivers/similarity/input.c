#include "input.h"

#define BUILT_IN_SIZE "300x50"

enum { DEFAULT_LATENCY = 64, LONGEST_LATENCY = 10000 };

static bool parse_size(similarity_input *input, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit_set(text, "xX", -1);
    guint64 rows, dim;

    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, SIMILARITY_MAX_ROWS, &rows, NULL) ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, SIMILARITY_MAX_DIM, &dim, NULL))
        return gs_error(error, "--random takes ROWSxDIM, from 1x1 to %dx%d, not '%s'",
                        SIMILARITY_MAX_ROWS, SIMILARITY_MAX_DIM, text);
    if (rows * dim > GS_MATRIX_MAX_VALUES)
        return gs_error(error, "--random %s is past the limit of %d values", text,
                        GS_MATRIX_MAX_VALUES);
    input->rows = rows;
    input->dim = dim;
    return true;
}

static bool read_matrix(struct gs_matrix **matrix, const char *path, GError **error)
{
    *matrix = gs_matrix_read_compact(path, error);
    return *matrix &&
           (similarity_is_real(*matrix) || gs_matrix_require_integers(*matrix, 32, error));
}

static bool read_db(similarity_input *input, const char *path, size_t dim, GError **error)
{
    if (!read_matrix(&input->db, path, error) || (dim && !gs_matrix_reshape(input->db, dim, error)))
        return false;
    input->rows = gs_matrix_rows(input->db);
    input->dim = gs_matrix_columns(input->db);

    if (!dim && input->dim == 1)
        return gs_error(error, "%s is a flat list of %zu values: give the length of a row as --dim",
                        path, input->rows);
    if (input->dim > SIMILARITY_MAX_DIM || input->rows > SIMILARITY_MAX_ROWS)
        return gs_error(error, "%s is %zu x %zu, past the limit of %d rows or of %d columns", path,
                        input->rows, input->dim, SIMILARITY_MAX_ROWS, SIMILARITY_MAX_DIM);
    return true;
}

// A list of any other length is not cut up, since it is more likely wrong than several queries.
static bool read_queries(similarity_input *input, const char *path, GError **error)
{
    if (!read_matrix(&input->query, path, error))
        return false;

    size_t columns = gs_matrix_columns(input->query);
    size_t length = columns == 1 && input->dim > 1 ? gs_matrix_rows(input->query) : columns;
    if (length != input->dim)
        return gs_error(error, "%s: a query has %zu values, but a row has %zu", path, length,
                        input->dim);
    return gs_matrix_reshape(input->query, input->dim, error);
}

static bool parse_query_rows(similarity_input *input, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(*text ? text : " ", ",", -1);

    for (char **part = parts; *part; part++) {
        guint64 row;

        if (!g_ascii_string_to_unsigned(g_strstrip(*part), 10, 0, input->rows - 1, &row, NULL))
            return gs_error(error, "--query-row: '%s' is not a row; they are numbered 0 to %zu",
                            *part, input->rows - 1);
        g_array_append_vals(input->query_rows, &(size_t){row}, 1);
    }
    return true;
}

static bool read_coefficients(similarity_input *input, const char *path, GError **error)
{
    if (!read_matrix(&input->coefficients, path, error) ||
        !gs_matrix_reshape(input->coefficients, 1, error))
        return false;
    if (gs_matrix_rows(input->coefficients) != input->dim)
        return gs_error(error, "%s: there are %zu coefficients, but a row has %zu values", path,
                        gs_matrix_rows(input->coefficients), input->dim);
    return true;
}

static bool check_choice(const struct gs_options *options, GError **error)
{
    bool db = gs_options_get(options, "db"), random = gs_options_get(options, "random");
    bool query = gs_options_get(options, "query"), row = gs_options_get(options, "query-row");

    if (db && random)
        return gs_error(error, "give either --db or --random");
    if (query && row)
        return gs_error(error, "give either --query or --query-row");
    if (db && !query && !row)
        return gs_error(error, "--db needs --query or --query-row as well");
    if (!db && gs_options_get(options, "dim"))
        return gs_error(error, "--dim needs --db as well");
    if (!db && !random && (query || row || gs_options_get(options, "coeff")))
        return gs_error(error, "--%s needs --db or --random as well",
                        query ? "query"
                        : row ? "query-row"
                              : "coeff");
    return true;
}

bool similarity_input_read(similarity_input *input, const struct gs_options *options,
                           GError **error)
{
    const char *db = gs_options_get(options, "db");
    const char *size = gs_options_get(options, "random");
    const char *query = gs_options_get(options, "query");
    const char *coefficients = gs_options_get(options, "coeff");
    const char *rows;
    int64_t dim = 0;

    input->query_rows = g_array_new(FALSE, FALSE, sizeof(size_t));
    input->latency = DEFAULT_LATENCY;
    input->is_built_in = !db && !size;
    if (!check_choice(options, error) ||
        !gs_options_integer(options, "dim", 1, SIMILARITY_MAX_DIM, &dim, error) ||
        !gs_options_integer(options, "k", 1, SIMILARITY_MAX_K, &input->k, error) ||
        !gs_options_integer(options, "latency", 1, LONGEST_LATENCY, &input->latency, error))
        return false;

    if (db ? !read_db(input, db, dim, error)
           : !parse_size(input, size ? size : BUILT_IN_SIZE, error))
        return false;
    for (size_t i = 0; (rows = gs_options_nth(options, "query-row", i)); i++)
        if (!parse_query_rows(input, rows, error))
            return false;
    return (!query || read_queries(input, query, error)) &&
           (!coefficients || read_coefficients(input, coefficients, error));
}

void similarity_input_clear(similarity_input *input)
{
    gs_matrix_free(input->db);
    gs_matrix_free(input->query);
    gs_matrix_free(input->coefficients);
    if (input->query_rows)
        g_array_unref(input->query_rows);
}
