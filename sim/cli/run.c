// goldstep run: a user's design, checked in one of four ways.

#include "cli/cli.h"

#include <errno.h>
#include <unistd.h>

const struct gs_option check_options[] = {
    {"vectors", "FILE", "check against a table with one row a cycle"},
    {"golden", "FILE.c", "check random stimulus against a C function"},
    {"latency", "N", "compare the golden's result N cycles later"},
    {"stream", "IN:OUT", "check beats between valid/ready groups: PREFIX[+PORT]...[@CLOCK]"},
    {"input", "FILE", "with --stream: the beats to send, one a row"},
    {"expect", "FILE", "with --input: the beats that must come, in place of a golden"},
    {"setup", "FILE", "vectors to play first"},
    {"set", "PORT=VALUE", "hold an input"},
    {"ignore", "PORT", "do not compare an output"},
    {"tolerance", "PORT=N", "allow an output to be off by N"},
    {"test", "SUITE/NAME", "run only the Criterion tests that match"},
    {"cflags", "FLAGS", "pass these to the C compiler"},
    {"ldflags", "FLAGS", "pass these to the linker"},
    {NULL},
};

static const struct usage usage = {
    "run FILE... [OPTION]...",
    "Checks a Verilog design against vectors, a C golden, or a C driver among the files.\n"
    "Exits with 0 if everything matched, 1 if the design failed, and 2 if the run could not be "
    "made.",
    "run fifo.sv --golden fifo_golden.c --stream in:out --seeds 10",
    (const struct gs_option *const[]){check_options, design_options, parameter_options, run_options,
                                      NULL},
};

static bool check_combination(const struct gs_options *options, GError **error)
{
    static const char *const needs[][2] = {
        {"latency", "golden"}, {"input", "stream"}, {"expect", "stream"}, {"expect", "input"}};
    static const char *const clashes[][2] = {{"vectors", "golden"}, {"vectors", "stream"},
                                             {"latency", "stream"}, {"expect", "golden"},
                                             {"vectors", "cycles"}, {"input", "cycles"}};
    int64_t latency;

    for (size_t i = 0; i < G_N_ELEMENTS(needs); i++)
        if (gs_options_get(options, needs[i][0]) && !gs_options_get(options, needs[i][1]))
            return gs_error(error, "--%s needs --%s", needs[i][0], needs[i][1]);
    for (size_t i = 0; i < G_N_ELEMENTS(clashes); i++)
        if (gs_options_get(options, clashes[i][0]) && gs_options_get(options, clashes[i][1]))
            return gs_error(error, "--%s and --%s do not go together", clashes[i][0],
                            clashes[i][1]);
    if (gs_options_nth(options, "stream", 1))
        return gs_error(error,
                        "--stream is given twice; a C driver can bind any number of streams");
    if (gs_options_get(options, "stream") && !gs_options_get(options, "golden") &&
        !gs_options_get(options, "expect"))
        return gs_error(error, "--stream needs --golden, or --input and --expect");
    return gs_options_integer(options, "latency", 0, INT32_MAX, &latency, error);
}

static bool check_files(const struct gs_options *options, GError **error)
{
    static const char *const names[] = {"vectors", "golden", "input", "expect", "setup"};

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *path = gs_options_get(options, names[i]);

        if (gs_options_nth(options, names[i], 1))
            return gs_error(error, "--%s is given twice, and takes one file", names[i]);
        if (path && access(path, R_OK) != 0)
            return gs_error(error, "%s: %s", path, g_strerror(errno));
        if (path && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return gs_error(error, "%s: not a plain file, which --%s needs in order to replay it",
                            path, names[i]);
    }
    return true;
}

bool run_fill_job(job *it, const arguments *given, GError **error)
{
    const struct gs_options *options = given->options;
    const char *golden = gs_options_get(options, "golden");
    bool is_stock =
        golden || gs_options_get(options, "vectors") || gs_options_get(options, "stream");

    if (!check_combination(options, error) || !check_files(options, error) ||
        !job_take_arguments(it, given, error) || !build_take_arguments(it->build, given, error))
        return false;
    if (golden && !g_str_has_suffix(golden, ".c"))
        return gs_error(error, "%s: --golden takes a C file", golden);
    if (is_stock && it->build->models->len > 1)
        return gs_error(error, "only a C driver can open several models");
    if (is_stock && gs_options_get(options, "test"))
        return gs_error(error, "--test picks among a driver's Criterion tests");
    if (!is_stock && gs_options_get(options, "setup"))
        return gs_error(error, "--setup needs --vectors, --golden or --stream");
    it->build->uses_stock_driver = is_stock;
    return (!golden || sources_add(it->build->sources, golden, error)) &&
           job_choose_model(it, error);
}

int command_run_check(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(arguments) given = arguments_parse(argc, argv, 2, &usage, &error);
    g_autoptr(job) it = job_new();
    bool as_json = arguments_want_json(argc, argv);

    if (!given || !prepare_junit(given, &error))
        return print_error(error, as_json);

    json_t *report = run_fill_job(it, given, &error)
                         ? job_run(it)
                         : report_of_error(error->message, it->first_seed);
    const char *model = json_text(json_array_get(json_object_get(report, "models"), 0), "name");
    return finish_command(report, *model ? model : "goldstep", given, false);
}
