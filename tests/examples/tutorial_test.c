// The tutorial quotes the examples as they are, and its commands print what it says they do.

#include "support/command.h"

#define SEPARATOR "<next command>\n"

// The first two groups of each match, one after the other.
static GPtrArray *find_pairs(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *pairs = g_ptr_array_new_with_free_func(g_free);

    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_ptr_array_add(pairs, g_match_info_fetch(match, 1));
        g_ptr_array_add(pairs, g_match_info_fetch(match, 2));
    }
    cr_assert_gt(pairs->len, 0);
    return pairs;
}

Test(tutorial, quotes_the_examples_as_they_are)
{
    g_autoptr(GPtrArray) blocks =
        find_pairs("^([^\n]*)\n\n```(?!console)\\w+\n(.*?)^```$", contents_of("docs/tutorial.md"));

    for (guint i = 0; i < blocks->len; i += 2) {
        g_autoptr(GPtrArray) link = find_pairs("\\[(.*)\\]\\(\\.\\./(.*)\\):$", blocks->pdata[i]);

        assert_contains(contents_of(link->pdata[1]), (char *)blocks->pdata[i + 1]);
    }
}

// In `shown`, three dots stand for anything.
static bool prints_as_shown(const char *printed, const char *shown)
{
    g_autoptr(GString) pattern = g_string_new(shown);

    g_string_replace(pattern, "...", "*", 0);
    return g_pattern_match_simple(pattern->str, printed);
}

Test(tutorial, commands_print_what_it_shows)
{
    g_autoptr(GPtrArray) steps =
        find_pairs("^\\$ (.*?[^\\\\])\n(.*?)(?=^\\$ |^```)", contents_of("docs/tutorial.md"));
    g_autoptr(GString) script = g_string_new("unset MAKEFLAGS MAKELEVEL ARGS\n");

    for (guint i = 0; i < steps->len; i += 2)
        g_string_append_printf(script, "{ %s; } 2>&1\nprintf '" SEPARATOR "'\n",
                               (char *)steps->pdata[i]);

    const char *copy = scratch_path("examples");
    struct outcome outcome =
        shell("cp -r sim/examples %s && cd %s || exit\n%s", copy, copy, script->str);
    g_auto(GStrv) printed = g_strsplit(outcome.output, SEPARATOR, -1);

    cr_assert_eq(g_strv_length(printed), steps->len / 2 + 1, "%s", outcome.messages);
    for (guint i = 0; i < steps->len; i += 2)
        cr_expect(prints_as_shown(printed[i / 2], steps->pdata[i + 1]), "%s printed:\n%s",
                  (char *)steps->pdata[i], printed[i / 2]);
}
