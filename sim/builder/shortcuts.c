#include "builder/shortcuts.h"

#include <goldstep/signal.h>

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

static gboolean unmask_factor(const GMatchInfo *product, GString *result, void *unused)
{
    g_autofree char *width = g_match_info_fetch_named(product, "width");
    g_autofree char *mask = g_match_info_fetch_named(product, "mask");
    bool is_whole =
        g_ascii_strtoull(mask, NULL, 16) == gs_mask((unsigned)g_ascii_strtoull(width, NULL, 10));
    g_autofree char *code =
        g_match_info_expand_references(product, is_whole ? "\\g<head>" : "\\0", NULL);

    (void)unused;
    g_string_append(result, code);
    return FALSE;
}

// Each factor of a signed product is cut to the product's width, as in
//
//     VL_MULS_QQQ(48, (0xffffffffffffULL & VL_EXTENDS_QI(48,32, a)), (0xffffffffffffULL & ...
//
// but the prelude's product does not depend on the bits above.
static void unmask_factors(GPtrArray *texts)
{
    // The second factor goes first, while the first still has the form that this skips.
    static const char *const skipped[] = {"(?<group>\\((?:[^()]++|(?&group))*+\\))\\s*,\\s*", ""};

    for (size_t i = 0; i < G_N_ELEMENTS(skipped); i++) {
        g_autofree char *pattern =
            g_strdup_printf("(?<head>VL_MULS_(?:III|QQQ)\\((?<width>\\d+),\\s*%s\\()(?<mask>0x[0-"
                            "9a-f]+)U(?:LL)?\\s*&(?=\\s*VL_EXTENDS_)",
                            skipped[i]);
        g_autoptr(GRegex) product = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);

        for (guint j = 0; j < texts->len; j++) {
            char *edited =
                g_regex_replace_eval(product, texts->pdata[j], -1, 0, 0, unmask_factor, NULL, NULL);

            if (edited) {
                g_free(texts->pdata[j]);
                texts->pdata[j] = edited;
            }
        }
    }
}

void shortcuts_take(const design *it, GPtrArray *texts)
{
    skip_input_logic_at_edges(it, texts);
    run_regions_once(it, texts);
    unmask_factors(texts);
}
