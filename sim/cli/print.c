// Reports, for people and for scripts.

#include "cli/cli.h"

#include <stdio.h>

enum { MOST_SEEDS_LISTED = 10, MOST_CAUSES_LISTED = 10, LINE_WIDTH = 100 };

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
        fprintf(to, "  %-8s %s\n", label, json_text(holder, key));
}

static const char *cell_at(const json_t *table, size_t row, size_t column)
{
    return json_string_value(json_array_get(json_array_get(table, row), column));
}

// The first column holds the names. Of the others, the oldest go until the rest fit a line.
static void print_ports(FILE *to, const json_t *table)
{
    size_t columns = json_array_size(json_array_get(table, 0));
    g_autofree int *widths = g_new0(int, columns + 1);
    size_t first = 1;
    int total = 2;

    for (size_t column = 0; column < columns; column++) {
        for (size_t row = 0; row < json_array_size(table); row++)
            widths[column] = MAX(widths[column], 2 + (int)strlen(cell_at(table, row, column)));
        total += widths[column];
    }
    while (total > LINE_WIDTH && first + 3 < columns)
        total -= widths[first++];
    for (size_t row = 0; row < json_array_size(table); row++) {
        fprintf(to, "    %-*s", widths[0] - 2, cell_at(table, row, 0));
        for (size_t column = first; column < columns; column++)
            fprintf(to, "%*s", widths[column], cell_at(table, row, column));
        fputc('\n', to);
    }
}

static void print_evidence(FILE *to, const json_t *holder)
{
    json_int_t rows = json_whole(holder, "vector_rows");

    print_ports(to, json_object_get(holder, "ports"));
    print_line(to, holder, "wave", "wave:");
    print_line(to, holder, "view", "view:");
    print_line(to, holder, "wave_error", "no wave:");
    if (rows)
        fprintf(to, "  vectors: %s (shrunk to %lld row%s)\n", json_text(holder, "vectors"), rows,
                rows == 1 ? "" : "s");
    if (json_is_true(json_object_get(holder, "vectors_trust_timing")))
        fputs("           its last row expects the result on the cycle that this design gives it\n",
              to);
    print_line(to, holder, "vectors_error", "not shrunk:");
    print_line(to, holder, "replay", "replay:");
}

static void print_failure(FILE *to, const json_t *failure, json_int_t seed)
{
    const char *test = json_text(failure, "test");

    fprintf(to, "FAIL  %s%s%s at cycle %lld, seed %lld\n  %s\n", test, *test ? ": " : "",
            json_text(failure, "kind"), json_whole(failure, "cycle"), seed,
            json_text(failure, "message"));
    print_evidence(to, failure);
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

static void print_cause(FILE *to, const json_t *cause)
{
    const json_t *failure = json_object_get(cause, "failure");
    const json_t *seeds = json_object_get(cause, "seeds");
    const char *test = json_text(failure, "test");
    const char *message = json_text(failure ? failure : cause, "message");

    fprintf(to, "%7zu  %s%s%s: %.*s\n%9sseeds", json_array_size(seeds), test, *test ? ": " : "",
            failure ? json_text(failure, "kind") : "error", (int)strcspn(message, "\n"), message,
            "");
    for (size_t i = 0; i < MIN(json_array_size(seeds), MOST_SEEDS_LISTED); i++)
        fprintf(to, " %lld", json_integer_value(json_array_get(seeds, i)));
    fputs(json_array_size(seeds) > MOST_SEEDS_LISTED ? " ...\n" : "\n", to);
}

static void print_seeds(FILE *to, const json_t *report)
{
    const json_t *causes = json_object_get(report, "causes");
    size_t count = 0;

    for (size_t i = 0; i < json_array_size(causes); i++)
        count += json_array_size(json_object_get(json_array_get(causes, i), "seeds"));
    if (count)
        fprintf(to, "%zu of %zu seeds did not pass, by cause:\n", count,
                json_array_size(json_object_get(report, "runs")));
    for (size_t i = 0; i < MIN(json_array_size(causes), MOST_CAUSES_LISTED); i++)
        print_cause(to, json_array_get(causes, i));
    if (json_array_size(causes) > MOST_CAUSES_LISTED)
        fprintf(to, "%9sand %zu more causes\n", "", json_array_size(causes) - MOST_CAUSES_LISTED);
}

static void print_coverage(FILE *to, const json_t *coverage)
{
    fprintf(to, "Coverage: %lld of %lld lines", json_whole(coverage, "lines_hit"),
            json_whole(coverage, "lines"));
    if (json_whole(coverage, "toggles"))
        fprintf(to, ", %lld of %lld toggles", json_whole(coverage, "toggles_hit"),
                json_whole(coverage, "toggles"));
    fputc('\n', to);
    print_line(to, coverage, "html", "report:");
    print_line(to, coverage, "lcov", "lcov:");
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
    print_seeds(to, report);
    if (json_object_get(report, "coverage"))
        print_coverage(to, json_object_get(report, "coverage"));
    fflush(to);
    if (status == EXIT_ERROR) {
        fprintf(stderr, "goldstep: %s\n", json_text(report, "message"));
        print_evidence(stderr, report);
    }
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
