// Inside a matrix: its values, each in as few bytes as the matrix allows, and where they came from.

#ifndef FORMATS_STORE_H
#define FORMATS_STORE_H

#include <goldstep/formats/fields.h>
#include <goldstep/formats/image.h>
#include <math.h>

enum gs_element { GS_INT8, GS_INT16, GS_INT32, GS_INT64, GS_FLOAT, GS_DOUBLE };

// From this row of the file on, rows are on consecutive lines.
struct gs_line_run {
    size_t row, line;
};

struct gs_matrix {
    size_t rows, columns;
    bool is_column_major;
    bool is_interleaved; // colour is a third dimension, as in an npy file

    void *values;
    size_t count, capacity, limit;
    enum gs_element element;
    bool is_compact;     // reals are held as GS_FLOAT
    uint64_t magnitudes; // the OR of every gs_magnitude()
    size_t first_real;   // the index of the value that made the element a real
    bool has_infinity;   // INT64_MAX stands for it
    GArray *minus_zeros; // NULL, or a bit for each integer up to the last that was written as -0.0
    struct gs_pixels pixels;

    char *path;
    size_t file_columns;    // columns, before any reshaping
    size_t skipped_columns; // left of the values, in a table
    GArray *line_runs;      // NULL unless read from a table
    GPtrArray *labels;      // NULL, or the cells of a dropped first column
    char **headings;        // NULL, or one for each file column
    bool saves_headings;    // they were set, not read, and so need no quotes

    const struct gs_field *fields; // NULL, or all that a table's reader needs
};

// Append one value, widening those before it if need be. They fail past the size limit or when
// memory runs out. A real stays a real, even if it is whole.
bool gs_store_integer(struct gs_matrix *matrix, int64_t value, GError **error);
bool gs_store_real(struct gs_matrix *matrix, double value, GError **error);

// Likewise -0.0, which is 0 as an integer and keeps its sign as a real.
bool gs_store_minus_zero(struct gs_matrix *matrix, GError **error);

// Fails if count values would be past the limit.
bool gs_store_admits(const struct gs_matrix *matrix, double count, GError **error);

// The bits of value that differ from its sign.
static inline uint64_t gs_magnitude(int64_t value)
{
    return value < 0 ? ~value : value;
}

static inline bool gs_store_is_real(const struct gs_matrix *matrix)
{
    return matrix->element >= GS_FLOAT;
}

static inline int64_t gs_store_integer_at(const struct gs_matrix *matrix, size_t index)
{
    switch (matrix->element) {
    case GS_INT8:
        return ((const int8_t *)matrix->values)[index];
    case GS_INT16:
        return ((const int16_t *)matrix->values)[index];
    case GS_INT32:
        return ((const int32_t *)matrix->values)[index];
    default:
        return ((const int64_t *)matrix->values)[index];
    }
}

static inline double gs_store_real_at(const struct gs_matrix *matrix, size_t index)
{
    if (matrix->element == GS_FLOAT)
        return ((const float *)matrix->values)[index];
    if (matrix->element == GS_DOUBLE)
        return ((const double *)matrix->values)[index];
    if (matrix->minus_zeros && index / 8 < matrix->minus_zeros->len &&
        g_array_index(matrix->minus_zeros, uint8_t, index / 8) >> index % 8 & 1)
        return -0.0;
    int64_t value = gs_store_integer_at(matrix, index);
    return matrix->has_infinity && value == INT64_MAX ? INFINITY : (double)value;
}

// Whether the value is to be written as a real.
static inline bool gs_store_shows_real(const struct gs_matrix *matrix, size_t row, size_t column)
{
    return gs_store_is_real(matrix) ||
           (matrix->has_infinity && isinf(gs_matrix_real(matrix, row, column)));
}

// The readers. Each fills an empty matrix from matrix->path, and sets file_columns.
bool gs_read_text(struct gs_matrix *matrix, GError **error);
bool gs_read_npy(struct gs_matrix *matrix, GError **error);
bool gs_read_vecs(struct gs_matrix *matrix, char letter, GError **error);
bool gs_read_png(struct gs_matrix *matrix, GError **error);

// Appends a PNG file of the matrix. Fails, naming path, unless a PNG can hold every value exactly.
bool gs_png_encode(const struct gs_matrix *matrix, const char *path, GString *bytes,
                   GError **error);

// Whether path ends in extension (".npy"), or in that and ".gz", in either letter case.
bool gs_has_extension(const char *path, const char *extension);

// The file to replace, so that saving keeps a symbolic link. The caller must g_free() it.
char *gs_write_target(const char *path);

// Fails unless a regular file can be made or replaced there.
bool gs_can_write(const char *path, GError **error);

// Like gs_matrix_reject(), for the value stored, or about to be stored, at index.
bool gs_reject_index(const struct gs_matrix *matrix, size_t index, GError **error,
                     const char *problem);

#endif
