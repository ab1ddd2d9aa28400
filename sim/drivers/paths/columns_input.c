#include "columns_input.h"

#include <string.h>

#define UNKNOWN SIZE_MAX

// Patterns for a heading. A short name must be a whole word, as in "to_id" or "ToNode".
#define WORD(names) "(?<![A-Za-z])(?i:" names ")(?![a-z])"
static const struct {
    const char *name, *pattern;
} roles[ROLES] = {
    {"from", "(?i:from|source|src|origin|start)|" WORD("u|i|tail|node_?1")},
    {"to", "(?i:target|dest|dst)|" WORD("v|j|to|tonode|end|head|node_?2")},
    {"weight",
     "(?i:weight|cost|length|dist|time|duration|latency)|" WORD("w|wt|len|km|miles|value")},
};

static bool is_taken(const size_t column_of[ROLES], size_t column)
{
    return column_of[FROM] == column || column_of[TO] == column || column_of[WEIGHT] == column;
}

// Gives the column the role that its heading names, if any. Fails if that leaves a doubt.
static bool assign(size_t column_of[ROLES], size_t column, const char *heading)
{
    for (enum role role = 0; heading && role < ROLES; role++) {
        if (!g_regex_match_simple(roles[role].pattern, heading, 0, 0))
            continue;
        if (column_of[role] != UNKNOWN || is_taken(column_of, column))
            return false;
        column_of[role] = column;
    }
    return true;
}

// A comment may be prose, so it is a header only if it has a name for each column, and every role.
static bool follow_comment(const struct gs_matrix *table, size_t column_of[ROLES])
{
    const char *comment = gs_matrix_comment(table);

    if (!comment || gs_matrix_heading(table, 0))
        return false;

    g_autofree char *text = g_strchomp(g_strdup(comment));
    g_auto(GStrv) names = g_regex_split_simple(strpbrk(text, ",;\t") ? "[,;\t]" : " +", text, 0, 0);
    size_t found[ROLES] = {UNKNOWN, UNKNOWN, UNKNOWN};

    for (size_t column = 0; names[column]; column++)
        if (!assign(found, column, names[column]))
            return false;
    if (g_strv_length(names) != gs_matrix_columns(table) || is_taken(found, UNKNOWN))
        return false;
    memcpy(column_of, found, sizeof found);
    return true;
}

bool paths_find_columns(const struct gs_matrix *table, const char *path, size_t column_of[ROLES],
                        GError **error)
{
    size_t columns = gs_matrix_columns(table), spare = 0;

    if (follow_comment(table, column_of))
        return true;

    column_of[FROM] = column_of[TO] = column_of[WEIGHT] = UNKNOWN;
    for (size_t column = 0; column < columns; column++)
        if (!assign(column_of, column, gs_matrix_heading(table, column)))
            return gs_error(error,
                            "%s: the heading '%s' leaves it unclear which column is which. Head "
                            "just three of them from, to and weight.",
                            path, gs_matrix_heading(table, column));

    for (enum role role = 0; role < ROLES; role++) {
        if (column_of[role] != UNKNOWN)
            continue;
        if (columns != ROLES)
            return gs_error(error,
                            "%s: an edge is a row of from, to and weight, but this table has %zu "
                            "columns, and none is headed '%s'.",
                            path, columns, roles[role].name);
        while (is_taken(column_of, spare))
            spare++;
        column_of[role] = spare;
    }
    return true;
}
