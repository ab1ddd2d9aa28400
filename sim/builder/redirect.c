#include "builder/redirect.h"

#include <glib.h>

static char *replace(const char *pattern, const char *text, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);

    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

// Verilator's own initial values follow the order of the variables, which tracing changes, and in
// later versions are the same for every word of a memory. So each is asked for by name instead:
//
//     vlSelf->words[i] = VL_RAND_RESET_I(8);
//     vlSelf->words[i] = goldstep::initial_I(typeid(*vlSelf).name(), "words", 8);
static gboolean name_initial_value(const GMatchInfo *call, GString *result, void *variable)
{
    const char *code = g_match_info_get_string(call);
    g_autofree char *original = g_match_info_fetch(call, 0);
    g_autofree char *size = g_match_info_fetch(call, 1);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;

    g_match_info_fetch_pos(call, 0, &start, NULL);
    while (start > 0 && !strchr(";{}", code[start - 1]))
        start--;
    if (g_regex_match_full(variable, code + start, (gssize)strcspn(code + start, ";"), 0, 0, &match,
                           NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_string_append_printf(result, "goldstep::initial_%s(typeid(*vlSelf).name(), \"%s\", ",
                               size, name);
    } else {
        g_string_append(result, original);
    }
    return FALSE;
}

char *redirect_calls(const char *code, bool is_cold)
{
    // A design's own $dumpvars would write over a file of the user's, and only in a replay.
    g_autofree char *no_dumps = replace("vlSymsp->_traceDumpOpen\\(\\);", code, ";");
    g_autofree char *memories = replace("\\bVL_READMEM_N\\(", no_dumps, "goldstep::read_memory(");
    g_autofree char *blocks = replace("\\b\\w+___eval_initial\\(&\\(vlSymsp->TOP\\)\\);", memories,
                                      "{ goldstep::InitialBlocks running; \\0 }");
    g_autoptr(GRegex) call =
        g_regex_new("\\bVL_(?:SCOPED_)?RAND_RESET_(?:ASSIGN_)?([IQW])\\(", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) variable = g_regex_new("vlSelf(?:->|Ref\\.)(\\w+)", G_REGEX_RAW, 0, NULL);

    if (!is_cold)
        return g_steal_pointer(&blocks);
    return g_regex_replace_eval(call, blocks, -1, 0, 0, name_initial_value, variable, NULL);
}
