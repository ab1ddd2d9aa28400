#include "store.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

bool gs_has_extension(const char *path, const char *extension)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    g_autofree char *zipped = g_strconcat(extension, ".gz", NULL);
    return g_str_has_suffix(name, extension) || g_str_has_suffix(name, zipped);
}

bool gs_image_is_png(const char *path)
{
    return gs_has_extension(path, ".png");
}

static bool read_values(struct gs_matrix *matrix, GError **error)
{
    struct stat status;
    if (stat(matrix->path, &status) == 0 && status.st_size > (off_t)GS_MATRIX_MAX_FILE_GIB << 30)
        return gs_error(error, "%s: the file is larger than the limit of %d GiB.", matrix->path,
                        GS_MATRIX_MAX_FILE_GIB);
    if (gs_has_extension(matrix->path, ".npy"))
        return gs_read_npy(matrix, error);
    if (gs_image_is_png(matrix->path))
        return gs_read_png(matrix, error);
    static const char *const vecs[] = {".fvecs", ".ivecs", ".bvecs"};
    for (size_t i = 0; i < G_N_ELEMENTS(vecs); i++)
        if (gs_has_extension(matrix->path, vecs[i]))
            return gs_read_vecs(matrix, vecs[i][1], error);
    return gs_read_text(matrix, error);
}

// `wanted` has the limit, and any other wish of the caller's.
static struct gs_matrix *read_matrix(const char *path, struct gs_matrix wanted, GError **error)
{
    struct gs_matrix *matrix = g_memdup2(&wanted, sizeof wanted);
    matrix->path = g_strdup(path);
    matrix->limit = MIN(wanted.limit, GS_MATRIX_MAX_VALUES);
    bool ok = read_values(matrix, error) &&
              (matrix->count || gs_error(error, "%s: the file holds no numbers.", path));
    if (!ok) {
        gs_matrix_free(matrix);
        return NULL;
    }
    matrix->columns = matrix->file_columns;
    matrix->rows = matrix->count / matrix->columns;
    return matrix;
}

// Accepts NULL.
static struct gs_matrix *unless_colour(struct gs_matrix *matrix, GError **error)
{
    if (!matrix || !matrix->pixels.is_colour)
        return matrix;
    (void)gs_error(error, "%s: a colour picture is three matrices. Convert it to grey.",
                   matrix->path);
    gs_matrix_free(matrix);
    return NULL;
}

struct gs_matrix *gs_image_read(const char *path, size_t limit, GError **error)
{
    return read_matrix(path, (struct gs_matrix){.limit = limit}, error);
}

struct gs_matrix *gs_matrix_read_within(const char *path, size_t limit, GError **error)
{
    return unless_colour(gs_image_read(path, limit, error), error);
}

struct gs_matrix *gs_matrix_read(const char *path, GError **error)
{
    return gs_matrix_read_within(path, GS_MATRIX_MAX_VALUES, error);
}

struct gs_matrix *gs_matrix_read_compact(const char *path, GError **error)
{
    struct gs_matrix wanted = {.limit = GS_MATRIX_MAX_VALUES, .is_compact = true};
    return unless_colour(read_matrix(path, wanted, error), error);
}

struct gs_matrix *gs_matrix_read_fields(const char *path, size_t limit,
                                        const struct gs_field *fields, GError **error)
{
    struct gs_matrix wanted = {.limit = limit, .fields = fields};
    return unless_colour(read_matrix(path, wanted, error), error);
}

static struct gs_matrix *copy_of(size_t rows, size_t columns, enum gs_element element,
                                 const void *values)
{
    struct gs_matrix *matrix = g_new(struct gs_matrix, 1);
    *matrix = (struct gs_matrix){
        .rows = rows,
        .columns = columns,
        .file_columns = columns,
        .count = rows * columns,
        .element = element,
        .values = g_memdup2(values, rows * columns * 8),
        .path = g_strdup("matrix"),
    };
    return matrix;
}

struct gs_matrix *gs_matrix_of_integers(size_t rows, size_t columns, const int64_t *values)
{
    struct gs_matrix *matrix = copy_of(rows, columns, GS_INT64, values);
    for (size_t i = 0; i < matrix->count; i++)
        matrix->magnitudes |= gs_magnitude(values[i]);
    return matrix;
}

struct gs_matrix *gs_matrix_of_reals(size_t rows, size_t columns, const double *values)
{
    return copy_of(rows, columns, GS_DOUBLE, values);
}

void gs_matrix_mark_infinity(struct gs_matrix *matrix)
{
    for (size_t i = 0; i < matrix->count; i++)
        matrix->has_infinity |= gs_store_integer_at(matrix, i) == INT64_MAX;
}

struct gs_pixels gs_image_pixels(const struct gs_matrix *matrix)
{
    return matrix->pixels;
}

void gs_image_set_pixels(struct gs_matrix *matrix, struct gs_pixels pixels)
{
    matrix->pixels = pixels;
}

void gs_matrix_free(struct gs_matrix *matrix)
{
    if (!matrix)
        return;
    if (matrix->line_runs)
        g_array_unref(matrix->line_runs);
    if (matrix->minus_zeros)
        g_array_unref(matrix->minus_zeros);
    if (matrix->labels)
        g_ptr_array_unref(matrix->labels);
    g_strfreev(matrix->headings);
    g_free(matrix->path);
    g_free(matrix->values);
    g_free(matrix);
}

size_t gs_matrix_rows(const struct gs_matrix *matrix)
{
    return matrix->rows;
}

size_t gs_matrix_columns(const struct gs_matrix *matrix)
{
    return matrix->columns;
}

const char *const *gs_matrix_headings(const struct gs_matrix *matrix)
{
    static const char *const none[] = {NULL};
    bool applies = matrix->headings && matrix->columns == matrix->file_columns;
    return applies ? (const char *const *)matrix->headings : none;
}

const char *gs_matrix_heading(const struct gs_matrix *matrix, size_t column)
{
    const char *const *headings = gs_matrix_headings(matrix);
    return *headings && column < matrix->columns ? headings[column] : NULL;
}

void gs_matrix_set_headings(struct gs_matrix *matrix, const char *const *headings)
{
    g_strfreev(matrix->headings);
    matrix->headings = g_strdupv((char **)headings);
    matrix->file_columns = matrix->columns;
    matrix->saves_headings = true;
}

const char *gs_matrix_label(const struct gs_matrix *matrix, size_t row)
{
    return matrix->labels && matrix->labels->len == matrix->rows ? matrix->labels->pdata[row]
                                                                 : NULL;
}

bool gs_matrix_reshape(struct gs_matrix *matrix, size_t columns, GError **error)
{
    if (columns == matrix->columns)
        return true;
    if (matrix->rows != 1 && matrix->columns != 1) {
        if (columns == 1)
            return gs_error(error, "%s: this is a %zu x %zu matrix, not one row or one column.",
                            matrix->path, matrix->rows, matrix->columns);
        return gs_error(error, "%s: the rows have %zu values, not %zu.", matrix->path,
                        matrix->columns, columns);
    }
    if (!columns || matrix->count % columns)
        return gs_error(error, "%s: %zu values do not make whole rows of %zu.", matrix->path,
                        matrix->count, columns);
    matrix->rows = matrix->count / columns;
    matrix->columns = columns;
    return true;
}

static size_t interleaved_index(const struct gs_matrix *matrix, size_t row, size_t x)
{
    size_t height = matrix->rows / 3, width = matrix->columns;
    size_t y = row % height, colour = row / height;
    return matrix->is_column_major ? (colour * width + x) * height + y
                                   : (y * width + x) * 3 + colour;
}

static inline size_t index_of(const struct gs_matrix *matrix, size_t row, size_t column)
{
    g_assert(row < matrix->rows && column < matrix->columns);
    if (matrix->is_interleaved)
        return interleaved_index(matrix, row, column);
    return matrix->is_column_major ? column * matrix->rows + row : row * matrix->columns + column;
}

int64_t gs_matrix_integer(const struct gs_matrix *matrix, size_t row, size_t column)
{
    g_assert(!gs_store_is_real(matrix));
    return gs_store_integer_at(matrix, index_of(matrix, row, column));
}

double gs_matrix_real(const struct gs_matrix *matrix, size_t row, size_t column)
{
    return gs_store_real_at(matrix, index_of(matrix, row, column));
}

void gs_matrix_row_integers(const struct gs_matrix *matrix, size_t row, int64_t *restrict values)
{
    for (size_t column = 0; column < matrix->columns; column++)
        values[column] = gs_matrix_integer(matrix, row, column);
}

void gs_matrix_row_reals(const struct gs_matrix *matrix, size_t row, double *restrict values)
{
    for (size_t column = 0; column < matrix->columns; column++)
        values[column] = gs_matrix_real(matrix, row, column);
}

static size_t line_of(const struct gs_matrix *matrix, size_t file_row)
{
    const struct gs_line_run *run =
        &g_array_index(matrix->line_runs, struct gs_line_run, matrix->line_runs->len - 1);
    while (run->row > file_row)
        run--;
    return run->line + file_row - run->row;
}

bool gs_reject_index(const struct gs_matrix *matrix, size_t index, GError **error,
                     const char *problem)
{
    if (matrix->is_interleaved)
        return gs_error(error, "%s: element %zu, in the file's order: %s", matrix->path, index,
                        problem);
    size_t row = matrix->is_column_major ? index % matrix->rows : index / matrix->file_columns;
    size_t column = matrix->is_column_major ? index / matrix->rows : index % matrix->file_columns;
    if (matrix->line_runs)
        return gs_error(error, "%s:%zu: column %zu: %s", matrix->path, line_of(matrix, row),
                        matrix->skipped_columns + column + 1, problem);
    return gs_error(error, "%s: element [%zu, %zu]: %s", matrix->path, row, column, problem);
}

bool gs_matrix_reject(const struct gs_matrix *matrix, size_t row, size_t column, GError **error,
                      const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return gs_reject_index(matrix, index_of(matrix, row, column), error, problem);
}

static unsigned signed_width(uint64_t magnitude)
{
    return magnitude ? 65 - __builtin_clzll(magnitude) : 1;
}

unsigned gs_matrix_width(const struct gs_matrix *matrix)
{
    return gs_store_is_real(matrix) ? 0 : signed_width(matrix->magnitudes);
}

static bool reject_first_real(const struct gs_matrix *matrix, GError **error)
{
    double value = gs_store_real_at(matrix, matrix->first_real);
    const char *cause = "does not give every digit of an integer";
    if (value != trunc(value))
        cause = "is not an integer";
    else if (fabs(value) >= 0x1p63)
        cause = "does not fit in a signed 64-bit integer";
    g_autofree char *problem = g_strdup_printf("%.16g %s.", value, cause);
    return gs_reject_index(matrix, matrix->first_real, error, problem);
}

bool gs_matrix_require_integers(const struct gs_matrix *matrix, unsigned width, GError **error)
{
    if (gs_store_is_real(matrix))
        return reject_first_real(matrix, error);
    if (gs_matrix_width(matrix) <= width)
        return true;
    size_t index = 0;
    while (signed_width(gs_magnitude(gs_store_integer_at(matrix, index))) <= width)
        index++;
    g_autofree char *problem =
        g_strdup_printf("%" PRId64 " does not fit in a signed %u-bit integer.",
                        gs_store_integer_at(matrix, index), width);
    return gs_reject_index(matrix, index, error, problem);
}
