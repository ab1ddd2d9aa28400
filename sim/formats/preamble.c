#include "preamble.h"

#include "cell.h"

#include <string.h>

struct census {
    size_t numbers, spoiled, names;
    size_t first_other; // the first cell that is neither empty nor a number
    bool has_word;
};

static struct census take_census(const struct gs_row *row)
{
    struct census census = {0};
    for (size_t i = row->count; i-- > 0;) {
        const char *cell = row->cells[i];
        struct gs_number number;
        if (!*cell)
            continue;
        if (gs_cell_number(cell, &number)) {
            census.numbers++;
            continue;
        }
        census.first_other = i;
        if (gs_cell_is_spoiled(cell)) {
            census.spoiled++;
        } else {
            census.names++;
            census.has_word |= gs_cell_has_word(cell);
        }
    }
    return census;
}

bool gs_cells_count_up(const char *const *cells, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char numeral[24];
        g_snprintf(numeral, sizeof numeral, "%zu", i);
        if (strcmp(cells[i], numeral) != 0)
            return false;
    }
    return true;
}

// Whether the row could be one value with a remark: "about 15", "maybe 1.5" or "1.5 volts", but not
// "Channel 1" or "Sampled at 44.1 kHz".
static bool is_remarked_value(const char *text)
{
    return g_regex_match_simple(
        "^(about|approx[a-z]*|around|circa|roughly|nearly|almost|maybe|over|under|above|below|"
        "minus|(less|more) than|at (least|most))\\W*\\d[\\d., ]*\\w*$|"
        "^\\S+ ([-+]\\d+|[-+]?\\d*[.,]\\d+)(e[-+]?\\d+)?$|"
        "^[-+]?\\d*[.,]?\\d+(e[-+]?\\d+)? \\S+$",
        text, G_REGEX_CASELESS, 0);
}

static void doubt(struct gs_preamble *preamble, const char *path, const struct gs_row *row,
                  const struct census *census)
{
    g_autofree char *text = g_strjoinv(" ", preamble->last);
    struct gs_doubt doubt = {.is_one_value = is_remarked_value(text)};
    if (census->numbers + census->spoiled && census->names)
        doubt.length = census->numbers + census->spoiled + census->names;
    if (!doubt.length && !doubt.is_one_value)
        return;

    g_autofree char *cell = gs_cell_quote(row->cells[census->first_other]);
    (void)gs_error(&doubt.error, "%s:%zu: column %zu: %s is not a number. " GS_TITLE_ADVICE, path,
                   row->line, census->first_other + 1, cell);
    preamble->doubts[preamble->doubt_count++] = doubt;
}

bool gs_preamble_take(struct gs_preamble *preamble, const char *path, const struct gs_row *row)
{
    bool starts_labelled = preamble->last && !*preamble->last[0] && *row->cells[0] &&
                           gs_preamble_has_index(preamble, row->count);
    if (starts_labelled || preamble->rows == GS_PREAMBLE_MAX_ROWS)
        return false;

    struct census census = take_census(row);
    if (census.numbers && gs_preamble_has_names(preamble, row->count, 0))
        return false;

    bool is_pandas_header =
        !*row->cells[0] && row->count > 1 && gs_cells_count_up(row->cells + 1, row->count - 1);
    if (census.numbers + census.spoiled && !is_pandas_header) {
        // A row that opens with a number may be data with a remark after it.
        struct gs_number number;
        if (!census.has_word || census.names < census.numbers ||
            gs_cell_number(row->cells[0], &number))
            return false;
    }

    g_strfreev(preamble->last);
    preamble->last = g_new0(char *, row->count + 1);
    for (size_t i = 0; i < row->count; i++)
        preamble->last[i] = g_utf8_make_valid(row->cells[i], -1);
    preamble->last_line = row->line;
    preamble->rows++;
    doubt(preamble, path, row, &census);
    return true;
}

bool gs_preamble_confirm(struct gs_preamble *preamble, size_t length, GError **error)
{
    for (size_t i = 0; i < preamble->doubt_count; i++) {
        struct gs_doubt *doubt = &preamble->doubts[i];
        if (!length || doubt->length == length || (doubt->is_one_value && length == 1)) {
            g_propagate_error(error, g_steal_pointer(&doubt->error));
            return false;
        }
    }
    return true;
}

bool gs_preamble_has_index(const struct gs_preamble *preamble, size_t cells)
{
    if (!preamble->last || cells < 2 || g_strv_length(preamble->last) != cells)
        return false;
    for (size_t i = 1; i < cells; i++)
        if (!*preamble->last[i])
            return false;
    static const char *const names[] = {"", "#", "id", "idx", "index", "Unnamed: 0"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(preamble->last[0], names[i]) == 0)
            return true;
    return false;
}

bool gs_preamble_has_names(const struct gs_preamble *preamble, size_t cells, size_t column)
{
    return preamble->last && cells >= 2 && g_strv_length(preamble->last) == cells &&
           g_regex_match_simple("^((body|object|planet)[ _]?)?name$|^(body|object|planet)$",
                                preamble->last[column], G_REGEX_CASELESS, 0);
}

void gs_preamble_clear(struct gs_preamble *preamble)
{
    for (size_t i = 0; i < preamble->doubt_count; i++)
        g_clear_error(&preamble->doubts[i].error);
    g_strfreev(preamble->last);
}
