// A matrix of numbers, read from or saved to a file. Rows and columns count from 0.

#ifndef GOLDSTEP_FORMATS_MATRIX_H
#define GOLDSTEP_FORMATS_MATRIX_H

#include <goldstep/formats/error.h>
#include <stdint.h>
#include <stdio.h>

enum { GS_MATRIX_MAX_VALUES = 1 << 30, GS_MATRIX_MAX_FILE_GIB = 32 };

typedef struct gs_matrix gs_matrix; // named, for g_autoptr

// Reads .npy, .fvecs, .ivecs, .bvecs, a grey .png or, under any other name, a text table; each may
// be gzipped. The result has at least one value, all finite. A 1-D array is one column. Returns
// NULL with *error set on failure. The caller must gs_matrix_free() it.
struct gs_matrix *gs_matrix_read(const char *path, GError **error);

// Likewise, but fails as soon as the file proves to hold more than `limit` values.
struct gs_matrix *gs_matrix_read_within(const char *path, size_t limit, GError **error);

// Likewise, but halves the memory of a matrix with fractions by keeping 24 significant bits.
struct gs_matrix *gs_matrix_read_compact(const char *path, GError **error);

// Return a copy of row-major values, to save or print. The caller must gs_matrix_free() it.
struct gs_matrix *gs_matrix_of_integers(size_t rows, size_t columns, const int64_t *values);
struct gs_matrix *gs_matrix_of_reals(size_t rows, size_t columns, const double *values);

// In a matrix of integers, has INT64_MAX stand for infinity: it is "inf" in text, null in JSON, and
// INFINITY as a real.
void gs_matrix_mark_infinity(struct gs_matrix *matrix);

// Copies a name for each column, which NULL ends, for gs_matrix_save() to write above a text table.
// A name must need no quotes.
void gs_matrix_set_headings(struct gs_matrix *matrix, const char *const *headings);

// Accepts NULL.
void gs_matrix_free(struct gs_matrix *matrix);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gs_matrix, gs_matrix_free)

size_t gs_matrix_rows(const struct gs_matrix *matrix);
size_t gs_matrix_columns(const struct gs_matrix *matrix);

// Returns the column's name in the file's header, owned by the matrix, or NULL.
const char *gs_matrix_heading(const struct gs_matrix *matrix, size_t column);

// Returns the row's name or number in the file's own index column, owned by the matrix, or NULL.
const char *gs_matrix_label(const struct gs_matrix *matrix, size_t row);

// Cuts a list (one row or one column) into rows of `columns` values. Any other matrix must have
// that many columns already. So columns = 1 asks for a list, whichever way it was written.
bool gs_matrix_reshape(struct gs_matrix *matrix, size_t columns, GError **error);

// Returns the bits of the narrowest signed integer that holds every value, or 0 if some value is
// not an exact 64-bit integer. Whole floats in a file count as integers.
unsigned gs_matrix_width(const struct gs_matrix *matrix);

// Fails, naming the place, unless every value is a signed integer of `width` bits.
bool gs_matrix_require_integers(const struct gs_matrix *matrix, unsigned width, GError **error);

// The integer forms need gs_matrix_width() > 0; the real forms serve any matrix.
int64_t gs_matrix_integer(const struct gs_matrix *matrix, size_t row, size_t column);
double gs_matrix_real(const struct gs_matrix *matrix, size_t row, size_t column);
void gs_matrix_row_integers(const struct gs_matrix *matrix, size_t row, int64_t *values);
void gs_matrix_row_reals(const struct gs_matrix *matrix, size_t row, double *values);

// Sets *error to the value's place in its file ("a.csv:7: column 3: ") and the message, and
// returns false.
bool gs_matrix_reject(const struct gs_matrix *matrix, size_t row, size_t column, GError **error,
                      const char *format, ...) G_GNUC_PRINTF(5, 6);

// Writes .csv, .tsv, .txt, .npy or .png, each optionally .gz, with every digit; it fails if the
// format cannot hold a value. On failure an existing file is untouched. gs_matrix_can_save() finds
// a bad name or folder before the work is done.
bool gs_matrix_save(const struct gs_matrix *matrix, const char *path, GError **error);
bool gs_matrix_can_save(const char *path, GError **error);

// Prints aligned columns, leaving out the middle of a matrix too large for a terminal.
void gs_matrix_print(const struct gs_matrix *matrix, FILE *stream);

#endif
