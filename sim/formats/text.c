// A matrix from a text table.

#include "cell.h"
#include "preamble.h"
#include "records.h"
#include "store.h"

#include <math.h>
#include <string.h>

struct reader {
    struct gs_matrix *matrix;
    struct gs_table *table;
    struct gs_preamble preamble;
    struct gs_records records;
    bool has_records; // only their fields are read
    size_t rows, last_line;
    bool ends_in_total; // by the last row's label

    bool has_index;    // the header says that the first column is not data
    bool has_names;    // and that it may hold anything
    bool ends_named;   // likewise for the last column
    size_t counted;    // rows whose first cell is their number
    int64_t origin;    // the number of the first row, 0 or 1
    bool starts_0_1_2; // as a pandas header does

    struct {
        bool is_seen;
        bool is_decimal; // some value shows that it does not mark thousands
        size_t first;    // an index in the matrix
    } marks[GS_MARKS];
};

static size_t first_line(const struct gs_matrix *matrix)
{
    return g_array_index(matrix->line_runs, struct gs_line_run, 0).line;
}

static bool reject_empty(const struct reader *reader, const struct gs_row *row, size_t column,
                         GError **error)
{
    return gs_error(error, "%s:%zu: column %zu: the cell is empty.", reader->matrix->path,
                    row->line, column + 1);
}

static bool reject_cell(const struct reader *reader, const struct gs_row *row, size_t column,
                        const char *problem, GError **error)
{
    if (!*row->cells[column])
        return reject_empty(reader, row, column, error);
    g_autofree char *cell = gs_cell_quote(row->cells[column]);
    return gs_error(error, "%s:%zu: column %zu: %s %s", reader->matrix->path, row->line, column + 1,
                    cell, problem);
}

// Takes the layout of every row from the first, which had `untrimmed` cells with its empty tail.
static bool start_body(struct reader *reader, const struct gs_row *row, size_t untrimmed,
                       GError **error)
{
    struct gs_matrix *matrix = reader->matrix;
    size_t margin = 0;
    while (!*row->cells[margin])
        margin++;
    reader->has_names = !margin && gs_preamble_has_names(&reader->preamble, row->count, 0);
    reader->has_index =
        reader->has_names || (!margin && gs_preamble_has_index(&reader->preamble, row->count));
    reader->ends_named = row->count > margin + reader->has_index + 1 &&
                         gs_preamble_has_names(&reader->preamble, row->count, row->count - 1);
    matrix->skipped_columns = margin + reader->has_index;
    if (reader->has_index)
        matrix->labels = g_ptr_array_new_with_free_func(g_free);
    matrix->file_columns = row->count - matrix->skipped_columns - reader->ends_named;

    char **header = reader->preamble.last;
    size_t headings = header ? g_strv_length(header) : 0;
    // An empty column at either side is a margin, unless it has a heading.
    if (margin && headings == row->count && *header[margin - 1])
        return reject_empty(reader, row, margin - 1, error);
    if (headings > row->count && headings <= untrimmed)
        return reject_empty(reader, row, row->count, error);
    if (headings == row->count) {
        matrix->headings = g_strdupv(header + matrix->skipped_columns);
        g_clear_pointer(&matrix->headings[matrix->file_columns], g_free);
    }
    if (!matrix->headings && reader->records.headings && !reader->records.is_in_order)
        return gs_error(error,
                        "%s:%zu: the header names the columns in an order of its own, but has %zu "
                        "cells, and this row %zu. If it is a title, start it with #.",
                        matrix->path, row->line, reader->records.width, row->count);
    reader->starts_0_1_2 = !header && row->count >= 3 && gs_cells_count_up(row->cells, row->count);
    return gs_preamble_confirm(&reader->preamble, row->count - margin, error);
}

static bool start_records(struct reader *reader, GError **error)
{
    reader->matrix->headings = g_strdupv(reader->records.headings);
    reader->matrix->file_columns = reader->records.width;
    return gs_preamble_confirm(&reader->preamble, reader->records.width, error);
}

// Returns whether the first cell is a number.
static bool count_row(struct reader *reader, const struct gs_row *row)
{
    struct gs_number number;
    if (!gs_cell_number(row->cells[0], &number))
        return false;
    if (reader->rows == 0)
        reader->origin = number.is_integer && number.integer == 1;
    reader->counted +=
        number.is_integer && number.integer == reader->origin + (int64_t)reader->rows;
    return true;
}

static bool check_skipped_cells(struct reader *reader, const struct gs_row *row, GError **error)
{
    bool is_numbered =
        (reader->has_index || reader->counted == reader->rows) && count_row(reader, row);
    if (reader->has_index)
        return reader->has_names || !is_numbered || reader->counted > reader->rows ||
               reject_cell(reader, row, 0,
                           "is not this row's number, so the column may be data. Delete the "
                           "column, or give it another heading.",
                           error);
    const struct gs_matrix *matrix = reader->matrix;
    for (size_t i = 0; i < matrix->skipped_columns && i < row->count; i++)
        if (*row->cells[i])
            return gs_error(error, "%s:%zu: column %zu: the cell is empty, but not on line %zu.",
                            matrix->path, first_line(matrix), i + 1, row->line);
    return true;
}

// pandas heads a table of floats with 0, 1, 2, and writes every float with a point.
static bool check_second_row(const struct reader *reader, const struct gs_row *row, GError **error)
{
    for (size_t i = 0; i < row->count; i++)
        if (!strchr(row->cells[i], '.'))
            return true;
    return gs_error(error,
                    "%s:%zu: 0, 1, 2 above floats may be a header or data. Start the line with # "
                    "if it is a header; write 0.0 if it is data.",
                    reader->matrix->path, reader->last_line);
}

static bool check_length(const struct reader *reader, const struct gs_row *row, GError **error)
{
    const struct gs_matrix *matrix = reader->matrix;
    size_t expected = matrix->skipped_columns + matrix->file_columns + reader->ends_named;
    return row->count == expected ||
           gs_error(error, "%s:%zu: this row ends at column %zu, but line %zu ends at column %zu.",
                    matrix->path, row->line, row->count, first_line(matrix), expected);
}

// Returns false once the file has used both marks.
static bool note_mark(struct reader *reader, const struct gs_number *number)
{
    if (!reader->marks[number->mark].is_seen)
        reader->marks[number->mark].first = reader->matrix->count;
    reader->marks[number->mark].is_seen = true;
    // Where points mark thousands, spreadsheets separate cells by semicolons.
    reader->marks[number->mark].is_decimal |=
        !number->could_be_thousands ||
        (number->mark == GS_MARK_POINT && gs_table_separator(reader->table) != ';');
    return !reader->marks[GS_MARK_POINT].is_seen || !reader->marks[GS_MARK_COMMA].is_seen;
}

static inline bool read_cell(struct reader *reader, const struct gs_row *row, size_t column,
                             GError **error)
{
    struct gs_number number;
    if (!gs_cell_number(row->cells[column], &number))
        return reject_cell(reader, row, column,
                           reader->rows ? "is not a number." : "is not a number. " GS_TITLE_ADVICE,
                           error);
    if (number.mark && !note_mark(reader, &number))
        return reject_cell(reader, row, column,
                           "makes the file mix points and commas. Save it with decimal points and "
                           "no thousands separators.",
                           error);
    if (number.is_integer && !number.integer && *row->cells[column] == '-')
        return gs_store_minus_zero(reader->matrix, error);
    if (number.is_integer)
        return gs_store_integer(reader->matrix, number.integer, error);
    if (!isfinite(number.real))
        return reject_cell(reader, row, column, "is not a finite number.", error);
    return gs_store_real(reader->matrix, number.real, error);
}

static bool read_numbers(struct reader *reader, const struct gs_row *row, GError **error)
{
    struct gs_matrix *matrix = reader->matrix;
    if (reader->rows == 1 && reader->starts_0_1_2 && !check_second_row(reader, row, error))
        return false;
    if (!check_skipped_cells(reader, row, error))
        return false;
    for (size_t column = matrix->skipped_columns; column + reader->ends_named < row->count;
         column++)
        if (!read_cell(reader, row, column, error))
            return false;
    if (reader->has_index)
        g_ptr_array_add(matrix->labels, g_utf8_make_valid(row->cells[0], -1));
    return check_length(reader, row, error);
}

static bool read_record(struct reader *reader, const struct gs_row *row, size_t untrimmed,
                        GError **error)
{
    const struct gs_records *records = &reader->records;
    if (!gs_records_fit(records, row, untrimmed))
        return gs_error(error, "%s:%zu: this row ends at column %zu, but the header at column %zu.",
                        reader->matrix->path, row->line, row->count, records->width);
    for (size_t column = 0; column < records->width; column++)
        if (!(records->is_field[column] ? read_cell(reader, row, column, error)
                                        : gs_store_integer(reader->matrix, 0, error)))
            return false;
    return true;
}

static bool read_row(struct reader *reader, const struct gs_row *row, size_t untrimmed,
                     GError **error)
{
    if (reader->rows == 0 || row->line != reader->last_line + 1) {
        struct gs_line_run run = {reader->rows, row->line};
        g_array_append_val(reader->matrix->line_runs, run);
    }
    bool ok = reader->has_records ? read_record(reader, row, untrimmed, error)
                                  : read_numbers(reader, row, error);
    reader->ends_in_total = gs_cell_is_total(row->cells[0]);
    reader->rows++;
    reader->last_line = row->line;
    return ok;
}

// Returns whether the row is a title or a header, and so comes before the values.
static bool skip_row(struct reader *reader, const struct gs_row *row, size_t untrimmed)
{
    struct gs_preamble *preamble = &reader->preamble;
    bool is_headed = preamble->last && g_strv_length(preamble->last) == row->count;
    const char *comment = is_headed ? NULL : gs_table_comment(reader->table);

    if (gs_records_start(&reader->records, comment, row, untrimmed) ||
        !gs_preamble_take(preamble, reader->matrix->path, row)) {
        reader->has_records = gs_records_fit(&reader->records, row, untrimmed);
        return false;
    }
    gs_records_offer(&reader->records, preamble->last);
    return true;
}

// The doubts that only the whole file settles.
static bool finish(struct reader *reader, GError **error)
{
    const struct gs_matrix *matrix = reader->matrix;
    if (reader->rows == 0)
        return gs_preamble_confirm(&reader->preamble, 0, error);
    if (reader->ends_in_total)
        return gs_error(
            error,
            "%s:%zu: this row may hold totals. Delete it, or give it another label if it is data.",
            matrix->path, reader->last_line);
    for (size_t mark = GS_MARK_POINT; mark < GS_MARKS; mark++)
        if (reader->marks[mark].is_seen && !reader->marks[mark].is_decimal)
            return gs_reject_index(
                matrix, reader->marks[mark].first, error,
                "the mark may be for decimals or for thousands. Save the file with "
                "commas between cells, decimal points and no thousands separators.");
    // R leaves its column of row numbers out of the header.
    size_t headings = reader->preamble.last ? g_strv_length(reader->preamble.last) : 0;
    if (!reader->has_index && headings >= 2 && headings + 1 == matrix->file_columns &&
        reader->rows >= 3 && reader->counted == reader->rows)
        return gs_error(error,
                        "%s:%zu: the first column has no heading and counts the rows. Delete it "
                        "if it is not data; otherwise start this line with #.",
                        matrix->path, reader->preamble.last_line);
    return true;
}

static bool read_rows(struct reader *reader, GError **error)
{
    GError *failure = NULL;
    struct gs_row gap = {0}; // a line of just "", which is how pandas writes a gap in one column
    for (const struct gs_row *next; (next = gs_table_next(reader->table, &failure));) {
        struct gs_row row = *next;
        while (row.count && !*row.cells[row.count - 1])
            row.count--;
        if (!row.count && next->count == 1)
            gap = row;
        if (!row.count)
            continue;
        if (!reader->rows && skip_row(reader, &row, next->count))
            continue;
        if (!reader->rows && !(reader->has_records ? start_records(reader, error)
                                                   : start_body(reader, &row, next->count, error)))
            return false;
        if (next->count == 1 && gap.line > reader->preamble.last_line)
            return reject_empty(reader, &gap, 0, error);
        if (!read_row(reader, &row, next->count, error))
            return false;
    }
    if (!failure)
        return finish(reader, error);
    g_propagate_error(error, failure);
    return false;
}

bool gs_read_text(struct gs_matrix *matrix, GError **error)
{
    matrix->line_runs = g_array_new(false, false, sizeof(struct gs_line_run));
    struct reader reader = {.matrix = matrix, .table = gs_table_open(matrix->path, error)};
    reader.records = (struct gs_records){.fields = matrix->fields, .table = reader.table};
    bool ok = reader.table && read_rows(&reader, error);
    gs_table_close(reader.table);
    gs_preamble_clear(&reader.preamble);
    gs_records_clear(&reader.records);
    return ok;
}
