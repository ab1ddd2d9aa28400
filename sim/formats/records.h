// The header of a table of records: a row, or a comment, that names every field wanted.

#ifndef FORMATS_RECORDS_H
#define FORMATS_RECORDS_H

#include <goldstep/formats/fields.h>
#include <goldstep/formats/table.h>

// Starts zeroed, but for the fields, which may be NULL, and the table.
struct gs_records {
    const struct gs_field *fields;
    const struct gs_table *table;
    char **headings;     // NULL until a header has named every field
    bool *is_field;      // for each heading
    size_t width, reach; // of the header, and to its last field
    bool is_in_order;    // the fields come as they would with no header
};

void gs_records_clear(struct gs_records *records);

// Takes the cells as headings if they name every field.
void gs_records_offer(struct gs_records *records, char **cells);

// Whether the row is a record under such a header, which may be the comment above it. The row had
// `untrimmed` cells with its empty tail.
bool gs_records_start(struct gs_records *records, const char *comment, const struct gs_row *row,
                      size_t untrimmed);

// Whether a row's cells line up with the headings. It may stop after the last field, unless blanks
// separate its cells, where any of them could be the one left out.
static inline bool gs_records_fit(const struct gs_records *records, const struct gs_row *row,
                                  size_t untrimmed)
{
    size_t least = gs_table_separator(records->table) == ' ' ? records->width : records->reach;
    return records->headings && row->count <= records->width && untrimmed >= least;
}

#endif
