#include "records.h"

#include "cell.h"

#include <string.h>

static bool is_plain(const struct gs_field *field, const char *heading)
{
    g_autofree char *whole = g_strdup_printf("^(?i:%s)$", field->plain);
    return g_regex_match_simple(whole, heading, G_REGEX_RAW, 0);
}

static bool heads(const struct gs_field *field, const char *const *headings, size_t column,
                  bool has_plain)
{
    return has_plain ? is_plain(field, headings[column])
                     : g_regex_match_simple(field->loose, headings[column], G_REGEX_RAW, 0);
}

const char *gs_fields_locate(const struct gs_field *fields, const char *const *headings,
                             size_t *columns)
{
    for (size_t field = 0; fields[field].plain; field++) {
        bool has_plain = false;
        for (size_t column = 0; headings[column]; column++)
            has_plain |= is_plain(&fields[field], headings[column]);

        columns[field] = GS_NO_COLUMN;
        for (size_t column = 0; headings[column]; column++) {
            if (!heads(&fields[field], headings, column, has_plain))
                continue;
            bool is_taken = columns[field] != GS_NO_COLUMN;
            for (size_t earlier = 0; earlier < field; earlier++)
                is_taken |= columns[earlier] == column;
            if (is_taken)
                return headings[column];
            columns[field] = column;
        }
    }
    return NULL;
}

void gs_records_clear(struct gs_records *records)
{
    g_strfreev(records->headings);
    g_free(records->is_field);
}

// Blanks cut a unit off from its heading, as in "weight (km)".
static GStrv without_units(char **cells)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (; *cells; cells++)
        if (!g_regex_match_simple("^[[(].*[])]$", *cells, G_REGEX_RAW, 0))
            g_strv_builder_add(builder, *cells);
    return g_strv_builder_end(builder);
}

void gs_records_offer(struct gs_records *records, char **cells)
{
    if (!records->fields)
        return;

    g_auto(GStrv) headings =
        gs_table_separator(records->table) == ' ' ? without_units(cells) : g_strdupv(cells);
    size_t count = 0, reach = 0, width = g_strv_length(headings);
    while (records->fields[count].plain)
        count++;
    g_autofree size_t *columns = g_new0(size_t, count);
    if (gs_fields_locate(records->fields, (const char *const *)headings, columns))
        return;

    bool is_in_order = true;
    g_autofree bool *is_field = g_new0(bool, width);
    for (size_t field = 0; field < count; field++) {
        if (columns[field] == GS_NO_COLUMN)
            return;
        is_field[columns[field]] = true;
        is_in_order &= columns[field] >= reach;
        reach = MAX(reach, columns[field] + 1);
    }
    gs_records_clear(records);
    records->headings = g_steal_pointer(&headings);
    records->is_field = g_steal_pointer(&is_field);
    records->width = width;
    records->reach = reach;
    records->is_in_order = is_in_order;
}

static bool is_record(const struct gs_records *records, const struct gs_row *row, size_t untrimmed)
{
    if (!gs_records_fit(records, row, untrimmed))
        return false;

    // A row of units has no number under any field.
    struct gs_number number;
    for (size_t column = 0; column < row->count; column++)
        if (records->is_field[column] && gs_cell_number(row->cells[column], &number))
            return true;
    return false;
}

bool gs_records_start(struct gs_records *records, const char *comment, const struct gs_row *row,
                      size_t untrimmed)
{
    if (records->headings || !comment || !records->fields)
        return is_record(records, row, untrimmed);

    // A comment may be prose, so it heads only a record straight below it.
    g_autofree char *text = g_strchomp(g_strdup(comment));
    g_auto(GStrv) names =
        g_regex_split_simple(strpbrk(text, ",;\t") ? " *[,;\t] *" : " +", text, 0, 0);
    gs_records_offer(records, names);
    if (is_record(records, row, untrimmed))
        return true;
    g_clear_pointer(&records->headings, g_strfreev);
    return false;
}
