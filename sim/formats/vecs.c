// In .fvecs, .ivecs and .bvecs, each row is its length as a little-endian int32, then that many
// float32, int32 or uint8 values.

#include "binary.h"

#include <sys/stat.h>

// A plain file's size tells at once how many values it holds.
static bool admits_file(const struct gs_matrix *matrix, struct byte_reader *source,
                        struct gs_packing packing, GError **error)
{
    struct stat status;
    size_t rows = 1;
    if (gzdirect(source->file) && stat(source->path, &status) == 0)
        rows = MAX(1, status.st_size / (sizeof(int32_t) + matrix->file_columns * packing.bytes));
    return gs_store_admits(matrix, (double)rows * (double)matrix->file_columns, error);
}

static bool read_rows(struct gs_matrix *matrix, struct byte_reader *source,
                      struct gs_packing packing, GError **error)
{
    for (size_t row = 0;; row++) {
        int32_t length = 0;
        size_t got = 0;
        if (!byte_reader_read(source, &length, sizeof length, &got, error))
            return false;
        if (!got)
            return true;
        if (got < sizeof length)
            return gs_error(error, "%s: the file is truncated in row %zu.", source->path, row);
        length = GINT32_FROM_LE(length);
        if (row == 0) {
            if (length <= 0)
                return gs_error(error, "%s: this is not a vecs file: its first row has length %d.",
                                source->path, length);
            matrix->file_columns = length;
            if (!admits_file(matrix, source, packing, error))
                return false;
        }
        if ((size_t)length != matrix->file_columns)
            return gs_error(error, "%s: row %zu has length %d, but row 0 has length %zu.",
                            source->path, row, length, matrix->file_columns);
        if (!gs_binary_read(matrix, source, packing, length, error))
            return false;
    }
}

bool gs_read_vecs(struct gs_matrix *matrix, char letter, GError **error)
{
    struct gs_packing packing = {.kind = letter, .bytes = 4};
    if (letter == 'b')
        packing = (struct gs_packing){.kind = 'u', .bytes = 1};
    struct byte_reader source;
    bool ok = byte_reader_open(&source, matrix->path, error) &&
              read_rows(matrix, &source, packing, error);
    byte_reader_close(&source);
    return ok;
}
