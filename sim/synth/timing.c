#include "synth/timing.h"

#include "builder/command.h"
#include "builder/files.h"
#include "synth/surround.h"

#include <math.h>
#include <stdlib.h>

static json_t *hundredths(double value)
{
    return json_real(round(value * 100) / 100);
}

// nextpnr decorates the names that surround.h gives, as in "posedge n2$SB_IO_IN_$glb_clk".
static unsigned net_named(const netlist *mapped, const char *name)
{
    const char *start = strchr(name, ' ') ? strchr(name, ' ') + 1 : name;
    unsigned long net = *start == 'n' ? strtoul(start + 1, NULL, 10) : NO_NET;

    return net < mapped->net_count ? (unsigned)net : NO_NET;
}

// Takes the strings, either of which may be NULL.
static json_t *new_step(char *signal, char *place)
{
    json_t *step = json_pack("{so* so*}", "signal", signal ? json_from_bytes(signal) : NULL,
                             "place", place ? json_from_bytes(place) : NULL);

    g_free(signal);
    g_free(place);
    return step;
}

// A net that the source does not name may still come from a known operator, as a carry does.
static json_t *step_at(const netlist *mapped, unsigned net)
{
    const struct cell *driver = net_driver(mapped, net);

    if (mapped->nets[net].wire)
        return new_step(net_name(mapped, net), net_place(mapped, net));
    return new_step(NULL, driver ? cell_place(mapped, driver) : NULL);
}

// The flip-flop that only this LUT feeds is packed with it, under the LUT's name.
static const struct cell *packed_register(const netlist *mapped, const struct cell *lut)
{
    for (const struct cell *cell = mapped->cells; cell < mapped->cells + mapped->cell_count; cell++)
        if (net_driver(mapped, net_of(json_array_get(cell_pin(cell, "D"), 0))) == lut)
            return cell;
    return lut;
}

static json_t *last_step(const netlist *mapped, const char *cell_name)
{
    unsigned long number = *cell_name ? strtoul(cell_name + 1, NULL, 10) : 0;

    if (*cell_name == 'o' && number < mapped->net_count)
        return step_at(mapped, (unsigned)number);
    if (*cell_name != 'c' || number >= mapped->cell_count)
        return json_object();

    const struct cell *cell = &mapped->cells[number];
    if (cell_is(cell, "SB_LUT4"))
        cell = packed_register(mapped, cell);
    return step_at(mapped, cell->outputs->len ? net_at(cell->outputs, 0) : NO_NET);
}

// Steps with no name merge when they come from one place, or from none; an output merges with the
// register that takes it. Takes the step.
static void add_step(json_t *steps, json_t *step, double ns, unsigned cells)
{
    size_t count = json_array_size(steps);
    const json_t *last = json_array_get(steps, count - 1);

    json_object_set_new(step, "ns", hundredths(ns));
    json_add(step, "cells", cells);
    if (count > 1 && json_equal(json_object_get(last, "signal"), json_object_get(step, "signal"))) {
        json_object_set(step, "cells", json_object_get(last, "cells"));
        json_array_remove(steps, count - 1);
    } else if (count > 1 && !json_object_get(last, "signal") &&
               (!json_object_get(last, "place") ||
                (!json_object_get(step, "signal") &&
                 json_says(step, "place", json_text(last, "place"))))) {
        json_add(step, "cells", json_whole(last, "cells"));
        json_array_remove(steps, count - 1);
    }
    json_array_append_new(steps, step);
}

static json_t *describe_path(const netlist *mapped, const json_t *segments)
{
    json_t *steps = json_array();
    double ns = 0;
    double routing_ns = 0;
    const json_t *segment;
    size_t i;

    json_array_foreach (segments, i, segment) {
        double delay = json_number_value(json_object_get(segment, "delay"));

        if (json_says(segment, "type", "routing")) {
            add_step(steps, step_at(mapped, net_named(mapped, json_text(segment, "net"))), ns,
                     json_array_size(steps) > 0);
            routing_ns += delay;
        }
        ns += delay;
        if (i + 1 == json_array_size(segments))
            add_step(steps, last_step(mapped, json_text(json_object_get(segment, "to"), "cell")),
                     ns, 1);
    }
    return json_pack("{so so so}", "ns", hundredths(ns), "routing_ns", hundredths(routing_ns),
                     "path", steps);
}

static json_t *describe_clock(const netlist *mapped, const json_t *report, const char *name,
                              double mhz)
{
    unsigned net = net_named(mapped, name);
    g_autofree char *source_name = net_name(mapped, net);
    json_t *clock = json_pack(
        "{so so}", "name",
        net == NO_NET ? json_null() : json_from_bytes(source_name ? source_name : "(unnamed)"),
        "mhz", hundredths(mhz));
    double longest_period = 0;
    const json_t *path;
    size_t i;

    json_array_foreach (json_object_get(report, "critical_paths"), i, path) {
        const char *from = strchr(json_text(path, "from"), ' ');
        const char *to = strchr(json_text(path, "to"), ' ');

        if (!from || !to || strcmp(from + 1, name) != 0 || strcmp(to + 1, name) != 0)
            continue;

        // Between opposite edges there is only half a period.
        g_autoptr(json_t) described = describe_path(mapped, json_object_get(path, "path"));
        double period = json_number_value(json_object_get(described, "ns")) *
                        (json_says(path, "from", json_text(path, "to")) ? 1 : 2);
        if (period > longest_period)
            json_object_update(clock, described);
        longest_period = MAX(longest_period, period);
    }
    return clock;
}

static json_t *read_report(const netlist *mapped, GError **error)
{
    g_autofree char *path = g_build_filename(mapped->space->folder, "report.json", NULL);
    json_error_t problem;
    g_autoptr(json_t) report = json_load_file(path, 0, &problem);
    const json_t *cells = json_object_get(json_object_get(report, "utilization"), "ICESTORM_LC");
    const char *name;
    json_t *limit;

    if (!report) {
        (void)gs_error(error, "nextpnr wrote a report that cannot be read: %s", problem.text);
        return NULL;
    }

    json_t *clocks = json_array();
    double lowest = INFINITY;
    json_object_foreach (json_object_get(report, "fmax"), name, limit) {
        double mhz = json_number_value(json_object_get(limit, "achieved"));

        json_array_append_new(clocks, describe_clock(mapped, report, name, mhz));
        lowest = MIN(lowest, mhz);
    }
    return json_pack("{ss sb sI sI so* so}", "part", "HX8K", "fits", true, "logic_cells",
                     json_whole(cells, "used"), "logic_cells_available",
                     json_whole(cells, "available"), "mhz", hundredths(lowest), "clocks", clocks);
}

// NULL unless the log shows that nextpnr ran out of room.
static json_t *describe_misfit(const char *log)
{
    static const char *const resources[][2] = {
        {"ICESTORM_LC", "logic cells (with the registers at its ports)"},
        {"ICESTORM_RAM", "RAM blocks"},
        {"SB_IO", "pins for clocks"},
    };
    bool is_crowded = g_regex_match_simple("ERROR: .*(Unable to (place|find)|[Ff]ailed to (place|"
                                           "expand|route|find))",
                                           log, G_REGEX_RAW, 0);
    g_autoptr(GPtrArray) needs = words_new();

    for (size_t i = 0; i < G_N_ELEMENTS(resources); i++) {
        g_autofree char *pattern = g_strconcat(resources[i][0], ": *(\\d+)/ *(\\d+)", NULL);
        g_auto(GStrv) counts = g_regex_split_simple(pattern, log, G_REGEX_RAW, 0);

        if (counts[1] && strtol(counts[1], NULL, 10) > strtol(counts[2], NULL, 10))
            words_addf(needs, "it needs %s %s, and the part has %s", counts[1], resources[i][1],
                       counts[2]);
    }
    if (!needs->len && is_crowded) {
        g_auto(GStrv) counts = g_regex_split_simple("_LC: *(\\d+)/ *(\\d+)", log, G_REGEX_RAW, 0);

        if (counts[1])
            words_addf(needs,
                       "nextpnr could not place and route its %s logic cells in the part's %s",
                       counts[1], counts[2]);
    }

    g_autofree char *reason = words_join(needs, "; ");
    return needs->len ? json_pack("{ss sb ss s[]}", "part", "HX8K", "fits", false, "misfit", reason,
                                  "clocks")
                      : NULL;
}

json_t *timing_of(const netlist *mapped, const char *nextpnr, int64_t seed, GError **error)
{
    g_autoptr(json_t) surrounded = surround_with_registers(mapped);
    g_autofree char *text = json_dumps(surrounded, JSON_COMPACT);
    g_autoptr(GPtrArray) command = workspace_command(mapped->space, nextpnr);

    if (!file_write(mapped->space->folder, "surrounded.json", text, error))
        return NULL;

    // The target is fixed, so that a design has one result whatever clock is asked of it.
    words_add(command, "--hx8k", "--package", "ct256", "--json", "surrounded.json", "--report",
              "report.json", "--freq", "50", "--timing-allow-fail", "--seed", NULL);
    words_addf(command, "%" G_GINT64_FORMAT, seed);
    if (command_run(command, "nextpnr", NULL, NULL, error))
        return read_report(mapped, error);

    json_t *misfit = describe_misfit((*error)->message);
    if (misfit)
        g_clear_error(error);
    return misfit;
}
