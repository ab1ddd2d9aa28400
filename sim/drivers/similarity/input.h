// The rows, queries and coefficients that the options ask for, and their values as integers.

#ifndef SIMILARITY_INPUT_H
#define SIMILARITY_INPUT_H

#include <goldstep/formats/matrix.h>
#include <goldstep/formats/options.h>

enum { SIMILARITY_USUAL_K = 32 };
enum { SIMILARITY_MAX_DIM = 32768, SIMILARITY_MAX_ROWS = 1 << 26, SIMILARITY_MAX_K = 1024 };

typedef struct similarity_input {
    size_t rows, dim;
    int64_t k, latency;             // k is 0 if not given
    struct gs_matrix *db;           // NULL for random rows
    struct gs_matrix *query;        // a row for each query, or NULL
    GArray *query_rows;             // of size_t; empty if there is a file, or for the default
    struct gs_matrix *coefficients; // one column, or NULL
    bool is_built_in;

    // The caller sets these before it asks for values.
    unsigned width;
    uint64_t seed;
    size_t default_queries; // so many of the first rows serve, if none was named
} similarity_input;

// Fills a zeroed input, which must be cleared even if this fails.
bool similarity_input_read(similarity_input *input, const struct gs_options *options,
                           GError **error);

void similarity_input_clear(similarity_input *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(similarity_input, similarity_input_clear)

// Whether the matrix is there and holds values that must be scaled to become integers.
static inline bool similarity_is_real(const struct gs_matrix *matrix)
{
    return matrix && gs_matrix_width(matrix) == 0;
}

static inline size_t similarity_input_queries(const similarity_input *input)
{
    if (input->query)
        return gs_matrix_rows(input->query);
    return input->query_rows->len ? input->query_rows->len
                                  : MIN(input->default_queries, input->rows);
}

// The row that serves as a query, where there is no file of them.
static inline size_t similarity_input_query_row(const similarity_input *input, size_t query)
{
    return input->query_rows->len ? g_array_index(input->query_rows, size_t, query) : query;
}

#endif
