#include "synth/misreads.h"

#include "builder/files.h"
#include "builder/verilator.h"

#include <stdlib.h>

// Yosys takes u_part.count for a new wire of one bit, which nothing drives.
static bool refuse_dotted_names(const GPtrArray *warnings, GError **error)
{
    for (guint i = 0; i < warnings->len; i++) {
        g_auto(GStrv) pieces =
            g_regex_split_simple(": Identifier `\\\\(\\S+\\.\\S+)' is implicitly declared",
                                 warnings->pdata[i], G_REGEX_RAW, 0);

        if (pieces[1])
            return gs_error(error,
                            "%s: Yosys cannot follow the name '%s', and would build a different "
                            "circuit. Use a port, or a struct declared at module scope",
                            pieces[0], pieces[1]);
    }
    return true;
}

// The file's first lines, without comments. The caller must g_free() them.
static char *code_of(const char *path, unsigned long lines)
{
    g_autoptr(GRegex) comment =
        g_regex_new("//[^\\n]*|/\\*.*?\\*/", G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autofree char *text = NULL;

    if (!g_file_get_contents(path, &text, NULL, NULL))
        return g_strdup("");

    const char *end = text;
    for (; lines > 0 && *end; lines--)
        end += strcspn(end + 1, "\n") + 1;
    return g_regex_replace_literal(comment, text, end - text, 0, " ", 0, NULL);
}

// `pattern` has a %s for each of the names that follow.
static bool code_matches(const char *code, const char *pattern, ...) G_GNUC_PRINTF(2, 3);
static bool code_matches(const char *code, const char *pattern, ...)
{
    va_list names;

    va_start(names, pattern);
    g_autofree char *filled = g_strdup_vprintf(pattern, names);
    va_end(names);
    return g_regex_match_simple(filled, code, G_REGEX_RAW, 0);
}

// As `kind_t [3:0] name` or `kind_t other, name[4]`, where the code's last line has the name.
static bool ends_in_array(const char *code, const char *type, const char *name)
{
    return code_matches(code, "\\b%s\\s*\\[((?!\\b(in|out)put\\b)[^;])*[\\s,\\]]%s\\b.*\\z", type,
                        name) ||
           code_matches(code, "\\b%s\\b[^;=]*[\\s,]%s\\s*\\[.*\\z", type, name);
}

// As `typedef kind_t [3:0] type` or `typedef kind_t type[4]`.
static bool defines_array(const char *code, const char *type)
{
    return code_matches(code,
                        "\\btypedef\\s+(?!(logic|reg|bit|enum|struct|union)\\b)[\\w:]+\\s*"
                        "(\\[[^;]*\\]\\s*%s\\s*;|\\s%s\\s*\\[)",
                        type, type);
}

// What the pattern's group matches, or "". The caller must g_free() it.
static char *part_of(const char *text, const char *pattern)
{
    g_auto(GStrv) pieces = g_regex_split_simple(pattern, text, G_REGEX_RAW, 0);

    return g_strdup(pieces[0] && pieces[1] ? pieces[1] : "");
}

// Of an array of a named type, Yosys makes a memory if it understands it, and otherwise one wire
// as wide as a single element. `wire` is such a wire's RTLIL.
static bool refuse_lost_dimension(const workspace *space, const char *wire, const char *all_code,
                                  GError **error)
{
    g_autofree char *name = part_of(wire, "\\n *wire .*[\\\\.](\\w+)\\z");
    g_autofree char *type = part_of(wire, "\\\\wiretype \".*?(\\w+)\"");
    g_autofree char *src = part_of(wire, "\\\\src \"(.*)\"");
    g_autofree char *place = workspace_place(space, src);

    if (!*name || !*type || !place)
        return true;

    const char *colon = strrchr(place, ':');
    g_autofree char *path = g_strndup(place, (size_t)(colon - place));
    g_autofree char *code = code_of(path, strtoul(colon + 1, NULL, 10));
    return (!ends_in_array(code, type, name) && !defines_array(all_code, type)) ||
           gs_error(error,
                    "%s: '%s' is an array of a struct or a named type, which Yosys would build as "
                    "a single element. Make it an array of plain vectors",
                    place, name);
}

// Yosys takes the sign in ~8'(x) for a part of the size, and the result is x.
static bool refuse_signed_size(const char *path, GError **error)
{
    g_autoptr(GRegex) cast =
        g_regex_new("(?://[^\\n]*|/\\*.*?\\*/|\"[^\"\\n]*\")(*SKIP)(*FAIL)|"
                    "(?:[~!]|[-+*/%<>=?:,({\\[]\\s*\\K[-&|^]|[&|^]\\s*\\K-|[&|^]\\s+\\K[&|^])"
                    "\\s*(?:\\w+(?:::\\w+)?|\\([^()]*\\))'(?=\\()",
                    G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *text = NULL;
    unsigned line = 1;
    int start = 0;

    if (!g_file_get_contents(path, &text, NULL, NULL) || !g_regex_match(cast, text, 0, &match))
        return true;

    g_autofree char *found = g_match_info_fetch(match, 0);
    g_autofree char *real = verilator_real_paths(path);
    g_match_info_fetch_pos(match, 0, &start, NULL);
    for (int i = 0; i < start; i++)
        line += text[i] == '\n';
    return gs_error(
        error,
        "%s:%u: in %s(...), Yosys would apply the %c to the size, and build a different "
        "circuit. Put the cast in parentheses",
        real, line, found, *found);
}

bool refuse_misreads(const workspace *space, const GPtrArray *files, const GPtrArray *warnings,
                     GError **error)
{
    g_autofree char *wires = file_read(space->folder, "typed.il", error);
    g_autoptr(GRegex) wire = g_regex_new("(  attribute .*\\n)+  wire .*", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GPtrArray) codes = words_new();

    if (!wires)
        return false;
    for (guint i = 0; i < files->len; i++) {
        if (!refuse_signed_size(files->pdata[i], error))
            return false;
        g_ptr_array_add(codes, code_of(files->pdata[i], G_MAXULONG));
    }

    g_autofree char *all_code = words_join(codes, "\n");
    for (g_regex_match(wire, wires, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *text = g_match_info_fetch(match, 0);

        if (!refuse_lost_dimension(space, text, all_code, error))
            return false;
    }
    return refuse_dotted_names(warnings, error);
}
