#include "builder/shortcuts.h"

// The wrapper's names for the inputs, or for the clocks alone, as "p0|p3".
static char *port_pattern(const design *it, bool only_clocks)
{
    g_autoptr(GPtrArray) names = words_new();

    words_add(names, "none", NULL);
    for (unsigned i = 0; i < it->ports->len; i++)
        if (only_clocks ? design_clock_index(it, i) >= 0
                        : design_port(it, i)->direction == GS_INPUT)
            words_addf(names, "p%u", i);
    return words_join(names, "|");
}

static bool input_logic_reads(const char *code, const GRegex *ports)
{
    g_autoptr(GRegex) start =
        g_regex_new("^\\w.*_ico[_(].*\\{$", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) function = NULL;

    for (g_regex_match(start, code, 0, &function); g_match_info_matches(function);
         g_match_info_next(function, NULL)) {
        int body = 0;

        g_match_info_fetch_pos(function, 0, NULL, &body);

        const char *end = strstr(code + body, "\n}\n");
        if (g_regex_match_full(ports, code + body, end ? end - code - body : -1, 0, 0, NULL, NULL))
            return true;
    }
    return false;
}

static void replace_in_all(GPtrArray *texts, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);

    for (guint i = 0; i < texts->len; i++) {
        g_autofree char *old = texts->pdata[i];
        texts->pdata[i] = g_regex_replace(regex, old, -1, 0, replacement, 0, NULL);
    }
}

// The logic that hangs on the inputs runs at every evaluation, when its loop's count is 0. At an
// edge only clocks have changed, so unless it reads one, it would find the same values again.
static void skip_input_logic_at_edges(const design *it, GPtrArray *texts)
{
    g_autofree char *clocks = port_pattern(it, true);
    g_autofree char *pattern = g_strdup_printf("[>.](%s)\\b", clocks);
    g_autoptr(GRegex) clock = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);

    for (guint i = 0; i < texts->len; i++)
        if (input_logic_reads(texts->pdata[i], clock))
            return;
    replace_in_all(texts, "(vlSelf->__VicoIterCount = )0U;", "\\1goldstep::is_at_edge;");
}

// Each region is repeated until nothing triggers. If only inputs can trigger, once is enough: there
// is no derived clock or reset, and no loop of logic to settle. This drops the second line of
//
//     if (vlSelf->__VnbaTriggered.any()) {
//         __VnbaContinue = 1U;
static void run_regions_once(const design *it, GPtrArray *texts)
{
    g_autofree char *inputs = port_pattern(it, false);
    g_autofree char *pattern =
        g_strdup_printf("__Vtrig(?!rprev__TOP__(%s)\\b)|__Vdpi_export_trigger|VlEvent", inputs);
    g_autoptr(GRegex) other_trigger = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);

    for (guint i = 0; i < texts->len; i++)
        if (g_regex_match(other_trigger, texts->pdata[i], 0, NULL))
            return;
    replace_in_all(texts,
                   "(Triggered\\.any\\(\\)\\) \\{\\s+)(vlSelf->)?__V(ico|act|nba)Continue = 1U;",
                   "\\1");
}

void shortcuts_take(const design *it, GPtrArray *texts)
{
    skip_input_logic_at_edges(it, texts);
    run_regions_once(it, texts);
}
