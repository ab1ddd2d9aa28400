#include "dialect.h"

#include <glib.h>
#include <string.h>

// Strongest first: "1,5; 2,5" has two cells, and so has "1, 2".
static const char separators[] = ";\t, ";
enum { SEMICOLON = 1, TAB = 2, COMMA = 4, BLANK = 8 };

enum { VOTERS = 64 };

static unsigned separator_bit(char c)
{
    const char *found = strchr(separators, c);
    return found ? 1U << (found - separators) : 0;
}

// Returns the index of the separator that this line suggests, or -1.
static int suggestion(const char *line, const char *end)
{
    unsigned between = 0, anywhere = 0, gap = 0;
    bool quoted = false, after_cell = false;
    for (const char *c = line; c < end; c++) {
        quoted ^= *c == '"';
        unsigned bit = quoted ? 0 : separator_bit(*c);
        gap |= bit;
        anywhere |= bit;
        if (bit)
            continue;
        // A tab beside a comma is padding.
        if (after_cell)
            between |= gap & COMMA ? gap & ~TAB : gap;
        after_cell = true;
        gap = 0;
    }
    return g_bit_nth_lsf(between ? between : anywhere & ~BLANK, -1);
}

// The first lines vote. Titles come first and start with a word, so such lines count for less.
char gs_dialect_separator(const char *text)
{
    if (!strpbrk(text, separators))
        return 0;
    unsigned votes[sizeof separators - 1] = {0};
    unsigned voters = 0;
    int winner = -1;
    for (const char *line = text; *line && voters < VOTERS;) {
        const char *end = line + strcspn(line, "\r\n");
        const char *start = line + strspn(line, " \t");
        int choice = gs_dialect_is_comment(start) ? -1 : suggestion(line, end);
        if (choice >= 0) {
            bool is_word = g_ascii_isalpha(start[*start == '"']);
            votes[choice] += ++voters + (is_word ? 0 : VOTERS);
            if (winner < 0 || votes[choice] >= votes[winner])
                winner = choice;
        }
        line = end + strspn(end, "\r\n");
    }
    return winner < 0 ? 0 : separators[winner];
}

// A spreadsheet starts real rows with '#': a failed formula, or the heading of row numbers.
static bool is_spreadsheet_cell(const char *line)
{
    static const char *const failures[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",  "#NAME?",
                                           "#NUM!", "#NULL!",  "#SPILL!", "#CALC!", "#ERROR!"};
    for (size_t i = 0; i < G_N_ELEMENTS(failures); i++)
        if (strncmp(line, failures[i], strlen(failures[i])) == 0)
            return true;
    return (line[1] == ',' || line[1] == ';') && g_ascii_isalpha(line[2]);
}

bool gs_dialect_is_comment(const char *line)
{
    // A spreadsheet quotes a comment that holds a separator.
    line += *line == '"';
    if (*line == '#')
        return !is_spreadsheet_cell(line);
    return *line == '%' || (line[0] == '/' && line[1] == '/');
}
