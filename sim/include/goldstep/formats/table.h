// Reads a text table one row at a time, in constant memory: cells separated by commas,
// semicolons, tabs or blanks, plain or gzipped, as editors and spreadsheets save them.

#ifndef GOLDSTEP_FORMATS_TABLE_H
#define GOLDSTEP_FORMATS_TABLE_H

#include <goldstep/formats/error.h>
#include <stddef.h>

enum { GS_TABLE_MAX_LINE = 16 << 20 }; // bytes

struct gs_table;

// Owned by the table, and valid until its next call.
struct gs_row {
    const char *const *cells; // unquoted, without padding; "" where empty
    size_t count;
    size_t line; // from 1
};

// Returns NULL with *error set if path cannot be read. The caller must gs_table_close() it.
struct gs_table *gs_table_open(const char *path, GError **error);

// Accepts NULL.
void gs_table_close(struct gs_table *table);

// Returns the next row, or NULL at the end or with *error set. Skips empty lines and comments,
// but not a row of bare separators, whose cells are all "".
const struct gs_row *gs_table_next(struct gs_table *table, GError **error);

// Returns the last comment between that row and the one before, without its mark, or NULL.
const char *gs_table_comment(const struct gs_table *table);

// Returns what separates the cells of the last row; ' ' stands for any run of blanks.
char gs_table_separator(const struct gs_table *table);

#endif
