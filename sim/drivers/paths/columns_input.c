#include "columns_input.h"

#include <goldstep/formats/fields.h>

// A short name must be a whole word, as in "to_id" or "ToNode".
#define WORD(names) "(?<![A-Za-z])(?i:" names ")(?![a-z])"
static const struct gs_field fields[ROLES + 1] = {
    {"from|source", "(?i:from|source|src|origin|start)|" WORD("u|i|tail|node_?1")},
    {"to|target", "(?i:target|dest|dst)|" WORD("v|j|to|tonode|end|head|node_?2")},
    {"weight",
     "(?i:weight|cost|length|dist|time|duration|latency)|" WORD("w|wt|len|km|miles|value")},
};

static const char *const role_names[ROLES] = {"from", "to", "weight"};

static bool is_taken(const size_t column_of[ROLES], size_t column)
{
    return column_of[FROM] == column || column_of[TO] == column || column_of[WEIGHT] == column;
}

static bool find_columns(const struct gs_matrix *table, const char *path, size_t column_of[ROLES],
                         GError **error)
{
    size_t columns = gs_matrix_columns(table), spare = 0;
    const char *unclear = gs_fields_locate(fields, gs_matrix_headings(table), column_of);

    if (unclear)
        return gs_error(error,
                        "%s: the heading '%s' leaves it unclear which column is which. Head just "
                        "three of them from, to and weight.",
                        path, unclear);

    for (enum role role = 0; role < ROLES; role++) {
        if (column_of[role] != GS_NO_COLUMN)
            continue;
        if (columns != ROLES)
            return gs_error(error,
                            "%s: an edge is a row of from, to and weight, but this table has %zu "
                            "columns, and none is headed '%s'.",
                            path, columns, role_names[role]);
        while (is_taken(column_of, spare))
            spare++;
        column_of[role] = spare;
    }
    return true;
}

struct gs_matrix *paths_read_table(const char *path, size_t limit, size_t column_of[ROLES],
                                   GError **error)
{
    g_autoptr(gs_matrix) table = gs_matrix_read_fields(path, limit, fields, error);

    return table && find_columns(table, path, column_of, error) ? g_steal_pointer(&table) : NULL;
}
