// The options that several commands take, and how they fill in a job.

#include "cli/cli.h"
#include "runner/interrupt.h"
#include "runner/junit.h"
#include "synth/gates.h"

#include <unistd.h>

enum { MOST_SEEDS = 100000 };

const struct gs_option design_options[] = {
    {"top", "MODULE", "the top module, if there are several"},
    {"D", "NAME[=VALUE]", "define a Verilog macro"},
    {"I", "DIR", "look here too for includes, modules and memory files"},
    {"f", "LIST", "read file names, +incdir+ and +define+ from a list"},
    {"clock", "NAME[=NS]", "a clock and its period; cycles count the first (default: by name, 10)"},
    {"reset", "[!]NAME", "a reset, active low with ! (default: by name; 'none' for none)"},
    {"model", "NAME=TOP[,P=V]...", "one of several models for a C driver, with the header NAME.h"},
    {"vflags", "FLAGS", "pass these to Verilator"},
    {NULL},
};

const struct gs_option parameter_options[] = {
    {"G", "NAME=VALUE", "set a Verilog parameter"},
    {NULL},
};

const struct gs_option run_options[] = {
    {"seed", "N", "the seed (default 1)"},
    {"seeds", "N", "run that many consecutive seeds"},
    {"j", "N", "compiles and seeds at a time (default: one for each processor)"},
    {"cycles", "N", "how long random stimulus lasts"},
    {"stall", "P", "the chance of a stall on each cycle, in place of phases"},
    {"init", "STATE", "start from random (default), zero or ones"},
    {"reset-cycles", "N", "the length of the reset, in the slowest clock (default 16)"},
    {"watchdog", "N", "cycles without movement that count as a hang (default 100000)"},
    {"netlist", NULL, "check the gates that Yosys makes of the design, in place of its RTL"},
    {"waves", NULL, "trace the whole run, even if it passes"},
    {"coverage", NULL, "count lines and toggles, and write lcov data and an HTML report"},
    {"line-coverage", NULL, "the same for lines alone, which builds and runs much sooner"},
    {"slurm", NULL, "run the seeds as a Slurm job array"},
    {"sbatch", "FLAGS", "with --slurm: pass these to sbatch"},
    {"out", "DIR", "where waves, shrunk vectors and coverage go (default: waves)"},
    {"junit", "FILE", "write the report as JUnit XML too"},
    {"json", NULL, "print the report as JSON"},
    {NULL},
};

static void add_values(GPtrArray *words, const struct gs_options *options, const char *name)
{
    const char *value;

    for (size_t i = 0; (value = gs_options_nth(options, name, i)); i++)
        words_add(words, value, NULL);
}

void add_parameters(GPtrArray *parameters, const struct gs_options *options)
{
    add_values(parameters, options, "G");
}

static bool add_flags(GPtrArray *flags, const struct gs_options *options, const char *name,
                      GError **error)
{
    const char *value;

    for (size_t i = 0; (value = gs_options_nth(options, name, i)); i++) {
        if (!words_add_split(flags, value, error)) {
            g_prefix_error(error, "--%s: ", name);
            return false;
        }
    }
    return true;
}

static bool add_model(build *it, const char *spec, const struct gs_options *options, GError **error)
{
    g_auto(GStrv) pieces = g_strsplit(spec, ",", -1);
    g_auto(GStrv) names = g_strsplit(*spec ? pieces[0] : "=", "=", 2);

    if (!g_regex_match_simple("^[A-Za-z]\\w*(=.+)?$", *spec ? pieces[0] : "", G_REGEX_RAW, 0))
        return gs_error(error,
                        "--model takes NAME=TOP[,PARAMETER=VALUE]..., with a NAME that is "
                        "legal in C, not '%s'",
                        spec);

    GPtrArray *parameters = build_add_model(it, names[0], names[1] ? names[1] : names[0]);
    add_parameters(parameters, options);
    for (char **parameter = pieces + 1; *parameter; parameter++)
        words_add(parameters, *parameter, NULL);
    return true;
}

bool build_take_arguments(build *it, const arguments *given, GError **error)
{
    const struct gs_options *options = given->options;
    sources *all = it->sources;
    const char *value;
    bool ok = true;

    for (size_t i = 0; ok && (value = gs_options_nth(options, "I", i)); i++)
        ok = sources_add_folder(all, value, error);
    for (size_t i = 0; ok && (value = gs_options_nth(options, "f", i)); i++)
        ok = sources_add_list(all, value, error);
    for (guint i = 0; ok && i < given->operands->len; i++)
        ok = sources_add(all, given->operands->pdata[i], error);
    for (size_t i = 0; ok && (value = gs_options_nth(options, "model", i)); i++)
        ok = add_model(it, value, options, error);
    if (ok && it->models->len && gs_options_get(options, "top"))
        return gs_error(error, "--model names its own top module, so --top has no use beside it");
    if (!it->models->len)
        add_parameters(build_add_model(it, NULL, gs_options_get(options, "top")), options);
    add_values(all->defines, options, "D");
    add_values(it->clocks, options, "clock");
    add_values(it->resets, options, "reset");
    return ok && add_flags(all->vflags, options, "vflags", error) &&
           add_flags(all->cflags, options, "cflags", error) &&
           add_flags(all->ldflags, options, "ldflags", error);
}

void append_quoted(GString *command, const char *word)
{
    g_autofree char *quoted = g_shell_quote(word);

    g_string_append(
        command, g_regex_match_simple("^[\\w./,:=@+-]+\\z", word, G_REGEX_RAW, 0) ? word : quoted);
}

char *replay_command(const GPtrArray *words)
{
    g_autofree char *folder = g_get_current_dir();
    GString *command = g_string_new("cd ");

    append_quoted(command, folder);
    g_string_append(command, " &&");
    if (g_getenv("VERILATOR")) {
        g_string_append(command, " VERILATOR=");
        append_quoted(command, g_getenv("VERILATOR"));
    }
    for (guint i = 0; i < words->len; i++) {
        g_string_append_c(command, ' ');
        append_quoted(command, words->pdata[i]);
    }
    return g_string_free(command, FALSE);
}

// The check program reads these for itself; a mistake is better heard before the build.
static bool check_passed_on(const struct gs_options *options, GError **error)
{
    static const char *const states[] = {"random", "zero", "ones", NULL};
    const int64_t longest = INT64_C(1000000000000000);
    const char *init = gs_options_get(options, "init");
    int64_t count;
    double chance;

    if (init && !g_strv_contains(states, init))
        return gs_error(error, "--init takes random, zero or ones, not '%s'", init);
    if (gs_options_get(options, "sbatch") && !gs_options_get(options, "slurm"))
        return gs_error(error, "--sbatch needs --slurm");
    return gs_options_integer(options, "cycles", 1, longest, &count, error) &&
           gs_options_integer(options, "watchdog", 1, longest, &count, error) &&
           gs_options_integer(options, "reset-cycles", 1, INT32_MAX, &count, error) &&
           gs_options_real(options, "stall", 0, 0.99, &chance, error);
}

bool job_take_arguments(job *it, const arguments *given, GError **error)
{
    const struct gs_options *options = given->options;
    int64_t jobs = it->build->jobs;

    if (!gs_options_integer(options, "seed", 0, INT64_MAX - MOST_SEEDS, &it->first_seed, error) ||
        !gs_options_integer(options, "seeds", 1, MOST_SEEDS, &it->seeds, error) ||
        !gs_options_integer(options, "j", 1, MOST_JOBS, &jobs, error) ||
        !check_passed_on(options, error))
        return false;

    gs_options_free(it->request);
    it->request = gs_options_copy(options);
    it->build->jobs = (unsigned)jobs;
    it->build->coverage = gs_options_get(options, "coverage")        ? LINE_AND_TOGGLE_COVERAGE
                          : gs_options_get(options, "line-coverage") ? LINE_COVERAGE
                                                                     : NO_COVERAGE;
    it->uses_slurm = it->build->is_portable = gs_options_get(options, "slurm");
    it->lists_runs = gs_options_get(options, "seeds");
    it->test = gs_options_get(options, "test");
    it->out = gs_options_get(options, "out") ? gs_options_get(options, "out") : "waves";
    it->traces_all = gs_options_get(options, "waves");
    it->replay = replay_command(given->replay);
    it->output = gs_options_get(options, "json") ? STDERR_FILENO : STDOUT_FILENO;
    return true;
}

bool prepare_junit(const arguments *given, GError **error)
{
    const char *path = gs_options_get(given->options, "junit");

    return !path || junit_clear(path, error);
}

bool finish_junit(const arguments *given, const json_t *reports, GError **error)
{
    const char *path = gs_options_get(given->options, "junit");

    return !path || junit_write(path, reports, error);
}

int finish_command(json_t *report, const char *name, const arguments *given, bool is_brief)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) reports = json_pack("{so}", name, report);
    bool as_json = gs_options_get(given->options, "json");

    if (finish_junit(given, reports, &error))
        return print_report(json_incref(report), as_json, is_brief);
    if (!as_json)
        print_report(json_incref(report), false, is_brief);
    return print_error(error, as_json);
}

bool job_choose_model(job *it, GError **error)
{
    if (!gs_options_get(it->request, "netlist"))
        return true;
    if (it->build->coverage != NO_COVERAGE)
        return gs_error(error, "--coverage counts the RTL's lines, which --netlist does not run");
    return gates_replace_rtl(it->build, error);
}
