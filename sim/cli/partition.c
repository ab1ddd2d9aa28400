// goldstep partition. A program of its own does the work, so that only that one loads libclang.

#include "builder/command.h"
#include "builder/files.h"
#include "cli/cli.h"

#include <stdio.h>

static const struct gs_option partition_options[] = {
    {"mesh", "XxY", "columns and rows, from 1x1 to 8x8 (default 2x3)"},
    {"tasks", "FILE", "take each task's node from this allocation (default: schedule them)"},
    {"inputs", "FILE", "a column for each input, and a row for each step"},
    {"steps", "N", "in place of that, this many steps of random inputs (default 1000)"},
    {"save", "FILE", "write the outputs there, likewise"},
    {"emit", "DIR", "write a folder for each node there, with app.xml and gantt.svg"},
    {"I", "DIR", "another folder of the model's headers and C files"},
    {"G", "MemoryKiB=N", "each node's RAM (default 64)"},
    {NULL},
};

static const struct gs_option simulation_options[] = {
    {"seed", "N", "the seed (default 1)"},
    {"cycles", "N", "fail a simulation that lasts longer"},
    {"waves", NULL, "trace the mesh, even if it passes"},
    {"out", "DIR", "where waves go, and without --emit app.xml and gantt.svg (default: waves)"},
    {"junit", "FILE", "write the verdict there too, as JUnit XML"},
    {"json", NULL, "print the report as JSON"},
    {NULL},
};

static const struct usage usage = {
    "partition DIR [OPTION]...",
    "Splits the C that Embedded Coder wrote for one core into a program for each node of the "
    "mesh,\n"
    "runs them on the RTL, and compares every output of every step with the original's.",
    "partition brake_ert_rtw --mesh 2x3 -G MemoryKiB=32 --emit nodes",
    (const struct gs_option *const[]){partition_options, simulation_options, NULL},
};

static double number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static void print_figures(FILE *to, const json_t *report)
{
    double step = number(report, "step_cycles"), code = number(report, "single_code_bytes");
    const json_t *node;
    size_t i;

    fprintf(to, "%s: %lld tasks and %lld messages a step, over %lld steps\n\n",
            json_text(report, "model"), json_whole(report, "tasks"), json_whole(report, "messages"),
            json_whole(report, "steps"));
    fprintf(to, "%-14s%-36s%s\n", "", "  mean cycles a step", "  bytes of the model");
    fprintf(to, "%-8s%6s%9s%9s%9s%9s%9s%15s\n", "node", "tasks", "task", "send", "wait", "receive",
            "code", "data");
    json_array_foreach (json_object_get(report, "nodes"), i, node)
        fprintf(to, "%-8zu%6zu%9.0f%9.0f%9.0f%9.0f%9lld%5.0f%%%9lld\n", i,
                json_array_size(json_object_get(node, "tasks")), number(node, "task"),
                number(node, "send"), number(node, "wait"), number(node, "receive"),
                json_whole(node, "code_bytes"), 100 * number(node, "code_bytes") / code,
                json_whole(node, "data_bytes"));
    fprintf(to, "%-8s%6lld%9.0f%36.0f%15lld\n\n", "original", json_whole(report, "tasks"),
            number(report, "single_step_cycles"), code, json_whole(report, "single_data_bytes"));
    fprintf(to, "A step takes %.0f cycles, and %lld at worst; on one core, %.0f and %lld.\n", step,
            json_whole(report, "worst_step_cycles"), number(report, "single_step_cycles"),
            json_whole(report, "single_worst_step_cycles"));
    fprintf(to, "The speed-up is %.2f, of a bound of %.2f. Messages add %.1f%%.\n",
            number(report, "speedup"), number(report, "bound"),
            100 * (step / number(report, "free_message_cycles") - 1));
    fprintf(to, "Wrote %s%s%s\n", json_text(report, "allocation"),
            json_object_get(report, "allocation") ? " and " : "", json_text(report, "gantt"));
}

// Returns its report, or NULL with *error set.
static json_t *run_partitioner(const arguments *given, GError **error)
{
    g_autofree char *program = data_path("libexec/partition");
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autoptr(GPtrArray) command = words_new();
    g_autofree char *output = NULL;

    if (given->operands->len != 1) {
        (void)gs_error(error, "partition takes one folder, that of the model; see --help");
        return NULL;
    }
    gs_options_add(given->options, "folder", "%s", (char *)given->operands->pdata[0]);
    gs_options_add(given->options, "goldstep", "%s", self);
    words_add(command, program, NULL);
    g_ptr_array_add(command, gs_options_format(given->options));
    if (!command_run(command, "The partitioner", &output, NULL, error))
        return NULL;

    json_t *report = json_loads(output, 0, NULL);
    if (!report)
        (void)gs_error(error, "the partitioner gave no report");
    return report;
}

int command_partition(int argc, char **argv)
{
    bool as_json = arguments_want_json(argc, argv);
    g_autoptr(GError) error = NULL;
    g_autoptr(arguments) given = arguments_parse(argc, argv, 2, &usage, &error);
    json_t *report = given && prepare_junit(given, &error) ? run_partitioner(given, &error) : NULL;

    if (!report)
        return print_error(error, as_json);

    json_t *failure = json_object_get(report, "failure");
    if (failure && !gs_options_get(given->options, "inputs"))
        json_object_set_new(failure, "message",
                            json_sprintf("%s. The inputs were random; if the model indexes a table "
                                         "by one, give it real ones with --inputs",
                                         json_text(failure, "message")));
    if (failure) {
        words_addf(given->replay, "--seed=%lld", json_whole(report, "seed"));

        g_autofree char *replay = replay_command(given->replay);
        json_object_set_new(failure, "replay", json_from_bytes(replay));
    }
    if (json_says(report, "status", "pass"))
        print_figures(as_json ? stderr : stdout, report);
    return finish_command(report, "partition", given, true);
}
