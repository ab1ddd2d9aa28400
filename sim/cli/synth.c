// goldstep synth: area, timing and structural faults.

#include "synth/synth.h"

#include "cli/cli.h"

#include <stdio.h>

static const struct gs_option synth_options[] = {
    {"family", "NAME", "only xilinx, or only ice40"},
    {"mhz", "F", "fail unless it fits the iCE40 HX8K and every clock reaches F"},
    {"seed", "N", "the placer's seed (default 1)"},
    {"json", NULL, "print the report as JSON"},
    {NULL},
};

static const struct usage usage = {
    "synth FILE... [OPTION]...",
    "Gives a design's area on Xilinx UltraScale+ and iCE40, and its clock on the iCE40 HX8K.\n"
    "Fails on a latch, a combinational loop, a multiply driven net, or a missed --clock period.",
    "synth fifo.sv -G Width=32 --family ice40 --mhz 50",
    (const struct gs_option *const[]){synth_options, design_options, parameter_options, NULL},
};

static bool take_request(struct synth_request *request, const build *it,
                         const struct gs_options *options, GError **error)
{
    const char *family = gs_options_get(options, "family");
    g_autofree char *clocks = words_join(it->clocks, " ");

    *request = (struct synth_request){
        .wants_xilinx = !family || g_ascii_strcasecmp(family, "xilinx") == 0,
        .wants_ice40 = !family || g_ascii_strcasecmp(family, "ice40") == 0,
        .seed = 1,
    };
    if (!request->wants_xilinx && !request->wants_ice40)
        return gs_error(error, "--family takes xilinx or ice40, not '%s'", family);
    if (!request->wants_ice40 && (gs_options_get(options, "mhz") || strchr(clocks, '=')))
        return gs_error(error, "only iCE40 is timed, so --family xilinx cannot check a clock");
    if (it->models->len > 1)
        return gs_error(error, "synth takes one model at a time");
    return gs_options_real(options, "mhz", 0.001, 1e6, &request->mhz, error) &&
           gs_options_integer(options, "seed", 0, INT32_MAX, &request->seed, error);
}

static double number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static void print_area(FILE *to, const char *family, const json_t *area, const char *block_size)
{
    static const char *const columns[] = {"luts", "flip_flops", "dsps", "ram_blocks"};

    if (!area)
        return;
    fprintf(to, "%-20s", family);
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        g_autofree char *count = grouped_digits(json_whole(area, columns[i]));

        fprintf(to, "%12s", count);
    }
    fprintf(to, " x %s", block_size);
    if (json_whole(area, "lut_rams"))
        fprintf(to, ", and %lld of the LUTs", json_whole(area, "lut_rams"));
    fputc('\n', to);
}

static void print_clock(FILE *to, const json_t *clock)
{
    const json_t *step;
    size_t i;

    fprintf(to, "\n%s: %.2f MHz; the critical path takes %.2f ns, %.2f of them in routing\n",
            *json_text(clock, "name") ? json_text(clock, "name") : "inputs to outputs",
            number(clock, "mhz"), number(clock, "ns"), number(clock, "routing_ns"));
    fprintf(to, "%8s %6s  %s\n", "ns", "cells", "to");
    json_array_foreach (json_object_get(clock, "path"), i, step)
        fprintf(to, "%8.2f %6lld  %-44s %s\n", number(step, "ns"), json_whole(step, "cells"),
                *json_text(step, "signal") ? json_text(step, "signal") : "(logic)",
                json_text(step, "place"));
}

static void print_synthesis(FILE *to, const json_t *report)
{
    const json_t *xilinx = json_object_get(report, "xilinx");
    const json_t *ice40 = json_object_get(report, "ice40");
    const json_t *it;
    size_t i;

    json_array_foreach (json_object_get(report, "warnings"), i, it)
        fprintf(stderr, "warning: %s\n", json_string_value(it));
    if (xilinx || ice40)
        fprintf(to, "%-20s%12s%12s%12s%12s\n", json_text(report, "top"), "LUTs", "flip-flops",
                "DSPs", "RAM");
    print_area(to, "Xilinx UltraScale+", xilinx, "18 Kib");
    print_area(to, "iCE40", ice40, "4 Kib");
    if (json_object_get(ice40, "misfit"))
        fprintf(to, "\nIt does not fit the HX8K, so it is not timed: %s\n",
                json_text(ice40, "misfit"));
    else if (ice40)
        fprintf(to, "\nHX8K: %lld of %lld logic cells, with registers at the ports%s\n",
                json_whole(ice40, "logic_cells"), json_whole(ice40, "logic_cells_available"),
                json_object_get(ice40, "mhz") ? "" : "; there is no path to time");
    json_array_foreach (json_object_get(ice40, "clocks"), i, it)
        print_clock(to, it);
    fputs(xilinx || ice40 ? "\n" : "", to);
    json_array_foreach (json_object_get(report, "faults"), i, it)
        fprintf(to, "FAIL  %s\n", json_text(it, "message"));
    if (json_says(report, "status", "pass"))
        fputs("PASS  no latch, combinational loop or multiply driven net\n", to);
}

int command_synth(int argc, char **argv)
{
    bool as_json = arguments_want_json(argc, argv);
    g_autoptr(GError) error = NULL;
    g_autoptr(arguments) given = arguments_parse(argc, argv, 2, &usage, &error);
    g_autoptr(build) it = build_new();
    struct synth_request request;

    if (!given || !build_take_arguments(it, given, &error) ||
        !take_request(&request, it, given->options, &error))
        return print_error(error, as_json);

    g_autoptr(json_t) report = synthesize(it, &request, &error);
    if (!report)
        return print_error(error, as_json);
    print_synthesis(as_json ? stderr : stdout, report);
    if (as_json) {
        json_dumpf(report, stdout, JSON_REAL_PRECISION(10));
        putchar('\n');
    }
    return json_says(report, "status", "pass") ? EXIT_PASSED : EXIT_FAILED;
}
