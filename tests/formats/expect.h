// Compares what gs_matrix_read() makes of a file with a line of text.

#ifndef TESTS_FORMATS_EXPECT_H
#define TESTS_FORMATS_EXPECT_H

#include <goldstep/formats/matrix.h>

#include "scratch.h"

#include <inttypes.h>

// Returns "1 2/3 4" for integers, "1.00 2.50" for reals, or else the error's message.
static inline char *matrix_outline(const char *path)
{
    g_autoptr(GError) error = NULL;
    struct gs_matrix *matrix = gs_matrix_read(path, &error);
    if (!matrix)
        return g_strdup(error->message);
    GString *text = g_string_new(NULL);
    for (size_t row = 0; row < gs_matrix_rows(matrix); row++) {
        for (size_t column = 0; column < gs_matrix_columns(matrix); column++) {
            g_string_append(text, column ? " " : row ? "/" : "");
            if (gs_matrix_width(matrix))
                g_string_append_printf(text, "%" PRId64, gs_matrix_integer(matrix, row, column));
            else
                g_string_append_printf(text, "%.2f", gs_matrix_real(matrix, row, column));
        }
    }
    gs_matrix_free(matrix);
    return g_string_free(text, false);
}

// A '*' in expected stands for any text.
static inline void expect_matrix(const char *path, const char *expected)
{
    g_autofree char *actual = matrix_outline(path);
    cr_expect(g_pattern_match_simple(expected, actual), "got \"%s\", not \"%s\"", actual, expected);
}

// Clears *error.
static inline void expect_error(bool ok, GError **error, const char *expected)
{
    cr_assert(!ok && *error, "no error, where \"%s\" was due", expected);
    cr_expect_str_eq((*error)->message, expected, "got \"%s\"", (*error)->message);
    g_clear_error(error);
}

#endif
