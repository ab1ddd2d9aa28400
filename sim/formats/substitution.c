#include <goldstep/formats/substitution.h>

#include "cell.h"
#include "preamble.h"

#include <string.h>

struct reader {
    struct gs_substitution *matrix;
    const char *path;
    size_t header_line;
    size_t row_lines[GS_SUBSTITUTION_MAX_LETTERS];
};

static bool is_letter(const char *cell)
{
    return g_ascii_isgraph(cell[0]) && !g_ascii_isdigit(cell[0]) && !cell[1];
}

static bool is_header(const struct gs_row *row)
{
    for (size_t i = 0; i < row->count; i++)
        if (!is_letter(row->cells[i]))
            return false;
    return true;
}

static bool read_header(struct reader *reader, const struct gs_row *row, GError **error)
{
    char *letters = reader->matrix->letters;

    if (row->count > GS_SUBSTITUTION_MAX_LETTERS)
        return gs_error(error, "%s:%zu: %zu letters are past the limit of %d.", reader->path,
                        row->line, row->count, GS_SUBSTITUTION_MAX_LETTERS);
    for (size_t i = 0; i < row->count; i++) {
        char letter = g_ascii_toupper(*row->cells[i]);

        if (strchr(letters, letter))
            return gs_error(error, "%s:%zu: '%c' heads two columns.", reader->path, row->line,
                            letter);
        letters[i] = letter;
    }
    reader->header_line = row->line;
    return true;
}

static bool read_scores(struct reader *reader, const struct gs_row *row, int16_t *scores,
                        GError **error)
{
    const char *letters = reader->matrix->letters;

    if (row->count - 1 != strlen(letters))
        return gs_error(error, "%s:%zu: the row has %zu scores, but line %zu has %zu letters.",
                        reader->path, row->line, row->count - 1, reader->header_line,
                        strlen(letters));
    for (size_t i = 0; letters[i]; i++) {
        struct gs_number number;

        if (!gs_cell_number(row->cells[i + 1], &number) || !number.is_integer ||
            number.could_be_thousands || number.integer != (int16_t)number.integer) {
            g_autofree char *cell = gs_cell_quote(row->cells[i + 1]);

            return gs_error(error, "%s:%zu: under '%c': %s is not a whole number from %d to %d.",
                            reader->path, row->line, letters[i], cell, INT16_MIN, INT16_MAX);
        }
        scores[i] = (int16_t)number.integer;
    }
    return true;
}

static bool read_row(struct reader *reader, const struct gs_row *row, GError **error)
{
    const char *letters = reader->matrix->letters;
    const char *label = row->cells[0];
    const char *letter = is_letter(label) ? strchr(letters, g_ascii_toupper(*label)) : NULL;

    if (!letter) {
        g_autofree char *cell = gs_cell_quote(label);

        return gs_error(error, "%s:%zu: the row starts with %s, not with a letter from line %zu.",
                        reader->path, row->line, cell, reader->header_line);
    }

    size_t index = letter - letters;
    if (reader->row_lines[index])
        return gs_error(error, "%s:%zu: '%c' has a row already, on line %zu.", reader->path,
                        row->line, *letter, reader->row_lines[index]);
    reader->row_lines[index] = row->line;
    return read_scores(reader, row, reader->matrix->scores[index], error);
}

static struct gs_row without_margins(struct gs_row row)
{
    while (row.count && !*row.cells[row.count - 1])
        row.count--;
    for (; row.count && !*row.cells[0]; row.count--)
        row.cells++;
    return row;
}

// What stands above the header is a title.
static bool read_rows(struct reader *reader, struct gs_table *table, GError **error)
{
    GError *failure = NULL;
    size_t titles = 0;

    for (const struct gs_row *next;
         titles <= GS_PREAMBLE_MAX_ROWS && (next = gs_table_next(table, &failure));) {
        struct gs_row row = without_margins(*next);

        if (!row.count)
            continue;
        if (!reader->header_line && !is_header(&row))
            titles++;
        else if (!(reader->header_line ? read_row : read_header)(reader, &row, error))
            return false;
    }
    if (failure)
        g_propagate_error(error, failure);
    return !failure;
}

bool gs_substitution_read(struct gs_substitution *matrix, const char *path, GError **error)
{
    struct reader reader = {.matrix = matrix, .path = path};
    struct gs_table *table = gs_table_open(path, error);

    *matrix = (struct gs_substitution){0};
    bool ok = table && read_rows(&reader, table, error);
    gs_table_close(table);
    if (ok && !reader.header_line)
        return gs_error(error, "%s: no line names the columns by letters alone, as in 'A C G T'.",
                        path);
    for (size_t i = 0; ok && matrix->letters[i]; i++)
        if (!reader.row_lines[i])
            return gs_error(error, "%s:%zu: '%c' has a column, but no row.", path,
                            reader.header_line, matrix->letters[i]);
    return ok;
}
