// goldstep sim: the blocks that ship with Goldstep.

#include "cli/plan.h"

#include <stdio.h>

static int list_blocks(void)
{
    puts("Usage: goldstep sim BLOCK [OPTION]...\n\n"
         "Runs a block against its golden; with no input options, on its built-in input.\n"
         "'goldstep sim BLOCK --help' gives a block's options.\n");
    for (const struct gs_block *const *block = blocks; *block; block++)
        printf("  %-12s%s\n", (*block)->name, (*block)->summary);
    printf("  %-12s%s\n", "all", "every block, on its built-in input, as a table");
    return EXIT_PASSED;
}

static int run_block(const struct gs_block *block, int argc, char **argv)
{
    g_autofree char *synopsis =
        g_strdup_printf("sim %s %s%s[OPTION]...", block->name,
                        block->operands ? block->operands : "", block->operands ? " " : "");
    g_autofree char *example = g_strdup_printf("sim %s %s", block->name, block->example);
    const struct gs_option *const tables[] = {block->options, parameter_options, run_options, NULL};
    struct usage usage = {synopsis, block->summary, example, tables};
    g_autoptr(GError) error = NULL;
    g_autoptr(arguments) given = arguments_parse(argc, argv, 3, &usage, &error);
    g_autoptr(job) it = job_new();
    bool as_json = arguments_want_json(argc, argv);

    if (!given || !prepare_junit(given, &error))
        return print_error(error, as_json);

    json_t *report = plan_fill_job(it, block, given, &error)
                         ? job_run(it)
                         : report_of_error(error->message, it->first_seed);
    return finish_command(report, block->name, given, true);
}

static json_t *run_quietly(const struct gs_block *block, arguments *given)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(job) it = job_new();

    g_free(given->replay->pdata[2]);
    given->replay->pdata[2] = g_strdup(block->name);
    if (!plan_fill_job(it, block, given, &error))
        return report_of_error(error->message, it->first_seed);
    it->output = -1;
    return job_run(it);
}

static void print_row(const char *name, const json_t *report)
{
    g_autofree char *cycles = grouped_digits(json_whole(report, "cycles"));
    g_autofree char *checked = grouped_digits(json_whole(report, "checked"));
    g_autofree char *rate =
        rounded_rate(json_number_value(json_object_get(report, "cycles_per_second")));

    printf("%-12s %-6s %12s %12s %10s\n", name, json_text(report, "status"), cycles, checked, rate);
    fflush(stdout);
}

static int run_all(int argc, char **argv)
{
    const struct usage usage = {"sim all [OPTION]...", "Runs every block on its built-in input.",
                                "sim all --seed 7",
                                (const struct gs_option *const[]){run_options, NULL}};
    g_autoptr(GError) error = NULL;
    g_autoptr(arguments) given = arguments_parse(argc, argv, 3, &usage, &error);
    g_autoptr(json_t) reports = json_object();
    int worst = EXIT_PASSED;

    if (given && arguments_want_json(argc, argv))
        (void)gs_error(&error, "--json reports on one block; name it");
    if (!given || error || !prepare_junit(given, &error))
        return print_error(error, arguments_want_json(argc, argv));

    printf("%-12s %-6s %12s %12s %10s\n", "block", "result", "cycles", "compared", "cycles/s");
    for (const struct gs_block *const *block = blocks; *block; block++) {
        json_t *report = run_quietly(*block, given);

        json_object_set_new(reports, (*block)->name, report);
        print_row((*block)->name, report);
        if (!json_says(report, "status", "pass")) {
            int status = print_report(json_incref(report), false, true);
            worst = MAX(worst, status);
        }
        if (json_object_get(report, "interrupted")) {
            (void)gs_error(&error, "interrupted");
            return print_error(error, false);
        }
    }
    return finish_junit(given, reports, &error) ? worst : print_error(error, false);
}

int command_sim(int argc, char **argv)
{
    const char *name = argc > 2 ? argv[2] : "";
    g_autoptr(GError) error = NULL;

    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0)
        return list_blocks();
    if (strcmp(name, "all") == 0)
        return run_all(argc, argv);

    const struct gs_block *block = plan_find_block(name, &error);
    return block ? run_block(block, argc, argv)
                 : print_error(error, arguments_want_json(argc, argv));
}
