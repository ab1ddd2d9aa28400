#include "builder/template.h"

#include "builder/files.h"

static gboolean substitute(const GMatchInfo *match, GString *result, void *values)
{
    g_autofree char *key = g_match_info_fetch(match, 1);
    const char *value = g_hash_table_lookup(values, key);

    g_assert_nonnull(value);
    g_string_append(result, value);
    return FALSE;
}

char *template_fill(const char *name, GError **error, ...)
{
    g_autofree char *folder = data_path(strchr(name, '/') ? "" : "sim/templates");
    g_autofree char *text = file_read(folder, name, error);
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GRegex) key = g_regex_new("@([A-Z_]+)@", G_REGEX_RAW, 0, NULL);
    va_list pairs;

    va_start(pairs, error);
    for (char *next; (next = va_arg(pairs, char *));)
        g_hash_table_insert(values, next, va_arg(pairs, char *));
    va_end(pairs);
    return text ? g_regex_replace_eval(key, text, -1, 0, 0, substitute, values, error) : NULL;
}
