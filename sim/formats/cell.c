#include "cell.h"

#include <goldstep/formats/integer.h>

#include <glib.h>
#include <string.h>

enum { MAX_QUOTED = 40 };

static inline bool parse_integer(const char *cell, struct gs_number *number)
{
    uint64_t word = 0;
    number->is_integer = gs_integer_parse(cell, 64, false, &word) == GS_INTEGER_OK &&
                         (*cell == '-' || word <= INT64_MAX);
    number->integer = (int64_t)word;
    return number->is_integer;
}

static bool parse_real(const char *cell, struct gs_number *number)
{
    char *rest = NULL;
    number->real = g_ascii_strtod(cell, &rest);
    return rest != cell && !*rest;
}

static bool could_be_thousands(const char *cell, const char *mark)
{
    cell += *cell == '-' || *cell == '+';
    return *cell != '0' && mark > cell && mark - cell <= 3 && strlen(mark + 1) == 3;
}

bool gs_cell_number(const char *cell, struct gs_number *number)
{
    const char *mark = cell;
    while (*mark && *mark != '.' && *mark != ',')
        mark++;
    number->mark = *mark == '.' ? GS_MARK_POINT : *mark == ',' ? GS_MARK_COMMA : GS_MARK_NONE;
    number->could_be_thousands = *mark && could_be_thousands(cell, mark);
    if (*mark != ',')
        return parse_integer(cell, number) || parse_real(cell, number);
    g_autofree char *pointed = g_strdup(cell);
    pointed[mark - cell] = '.';
    return parse_integer(pointed, number) || parse_real(pointed, number);
}

bool gs_cell_has_word(const char *cell)
{
    unsigned letters = 0;
    for (; *cell && letters < 3; cell++)
        letters = g_ascii_isalpha(*cell) ? letters + 1 : 0;
    return letters == 3;
}

static bool is_among(const char *cell, const char *const *words)
{
    while (*words && g_ascii_strcasecmp(cell, *words) != 0)
        words++;
    return *words;
}

bool gs_cell_is_total(const char *cell)
{
    static const char *const labels[] = {"Total", "Total:", "Totals", "Grand Total", "Sum", NULL};
    return g_ascii_isalpha(*cell) && is_among(cell, labels);
}

bool gs_cell_is_spoiled(const char *cell)
{
    static const char *const missing[] = {"NA", "N/A", "null", "None", "-", "?", NULL};
    if (is_among(cell, missing))
        return true;
    // A failed formula. Other lines that start so are comments, and never get here.
    if (cell[0] == '#' && g_ascii_isupper(cell[1]))
        return true;
    if (!strpbrk(cell, "0123456789"))
        return g_unichar_isdigit(g_utf8_get_char_validated(cell, -1));
    if (!cell[strspn(cell, "0123456789.Ol")])
        return true;
    const char *blank = strchr(cell, ' ');
    bool is_phrase = blank && gs_cell_has_word(blank);
    return !is_phrase && !g_unichar_isalpha(g_utf8_get_char_validated(cell, -1));
}

char *gs_cell_quote(const char *cell)
{
    size_t length = strnlen(cell, MAX_QUOTED);
    g_autofree char *text = g_utf8_make_valid(cell, (gssize)length);
    for (char *c = text; *c; c++)
        if (g_ascii_iscntrl(*c))
            *c = ' ';
    return g_strdup_printf("'%s%s'", text, cell[length] ? "..." : "");
}
