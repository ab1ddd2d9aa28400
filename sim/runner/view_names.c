// Names for the values of a signal in a block's view, taken from the RTL so that they cannot go stale.
// The comment "[*] names FILE FIRST" asks for them, for the signal on the next line.

#include "builder/files.h"
#include "runner/waves.h"

#define MARK "[*] names "

// GTKWave's flags for a decimal trace that a file translates.
#define AS_TRANSLATED "@2024\n"

// The constants from the first on, as far as a blank line or a value that comes again.
static char *translations(const char *verilog, const char *first)
{
    g_autofree char *opening = g_strdup_printf(" %s = ", first);
    const char *start = strstr(verilog, opening);
    g_autofree char *run = start ? g_strndup(start, (size_t)(strstr(start, "\n\n") - start)) : NULL;
    g_autoptr(GRegex) constant = g_regex_new("(\\w+) = (\\d+)[,;]", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *lines = g_string_new("\n");

    for (g_regex_match(constant, run ? run : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *value = g_match_info_expand_references(match, "\n\\2 ", NULL);

        if (strstr(lines->str, value))
            break;
        g_string_append_printf(lines, "%s%s\n", value + 1, name);
    }
    return g_string_free(lines, !run);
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
    g_autofree char *name = g_strconcat(words[1], ".names", NULL);

    if (!text)
        return verilog && gs_error(error, "%s has no constant %s", words[0], words[1]);
    g_string_append_printf(rows, AS_TRANSLATED "^1 %s/%s\n", folder, name);
    return file_write(folder, name, text, error);
}
