// For shrinking: the stimulus of a run that fails, a TOP_in a cycle, and that run as vectors.

#ifndef DRIVERS_STOCK_ROWS_H
#define DRIVERS_STOCK_ROWS_H

#include "drivers/stock/stock.h"

#include <goldstep/history.h>

// The stimulus that the request gives in place of a random one. `file` is NULL if it gives none.
struct rows {
    const struct gs_stimulus_file *file;
    const char *next, *end;
};

// The sim owns the file.
struct rows rows_given(struct gs_sim *sim);

// Copies the next row to `in`. At the end, leaves it at rest and returns false.
bool rows_next(struct rows *rows, struct gs_sim *sim, void *in);

// Whether the request asks for the stimulus of a failure.
bool rows_are_wanted(struct gs_sim *sim);

// Starts a stimulus file whose fields, those that a shrinker may clear, are these inputs. The
// caller appends its rows, and gives it to rows_save(), which frees it.
GByteArray *rows_begin(struct gs_sim *sim, const struct gs_signal *fields, size_t count,
                       struct gs_stream_timing timing);
void rows_save(GByteArray *file);

// rows_vectors.c. A row is a TOP_in, then a TOP_out of expected values, then one of the bits to
// compare.

struct vector_row {
    gs_word *in, *expected, *compared;
};

// Every cycle up to the last, if the request asks for vectors; or else NULL.
GArray *vector_rows_of(struct gs_sim *sim, int64_t last);

// Adds a copy of the last row that expects nothing, and returns it.
struct vector_row *vector_rows_repeat(struct gs_sim *sim, GArray *rows);

void vector_rows_write(struct gs_sim *sim, const GArray *rows);

#endif
