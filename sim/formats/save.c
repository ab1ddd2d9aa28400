#include "npy.h"
#include "store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

static const struct format {
    const char *extension;
    char separator; // 0 for a binary file
} formats[] = {{".csv", ','}, {".tsv", '\t'}, {".txt", ' '}, {".npy", 0}, {".png", 0}};

static const struct format *format_of(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (gs_has_extension(path, formats[i].extension))
            return &formats[i];
    return NULL;
}

static bool cannot_write(const char *path, int cause, GError **error)
{
    return gs_error(error, "%s: cannot be written: %s.", path, g_strerror(cause));
}

char *gs_write_target(const char *path)
{
    char *target = realpath(path, NULL);
    return target ? target : g_strdup(path);
}

bool gs_image_can_save(const char *path, struct gs_pixels pixels, GError **error)
{
    if (!format_of(path))
        return gs_error(error,
                        "%s: the name must end in .csv, .tsv, .txt, .npy or .png, or that and .gz.",
                        path);
    if (pixels.is_colour && format_of(path)->separator)
        return gs_error(error, "%s: a table cannot hold colour. Save as .png or .npy.", path);
    return gs_can_write(path, error);
}

bool gs_matrix_can_save(const char *path, GError **error)
{
    return gs_image_can_save(path, (struct gs_pixels){0}, error);
}

bool gs_can_write(const char *path, GError **error)
{
    g_autofree char *target = gs_write_target(path);
    struct stat status;
    if (stat(target, &status) == 0 && !S_ISREG(status.st_mode))
        return gs_error(error, "%s: this exists and is not a regular file.", path);
    if (access(target, W_OK) != 0 && errno != ENOENT)
        return cannot_write(path, errno, error);
    g_autofree char *folder = g_path_get_dirname(target);
    return access(folder, W_OK | X_OK) == 0 || cannot_write(path, errno, error);
}

// Takes the fewest of 15, 16 or 17 digits that read back as value.
static void append_real(GString *text, double value)
{
    static const char *const precisions[] = {"%.15g", "%.16g", "%.17g"};
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(precisions); i++)
        if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, precisions[i], value), NULL) ==
            value)
            break;
    g_string_append(text, digits);
    if (!digits[strspn(digits, "-0123456789")])
        g_string_append(text, ".0");
}

static void append_value(GString *bytes, const struct gs_matrix *matrix, size_t row, size_t column,
                         bool as_text)
{
    if (gs_store_shows_real(matrix, row, column) || (matrix->has_infinity && !as_text)) {
        double value = gs_matrix_real(matrix, row, column);
        if (as_text)
            append_real(bytes, value);
        else
            g_string_append_len(bytes, (const char *)&value, sizeof value);
    } else {
        int64_t value = gs_matrix_integer(matrix, row, column);
        if (as_text)
            g_string_append_printf(bytes, "%" PRId64, value);
        else
            g_string_append_len(bytes, (const char *)&value, sizeof value);
    }
}

static bool flush(GString *bytes, gzFile file)
{
    bool ok = gzfwrite(bytes->str, 1, bytes->len, file) == bytes->len;
    g_string_truncate(bytes, 0);
    return ok;
}

// Only floats hold infinity, and they do not hold every integer.
static bool fits_npy(const struct gs_matrix *matrix, const char *path, GError **error)
{
    for (size_t i = 0; matrix->has_infinity && i < matrix->count; i++) {
        int64_t value = gs_store_integer_at(matrix, i);
        if (value != INT64_MAX && (long double)(double)value != (long double)value)
            return gs_error(error,
                            "%s: no npy type holds both infinity and %" PRId64 ". Save as .csv.",
                            path, value);
    }
    return true;
}

// Appends what comes before the values, or all of a PNG. Fails if the format cannot hold them.
static bool begin_file(const struct gs_matrix *matrix, const char *path, GString *bytes,
                       GError **error)
{
    if (gs_image_is_png(path))
        return gs_png_encode(matrix, path, bytes, error);

    char separator = format_of(path)->separator;
    for (size_t i = 0; separator && matrix->saves_headings && i < matrix->columns; i++)
        g_string_append_printf(bytes, "%s%c", matrix->headings[i],
                               i + 1 < matrix->columns ? separator : '\n');
    if (separator)
        return true;
    gs_npy_header(matrix, bytes);
    return fits_npy(matrix, path, error);
}

static bool write_values(const struct gs_matrix *matrix, char separator, GString *bytes,
                         gzFile file)
{
    size_t height = matrix->rows / gs_pixels_planes(matrix->pixels);
    for (size_t y = 0; y < height; y++) {
        for (size_t column = 0; column < matrix->columns; column++) {
            for (size_t row = y; row < matrix->rows; row += height)
                append_value(bytes, matrix, row, column, separator);
            if (separator)
                g_string_append_c(bytes, column + 1 < matrix->columns ? separator : '\n');
        }
        if (!flush(bytes, file))
            return false;
    }
    return true;
}

// Returns 0 once the matrix is on the disk, or else an errno. Closes descriptor.
static int write_file(const struct gs_matrix *matrix, const char *path, GString *bytes,
                      int descriptor)
{
    gzFile file = gzdopen(descriptor, gs_has_extension(path, ".gz") ? "wb" : "wbT");
    if (!file) {
        close(descriptor);
        return ENOMEM;
    }
    errno = EIO; // in case zlib fails without setting it
    bool ok =
        flush(bytes, file) &&
        (gs_image_is_png(path) || write_values(matrix, format_of(path)->separator, bytes, file)) &&
        gzflush(file, Z_FINISH) == Z_OK && fsync(descriptor) == 0;
    int cause = ok ? 0 : errno;
    return gzclose(file) != Z_OK && ok ? errno : cause;
}

bool gs_matrix_save(const struct gs_matrix *matrix, const char *path, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    if (!gs_image_can_save(path, matrix->pixels, error) || !begin_file(matrix, path, bytes, error))
        return false;
    g_autofree char *target = gs_write_target(path);
    g_autofree char *draft = g_strconcat(target, ".XXXXXX", NULL);
    struct stat old;
    int mode = stat(target, &old) == 0 ? (int)(old.st_mode & 0777) : 0666;
    int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, mode);
    if (descriptor < 0)
        return cannot_write(path, errno, error);

    int cause = write_file(matrix, path, bytes, descriptor);
    if (!cause && rename(draft, target) != 0)
        cause = errno;
    if (cause)
        unlink(draft);
    return !cause || cannot_write(path, cause, error);
}
