// goldstep mutate: plants faults, and lists those that the checks miss.

#include "cli/campaign.h"
#include "cli/plan.h"

#include <stdio.h>

static const struct gs_option mutate_options[] = {
    {"block", "NAME", "one of Goldstep's blocks, with its options, in place of files"},
    {"mutants", "N", "how many faults to plant (default 200); --seed picks them"},
    {"only", "PATH", "plant them only in this file or folder"},
    {"skip", "PATH", "plant none in this file or folder"},
    {"equivalent", "FILE", "a list of mutants that no check could catch, with reasons"},
    {"min-killed", "PERCENT", "pass if that many of the others are killed (default 100)"},
    {"mutant", "ID", "run just this mutant, as 'goldstep run --waves' would"},
    {NULL},
};

static const char summary[] =
    "Plants faults in a design, runs its checks on each, and lists those that survive.\n"
    "Exits with 0 if none does, 1 if some do or the design fails as it is, and 2 if the run\n"
    "could not be made.";

// Those of run_options that bear on what a check catches. The caller must g_free() the table.
static struct gs_option *options_for_checks(void)
{
    static const char *const wanted[] = {"seed", "seeds",        "j",        "cycles", "stall",
                                         "init", "reset-cycles", "watchdog", "out",    "json",
                                         NULL};
    struct gs_option *table = g_new0(struct gs_option, G_N_ELEMENTS(wanted));
    size_t count = 0;

    for (const struct gs_option *option = run_options; option->name; option++)
        if (g_strv_contains(wanted, option->name))
            table[count++] = *option;
    return table;
}

// The block decides which options there are, so it is found before they are parsed.
static const char *block_name(int argc, char **argv)
{
    for (int i = 2; i < argc; i++) {
        if (strcmp(argv[i], "--block") == 0)
            return argv[i + 1];
        if (g_str_has_prefix(argv[i], "--block="))
            return argv[i] + strlen("--block=");
    }
    return NULL;
}

static arguments *fill_job(job *it, int argc, char **argv, GError **error)
{
    const char *name = block_name(argc, argv);
    const struct gs_block *block = name ? plan_find_block(name, error) : NULL;
    g_autofree struct gs_option *checks = options_for_checks();

    if (name && !block)
        return NULL;

    const struct gs_option *const for_files[] = {mutate_options,    check_options, design_options,
                                                 parameter_options, checks,        NULL};
    const struct gs_option *const for_block[] = {mutate_options, block ? block->options : NULL,
                                                 parameter_options, checks, NULL};
    struct usage usage = {
        "mutate FILE... [OPTION]...\n       goldstep mutate --block NAME [OPTION]...", summary,
        "mutate fifo.sv --golden fifo_golden.c --stream in:out", block ? for_block : for_files};
    g_autoptr(arguments) given = arguments_parse(argc, argv, 2, &usage, error);

    if (given && !block && gs_options_get(given->options, "block"))
        (void)gs_error(error, "write --block in full");
    else if (given &&
             (block ? plan_fill_job(it, block, given, error) : run_fill_job(it, given, error)))
        return g_steal_pointer(&given);
    return NULL;
}

// Under its line, unless the mutant before it has shown that line.
static void print_mutant(FILE *to, const json_t *mutant, const json_t *before)
{
    if (json_whole(before, "line") != json_whole(mutant, "line") ||
        !json_says(before, "file", json_text(mutant, "file")))
        fprintf(to, "%s:%lld: %s\n", json_text(mutant, "file"), json_whole(mutant, "line"),
                json_text(mutant, "text"));
    fprintf(to, "    %s  %s\n", json_text(mutant, "id"), json_text(mutant, "change"));
}

static void print_kills(FILE *to, const json_t *killed)
{
    g_autoptr(json_t) kinds = json_object();
    const char *lead = ": ";
    const char *kind;
    json_t *it;
    size_t i;

    json_array_foreach (killed, i, it)
        json_add(kinds, json_text(it, "kind"), 1);
    fprintf(to, "%6zu killed", json_array_size(killed));
    json_object_foreach (kinds, kind, it) {
        fprintf(to, "%s%lld %s", lead, json_integer_value(it), kind);
        lead = ", ";
    }
    fputc('\n', to);
}

static void print_equivalents(FILE *to, const json_t *equivalents)
{
    size_t proved = 0;
    const json_t *it;
    size_t i;

    json_array_foreach (equivalents, i, it)
        proved += json_is_true(json_object_get(it, "proved"));
    if (json_array_size(equivalents))
        fprintf(to, "%6zu equivalent: %zu proved, %zu listed\n", json_array_size(equivalents),
                proved, json_array_size(equivalents) - proved);
}

static void print_campaign(FILE *to, const json_t *report)
{
    const json_t *survivors = json_object_get(report, "survivors");
    const json_t *it;
    size_t i;

    json_array_foreach (survivors, i, it)
        print_mutant(to, it, json_array_get(survivors, i - 1));
    fputs(json_array_size(survivors) ? "\n" : "", to);
    print_kills(to, json_object_get(report, "killed"));
    print_equivalents(to, json_object_get(report, "equivalent"));
    fprintf(to, "%6zu survived%s\n", json_array_size(survivors),
            json_array_size(survivors) ? "; add --mutant ID for the wave of one" : "");
    // Rounded down, so that 100% means all.
    fprintf(to, "%s  %g%% killed, of %lld mutants less the equivalent, seed %lld\n",
            json_says(report, "status", "pass") ? "PASS" : "FAIL",
            (int)(10 * json_real_value(json_object_get(report, "percent_killed"))) / 10.0,
            json_whole(report, "mutants"), json_whole(report, "seed"));
}

int command_mutate(int argc, char **argv)
{
    bool as_json = arguments_want_json(argc, argv);
    FILE *to = as_json ? stderr : stdout;
    g_autoptr(GError) error = NULL;
    g_autoptr(job) it = job_new();
    g_autoptr(arguments) given = fill_job(it, argc, argv, &error);
    g_autoptr(json_t) report = NULL;

    if (given)
        report = gs_options_get(given->options, "mutant") ? campaign_replay(it, &error)
                                                          : campaign_run(it, &error);
    if (!report)
        return print_error(error, as_json);
    if (json_object_get(report, "mutant"))
        print_mutant(to, json_object_get(report, "mutant"), NULL);
    if (!json_object_get(report, "survivors"))
        return print_report(g_steal_pointer(&report), as_json, false);

    print_campaign(to, report);
    if (as_json) {
        json_dumpf(report, stdout, JSON_REAL_PRECISION(10));
        putchar('\n');
    }
    return json_says(report, "status", "pass") ? EXIT_PASSED : EXIT_FAILED;
}
