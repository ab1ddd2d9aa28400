// Linked into checks that use Criterion: names the running test, and records how each one ended.

#include "harness/verdict.h"

#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <criterion/stats.h>

#include <stdio.h>

const char *gs_verdict_test_name(void)
{
    static char name[512];

    // Only once: by the time that the process exits, the test is gone from the stack.
    if (!*name && criterion_current_test)
        snprintf(name, sizeof name, "%s/%s", criterion_current_test->category,
                 criterion_current_test->name);
    return name;
}

static char *first_failed_assertion(const struct criterion_test_stats *test)
{
    const struct criterion_assert_stats *first = NULL;

    // The list runs from the latest to the earliest.
    for (const struct criterion_assert_stats *it = test->asserts; it; it = it->next)
        if (!it->passed)
            first = it;
    if (!first)
        return NULL;
    return g_strdup_printf("%s:%u: %s", first->file, first->line,
                           first->message && *first->message ? first->message : "assertion failed");
}

static char *other_trouble(const struct criterion_test_stats *test)
{
    if (test->timed_out)
        return g_strdup("the test timed out");
    if (test->signal)
        return g_strdup_printf("the test crashed: %s", g_strsignal(test->signal));
    return g_strdup_printf("the test ended early, with status %d", test->exit_code);
}

static void record(const struct criterion_test_stats *test)
{
    g_autofree char *name = g_strdup_printf("%s/%s", test->test->category, test->test->name);
    g_autofree char *assertion = first_failed_assertion(test);
    g_autofree char *trouble = other_trouble(test);
    g_autofree char *message = g_utf8_make_valid(assertion ? assertion : trouble, -1);
    const char *status = test->test_status == CR_STATUS_PASSED    ? "test-passed"
                         : test->test_status == CR_STATUS_SKIPPED ? "test-skipped"
                         : assertion                              ? "test-failed"
                                                                  : "test-broke";

    gs_verdict_write(json_pack("{ss ss ss si}", "status", status, "test", name, "message",
                               g_strstrip(message), "checked", test->passed_asserts));
}

ReportHook(POST_ALL)(struct criterion_global_stats *all)
{
    for (const struct criterion_suite_stats *suite = all->suites; suite; suite = suite->next)
        for (const struct criterion_test_stats *test = suite->tests; test; test = test->next)
            record(test);
}
