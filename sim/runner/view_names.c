// Names for the values of a signal in a block's view, taken from the RTL so that they cannot go
// stale. The comment "[*] names FILE FIRST" asks for them, for the signal on the next line.

#include "builder/files.h"
#include "runner/waves.h"

#define MARK "[*] names "

// GTKWave's flags for a decimal trace that a file translates.
#define AS_TRANSLATED "@2024\n"

// The constants of the first one's width from there on, until a value comes again.
static char *translations(const char *verilog, const char *first)
{
    g_autofree char *opening = g_strdup_printf("localparam logic (\\S+) %s +=", first);
    g_autoptr(GRegex) start = g_regex_new(opening, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;
    g_autoptr(GMatchInfo) match = NULL;
    int position;

    if (!g_regex_match(start, verilog, 0, &found))
        return NULL;
    g_match_info_fetch_pos(found, 0, &position, NULL);

    g_autofree char *range = g_match_info_fetch(found, 1);
    g_autofree char *pattern =
        g_strdup_printf("(?:logic \\Q%s\\E|\\G,) (\\w+) += (?:\\d+'d)?(\\d+)(?=[,;])", range);
    g_autoptr(GRegex) constant = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    GString *lines = g_string_new("\n");

    for (g_regex_match(constant, verilog + position, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *value = g_match_info_expand_references(match, "\n\\2 ", NULL);

        if (strstr(lines->str, value))
            break;
        g_string_append_printf(lines, "%s%s\n", value + 1, name);
    }
    return g_string_free(lines, FALSE);
}

bool view_line_asks_for_names(const char *line)
{
    return g_str_has_prefix(line, MARK);
}

bool view_add_names(GString *rows, const char *line, const char *folder, GError **error)
{
    g_auto(GStrv) words = g_strsplit(line + strlen(MARK), " ", 2);
    g_autofree char *data = data_path("");
    g_autofree char *verilog = file_read(data, words[0], error);
    g_autofree char *text = verilog ? translations(verilog, words[1]) : NULL;
    g_autofree char *name = g_strdup_printf("%s-%s.names", strrchr(words[0], '/') + 1, words[1]);

    if (!text)
        return verilog && gs_error(error, "%s has no constant %s", words[0], words[1]);
    g_string_append_printf(rows, AS_TRANSLATED "^1 %s/%s\n", folder, name);
    return file_write(folder, name, text, error);
}
