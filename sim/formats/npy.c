// A .npy file is a signature, a version, the length of a header, that header (a Python dict of
// descr, fortran_order and shape), and the values.

#include "npy.h"

#include "binary.h"

#include <string.h>

#define SIGNATURE "\x93NUMPY"

enum { SIGNATURE_BYTES = sizeof SIGNATURE - 1, MAX_HEADER = 1 << 14, ALIGNMENT = 64 };

static bool read_exactly(struct byte_reader *source, void *bytes, size_t size, GError **error)
{
    size_t got = 0;
    return byte_reader_read(source, bytes, size, &got, error) &&
           (got == size || gs_error(error, "%s: the npy header is truncated.", source->path));
}

// header has room for MAX_HEADER bytes, all 0.
static bool read_header(struct byte_reader *source, char *header, GError **error)
{
    uint8_t start[SIGNATURE_BYTES + 2];
    if (!read_exactly(source, start, sizeof start, error))
        return false;
    if (memcmp(start, SIGNATURE, SIGNATURE_BYTES) != 0)
        return gs_error(error, "%s: this is not an npy file.", source->path);
    unsigned version = start[SIGNATURE_BYTES];
    if (version < 1 || version > 3)
        return gs_error(error, "%s: npy version %u is unknown.", source->path, version);
    uint32_t length = 0;
    if (!read_exactly(source, &length, version == 1 ? 2 : 4, error))
        return false;
    length = GUINT32_FROM_LE(length);
    if (length >= MAX_HEADER)
        return gs_error(error, "%s: the npy header is too long for a matrix.", source->path);
    return read_exactly(source, header, length, error);
}

// Returns the first group of pattern, matched against the key's value, or NULL.
static char *field(const char *header, const char *key, const char *pattern)
{
    g_autofree char *entry = g_strdup_printf("['\"]%s['\"]\\s*:\\s*%s", key, pattern);
    g_autoptr(GRegex) regex = g_regex_new(entry, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, header, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static bool parse_type(const struct gs_matrix *matrix, const char *header,
                       struct gs_packing *packing, GError **error)
{
    g_autofree char *type = field(header, "descr", "['\"]([<>|=](b1|[iu][1248]|f[248]))['\"]");
    if (!type)
        return gs_error(error,
                        "%s: the npy type is not a plain integer, float or bool of up to 64 bits.",
                        matrix->path);
    packing->is_big_endian = type[0] == '>' || (type[0] != '<' && G_BYTE_ORDER == G_BIG_ENDIAN);
    packing->kind = type[1];
    packing->bytes = type[2] - '0';
    return true;
}

static bool parse_shape(struct gs_matrix *matrix, const char *header, GError **error)
{
    // Python 2 put an L after a long.
    g_autofree char *shape = field(header, "shape", "\\(((\\s*\\d++L?\\s*,?){0,64}+)\\s*\\)");
    g_autofree char *order = field(header, "fortran_order", "(True|False)");
    if (!shape || !order)
        return gs_error(error, "%s: the npy header is damaged.", matrix->path);
    guint64 sizes[] = {1, 1, 1};
    size_t dimensions = 0;
    for (char *c = shape; (c = strpbrk(c, "0123456789")); dimensions++)
        sizes[MIN(dimensions, 2)] = g_ascii_strtoull(c, &c, 10);
    matrix->pixels.is_colour = dimensions == 3 && sizes[2] == 3;
    if (dimensions > 2 && !matrix->pixels.is_colour)
        return gs_error(error, "%s: the array has more than two dimensions.", matrix->path);
    matrix->is_interleaved = matrix->pixels.is_colour;
    matrix->rows = sizes[0] * sizes[2];
    matrix->file_columns = sizes[1];
    matrix->is_column_major =
        order[0] == 'T' && (matrix->pixels.is_colour || (sizes[0] > 1 && sizes[1] > 1));
    return gs_store_admits(matrix, (double)sizes[0] * (double)sizes[1] * (double)sizes[2], error);
}

// Also makes zlib reach a gzip stream's checksum.
static bool expect_end(struct byte_reader *source, GError **error)
{
    char byte = 0;
    size_t got = 0;
    return byte_reader_read(source, &byte, 1, &got, error) &&
           (!got || gs_error(error, "%s: more data follows the npy array.", source->path));
}

bool gs_read_npy(struct gs_matrix *matrix, GError **error)
{
    struct byte_reader source;
    struct gs_packing packing;
    char header[MAX_HEADER] = {0};
    bool ok =
        byte_reader_open(&source, matrix->path, error) && read_header(&source, header, error) &&
        parse_type(matrix, header, &packing, error) && parse_shape(matrix, header, error) &&
        gs_binary_read(matrix, &source, packing, matrix->rows * matrix->file_columns, error) &&
        expect_end(&source, error);
    byte_reader_close(&source);
    return ok;
}

void gs_npy_header(const struct gs_matrix *matrix, GString *bytes)
{
    // Version 1.0. Any sizes fit in twice the alignment, so the length is fixed.
    enum { LENGTH = 2 * ALIGNMENT - SIGNATURE_BYTES - 4 };
    g_string_append(bytes, SIGNATURE);
    g_string_append_len(bytes, (const char[]){1, 0, LENGTH, 0}, 4);
    g_autofree char *dict =
        g_strdup_printf("{'descr': '%c%c8', 'fortran_order': False, 'shape': (%zu, %zu%s), }",
                        G_BYTE_ORDER == G_BIG_ENDIAN ? '>' : '<',
                        gs_store_is_real(matrix) || matrix->has_infinity ? 'f' : 'i',
                        matrix->rows / gs_pixels_planes(matrix->pixels), matrix->columns,
                        matrix->pixels.is_colour ? ", 3" : "");
    g_string_append_printf(bytes, "%-*s\n", LENGTH - 1, dict);
}
