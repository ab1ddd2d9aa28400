// Reports, for people and for scripts.

#include "cli/cli.h"

#include <stdio.h>

enum { MOST_SEEDS_LISTED = 20 };

char *grouped_digits(json_int_t number)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%lld", number);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    return g_string_free(text, FALSE);
}

char *rounded_rate(double rate)
{
    if (rate >= 999.5e3)
        return g_strdup_printf("%.3g M", rate / 1e6);
    return g_strdup_printf(rate >= 999.5 ? "%.3g k" : "%.3g", rate >= 999.5 ? rate / 1e3 : rate);
}

static void print_model(FILE *to, const json_t *model)
{
    const json_t *clocks = json_object_get(model, "clocks");
    const json_t *resets = json_object_get(model, "resets");
    const json_t *it;
    size_t i;

    fprintf(to, "%s:%s", json_text(model, "name"), json_array_size(clocks) ? "" : " no clock,");
    json_array_foreach (clocks, i, it)
        fprintf(to, " clock %s (%g ns),", json_text(it, "name"),
                json_real_value(json_object_get(it, "period")));
    json_array_foreach (resets, i, it)
        fprintf(to, "%s reset %s (active %s)", i ? "," : "", json_text(it, "name"),
                json_text(it, "active"));
    fputs(json_array_size(resets) ? "\n" : " no reset\n", to);
}

static void print_setting(FILE *to, const json_t *report)
{
    const json_t *it;
    size_t i;

    json_array_foreach (json_object_get(report, "models"), i, it)
        print_model(to, it);
    json_array_foreach (json_object_get(report, "notes"), i, it)
        fprintf(to, "  %s\n", json_string_value(it));
}

static void print_line(FILE *to, const json_t *holder, const char *key, const char *label)
{
    if (*json_text(holder, key))
        fprintf(to, "  %-7s %s\n", label, json_text(holder, key));
}

static void print_failure(FILE *to, const json_t *failure, json_int_t seed)
{
    const char *test = json_text(failure, "test");

    fprintf(to, "FAIL  %s%s%s at cycle %lld, seed %lld\n  %s\n", test, *test ? ": " : "",
            json_text(failure, "kind"), json_whole(failure, "cycle"), seed,
            json_text(failure, "message"));
    print_line(to, failure, "wave", "wave:");
    print_line(to, failure, "view", "view:");
    print_line(to, failure, "wave_error", "no wave:");
    print_line(to, failure, "replay", "replay:");
}

static void print_tests(FILE *to, const json_t *report)
{
    const json_t *test;
    size_t i;

    json_array_foreach (json_object_get(report, "tests"), i, test) {
        if (json_says(test, "status", "fail"))
            print_failure(to, json_object_get(test, "failure"), json_whole(report, "seed"));
        else if (json_says(test, "status", "pass"))
            fprintf(to, "pass  %s\n", json_text(test, "name"));
        else
            fprintf(to, "ERROR %s: %s\n", json_text(test, "name"), json_text(test, "message"));
    }
}

static void print_seeds(FILE *to, const json_t *runs)
{
    g_autoptr(GString) seeds = g_string_new(NULL);
    size_t count = 0;
    const json_t *run;
    size_t i;

    json_array_foreach (runs, i, run)
        if (!json_says(run, "status", "pass") && count++ < MOST_SEEDS_LISTED)
            g_string_append_printf(seeds, " %lld", json_whole(run, "seed"));
    if (count)
        fprintf(to, "%zu of %zu seeds did not pass:%s%s\n", count, json_array_size(runs),
                seeds->str, count > MOST_SEEDS_LISTED ? " ..." : "");
}

static void print_pass(FILE *to, const json_t *report, bool is_brief)
{
    size_t seeds = json_array_size(json_object_get(report, "runs"));
    const json_t *uncompared = is_brief ? NULL : json_object_get(report, "uncompared");
    g_autofree char *cycles = grouped_digits(json_whole(report, "cycles"));
    g_autofree char *checked = grouped_digits(json_whole(report, "checked"));
    g_autofree char *rate =
        rounded_rate(json_real_value(json_object_get(report, "cycles_per_second")));
    const char *port;
    json_t *it;
    size_t i;

    fprintf(to, "PASS  %s values compared in %s cycles, seed%s %lld", checked, cycles,
            seeds > 1 ? "s" : "", json_whole(report, "seed"));
    if (seeds > 1)
        fprintf(to, " to %lld", json_whole(report, "seed") + (json_int_t)seeds - 1);
    fprintf(to, ", %s cycles/s\n", rate);
    json_object_foreach (json_object_get(report, "tolerances"), port, it)
        fprintf(to, "  %s: worst error %lld, mean %.3g, with %lld allowed\n", port,
                json_whole(it, "worst"), json_real_value(json_object_get(it, "mean")),
                json_whole(it, "allowed"));
    json_array_foreach (uncompared, i, it)
        fprintf(to, "%s%s%s", i ? ", " : "  never compared: ", json_string_value(it),
                i + 1 == json_array_size(uncompared) ? "\n" : "");
    json_array_foreach (json_object_get(report, "waves"), i, it) {
        print_line(to, it, "wave", "wave:");
        print_line(to, it, "view", "view:");
    }
}

int print_report(json_t *report, bool as_json, bool is_brief)
{
    FILE *to = as_json ? stderr : stdout;
    int status = json_says(report, "status", "pass")   ? EXIT_PASSED
                 : json_says(report, "status", "fail") ? EXIT_FAILED
                                                       : EXIT_ERROR;

    if (!is_brief)
        print_setting(to, report);
    print_tests(to, report);
    if (status == EXIT_PASSED)
        print_pass(to, report, is_brief);
    if (status == EXIT_FAILED && !json_object_get(report, "tests"))
        print_failure(to, json_object_get(report, "failure"), json_whole(report, "seed"));
    print_seeds(to, json_object_get(report, "runs"));
    fflush(to);
    if (status == EXIT_ERROR)
        fprintf(stderr, "goldstep: %s\n", json_text(report, "message"));
    if (as_json) {
        json_dumpf(report, stdout, JSON_PRESERVE_ORDER);
        putchar('\n');
    }
    json_decref(report);
    return status;
}

int print_error(const GError *error, bool as_json)
{
    return print_report(report_of_error(error->message, 1), as_json, true);
}
