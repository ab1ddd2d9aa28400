#include <goldstep/formats/table.h>

#include "byte_reader.h"
#include "dialect.h"

#include <csv.h>
#include <string.h>

enum { CHUNK = 1 << 17 };

// Cells are cut in place, in the buffer that the file is read into.
struct gs_table {
    struct byte_reader source;
    char *buffer;
    size_t buffer_size;
    char *next, *end; // the unread text; *end is 0
    bool is_drained;
    char separator; // 0 until a line has shown one

    struct gs_row row;
    char *comment; // NULL, or the last since the row before
    const char **cells;
    size_t cells_size;

    struct csv_parser csv; // for lines with quotes
    char *unquoted;        // where it puts the next cell
};

// Appends more of the file to the unread text.
static bool refill(struct gs_table *table, GError **error)
{
    size_t kept = table->end - table->next;
    size_t wanted = MAX(kept, CHUNK);
    memmove(table->buffer, table->next, kept);
    if (kept + wanted >= table->buffer_size) {
        table->buffer_size = kept + wanted + 1;
        table->buffer = g_realloc(table->buffer, table->buffer_size);
    }
    table->next = table->buffer;
    table->end = table->buffer + kept;
    *table->end = 0;

    size_t got = 0;
    bool ok = byte_reader_read(&table->source, table->end, wanted, &got, error);
    if (ok && memchr(table->end, 0, got))
        ok = gs_error(error, "%s: this is UTF-16 or binary data. Save the table as UTF-8 CSV.",
                      table->source.path);
    table->end += ok ? got : 0;
    *table->end = 0;
    table->is_drained = got < wanted;
    return ok;
}

// Returns the next line without its ending, or NULL at the end or with *error set.
static char *read_line(struct gs_table *table, bool *has_quotes, GError **error)
{
    for (;;) {
        char *line = table->next;
        char *stop = line + strcspn(line, "\r\n\"");
        *has_quotes = *stop == '"';
        if (*has_quotes)
            stop += strcspn(stop, "\r\n");
        if (stop - line > GS_TABLE_MAX_LINE) {
            (void)gs_error(error, "%s:%zu: the line is longer than the limit of %d MiB.",
                           table->source.path, table->row.line + 1, GS_TABLE_MAX_LINE >> 20);
            return NULL;
        }
        // The byte after the ending must be here too, to tell CR from CRLF.
        if (table->end - stop >= 2 || table->is_drained) {
            if (line == table->end)
                return NULL;
            table->next = stop + (*stop != 0) + (stop[0] == '\r' && stop[1] == '\n');
            table->row.line++;
            *stop = 0;
            return line;
        }
        if (!refill(table, error))
            return NULL;
        if (!table->separator)
            table->separator = gs_dialect_separator(table->next);
    }
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline void add_cell(struct gs_table *table, char *start, char *stop)
{
    while (start < stop && is_blank(*start))
        start++;
    while (start < stop && is_blank(stop[-1]))
        stop--;
    *stop = 0;
    if (table->row.count == table->cells_size) {
        table->cells_size = MAX(64, 2 * table->cells_size);
        table->cells = g_renew(const char *, table->cells, table->cells_size);
        table->row.cells = table->cells;
    }
    table->cells[table->row.count++] = start;
}

static void split_at(struct gs_table *table, char *c, char separator)
{
    for (bool more = true; more; c++) {
        char *start = c;
        while (*c && *c != separator)
            c++;
        more = *c != 0;
        add_cell(table, start, c);
    }
}

static void split_at_blanks(struct gs_table *table, char *c)
{
    for (bool more = true; more; c++) {
        char *start = c;
        while (*c && !is_blank(*c))
            c++;
        more = *c != 0;
        if (c > start)
            add_cell(table, start, c);
    }
}

// A cell is no longer than its quoted form, so it overwrites only text that libcsv has read.
static void add_unquoted_cell(void *text, size_t length, void *context)
{
    struct gs_table *table = context;
    if (!text && csv_get_delim(&table->csv) == ' ')
        return;
    if (text)
        memcpy(table->unquoted, text, length);
    add_cell(table, table->unquoted, table->unquoted + length);
    table->unquoted += length + 1;
}

static bool split_quoted(struct gs_table *table, char *line, char separator, GError **error)
{
    if (separator == ' ')
        g_strdelimit(line, "\t", ' ');
    table->unquoted = line;
    csv_set_delim(&table->csv, separator);
    // Lenient about a quote inside a cell, as in a title, but not about one left open.
    csv_set_opts(&table->csv, CSV_EMPTY_IS_NULL);
    csv_parse(&table->csv, line, strlen(line), add_unquoted_cell, NULL, table);
    csv_set_opts(&table->csv, CSV_EMPTY_IS_NULL | CSV_STRICT | CSV_STRICT_FINI);
    if (csv_error(&table->csv) || csv_fini(&table->csv, add_unquoted_cell, NULL, table))
        return gs_error(error, "%s:%zu: a quoted cell does not end on this line.",
                        table->source.path, table->row.line);
    return true;
}

// Excel may name the separator in a first line, "sep=;".
static void choose_separator(struct gs_table *table)
{
    char *text = table->next;
    if (g_ascii_strncasecmp(text, "sep=", 4) == 0 && strcspn(text, "\r\n") == 5) {
        table->separator = text[4];
        table->next += 5;
    } else {
        table->separator = gs_dialect_separator(text);
    }
}

struct gs_table *gs_table_open(const char *path, GError **error)
{
    struct gs_table *table = g_new0(struct gs_table, 1);
    table->next = table->end = table->buffer = g_malloc(1);
    csv_init(&table->csv, 0);
    csv_set_blk_size(&table->csv, CHUNK);
    if (!byte_reader_open(&table->source, path, error) || !refill(table, error)) {
        gs_table_close(table);
        return NULL;
    }
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (g_str_has_prefix(table->next, byte_order_mark))
        table->next += strlen(byte_order_mark);
    choose_separator(table);
    return table;
}

void gs_table_close(struct gs_table *table)
{
    if (!table)
        return;
    byte_reader_close(&table->source);
    csv_free(&table->csv);
    g_free(table->comment);
    g_free(table->cells);
    g_free(table->buffer);
    g_free(table);
}

char gs_table_separator(const struct gs_table *table)
{
    return table->separator ? table->separator : ' ';
}

const char *gs_table_comment(const struct gs_table *table)
{
    return table->comment;
}

const struct gs_row *gs_table_next(struct gs_table *table, GError **error)
{
    bool has_quotes = false;
    g_clear_pointer(&table->comment, g_free);
    for (char *line; (line = read_line(table, &has_quotes, error));) {
        char separator = gs_table_separator(table);
        const char *start = line;
        while (is_blank(*start))
            start++;
        bool is_empty = !*start && !(separator == '\t' && strchr(line, '\t'));
        if (is_empty)
            continue;
        if (gs_dialect_is_comment(start)) {
            g_free(table->comment);
            table->comment = g_utf8_make_valid(start + strspn(start, "#/% \t"), -1);
            continue;
        }

        table->row.count = 0;
        if (has_quotes)
            return split_quoted(table, line, separator, error) ? &table->row : NULL;
        if (separator == ' ')
            split_at_blanks(table, line);
        else
            split_at(table, line, separator);
        return &table->row;
    }
    return NULL;
}
