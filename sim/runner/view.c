// GTKWave save files.

#include "builder/template.h"
#include "runner/waves.h"

#include <math.h>

// GTKWave's trace flags.
#define AS_HEX "@22\n"
#define AS_BIT "@28\n"
#define AS_SIGNED "@420\n"
#define HEADING "@200\n-"

enum { CYCLES_ON_SCREEN = 16, MOST_ELEMENTS_SHOWN = 16, FIRST_WITH_ARRAY_SCOPES = 5020 };

struct view {
    const job *job;
    const design *design;
    const char *scope;
    GString *rows;
};

static void add_element(const struct view *view, const struct port *port, const char *element)
{
    bool is_bit = port->range.left == 0 && port->range.right == 0;
    bool has_scope =
        *element && view->job->build->tools->verilator_version >= FIRST_WITH_ARRAY_SCOPES;

    g_string_append_printf(view->rows, "%sgoldstep.%s.",
                           is_bit            ? AS_BIT
                           : port->is_signed ? AS_SIGNED
                                             : AS_HEX,
                           view->scope);
    if (has_scope) { // grid[1][2] is in the scope grid.[1]
        g_string_append_printf(view->rows, "%s.", port->name);
        for (const char *index = element, *next; (next = strchr(index + 1, '[')); index = next)
            g_string_append_printf(view->rows, "%.*s.", (int)(next - index), index);
    }
    g_string_append_printf(view->rows, "%s%s", port->name, element);
    if (!is_bit)
        g_string_append_printf(view->rows, "[%d:%d]", port->range.left, port->range.right);
    g_string_append_c(view->rows, '\n');
}

// Adds the element, of any port, that holds the named port or part.
static void add_holder(const struct view *view, const char *name)
{
    for (unsigned i = 0; i < view->design->ports->len; i++) {
        const struct port *port = design_port(view->design, i);
        g_autoptr(GPtrArray) elements = port_elements(port, false);

        for (guint j = 0; j < elements->len; j++) {
            g_autofree char *whole = g_strconcat(port->name, elements->pdata[j], NULL);

            if (g_str_has_prefix(name, whole) && strchr(".[", name[strlen(whole)]))
                add_element(view, port, elements->pdata[j]);
        }
    }
}

static void add_ports(const struct view *view, enum gs_direction direction, bool clocks_and_resets)
{
    for (unsigned i = 0; i < view->design->ports->len; i++) {
        const struct port *port = design_port(view->design, i);
        bool is_clock_or_reset =
            design_clock_index(view->design, i) >= 0 || design_is_reset(view->design, i);
        g_autoptr(GPtrArray) elements = port_elements(port, false);

        if (port->direction != direction || is_clock_or_reset != clocks_and_resets)
            continue;
        for (guint j = 0; j < MIN(elements->len, MOST_ELEMENTS_SHOWN); j++)
            add_element(view, port, elements->pdata[j]);
    }
}

// A block's view, less the lines that place its window.
static bool add_saved_rows(const struct view *view, const char *path, const char *wave,
                           GError **error)
{
    g_autofree char *folder = g_path_get_dirname(wave);
    g_autofree char *text = NULL;
    g_auto(GStrv) lines =
        g_file_get_contents(path, &text, NULL, error) ? g_strsplit(text, "\n", -1) : NULL;

    for (char **line = lines; line && *line; line++) {
        if (view_line_asks_for_names(*line) && !view_add_names(view->rows, *line, folder, error))
            return false;
        if (!strchr("[*", **line) || g_str_has_prefix(*line, "[color]"))
            g_string_append_printf(view->rows, "%s\n", *line);
    }
    return lines;
}

// The value at fault in red, over the one expected.
static void add_failure(struct view view, const json_t *sim, const json_t *failure)
{
    const json_t *ports = json_object_get(sim, "ports");
    const json_t *last_row = json_array_get(ports, json_array_size(ports) - 1);
    g_autofree char *expected = g_strconcat(view.scope, "_expected", NULL);

    g_string_append_printf(view.rows, HEADING "%s\n[color] 1\n", json_text(failure, "kind"));
    add_holder(&view, json_text(failure, "port"));
    if (g_strcmp0(json_string_value(json_array_get(last_row, 0)), "expected") == 0) {
        view.scope = expected;
        g_string_append(view.rows, HEADING "expected\n");
        add_holder(&view, json_text(failure, "port"));
        g_string_append(view.rows, AS_BIT "goldstep.compared\n");
    } else if (json_is_true(json_object_get(sim, "has_values"))) {
        g_string_append(view.rows, AS_SIGNED "goldstep.actual_value[63:0]\n"
                                             "goldstep.expected_value[63:0]\n");
    }
}

char *view_text(const job *it, const json_t *sim, const json_t *failure, const char *wave,
                GError **error)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    const design *model = it->build->designs->pdata[job_model_index(it, sim)];
    struct view view = {it, model, model->top, rows};
    bool is_whole_run = !failure && json_says(sim, "status", "pass");
    json_int_t cycle = failure        ? json_whole(failure, "cycle")
                       : is_whole_run ? 0
                                      : json_whole(sim, "wave_to");

    add_ports(&view, GS_INPUT, true);
    if (*json_text(failure, "port") || json_is_true(json_object_get(sim, "has_values")))
        add_failure(view, sim, failure);
    if (it->view && !add_saved_rows(&view, it->view, wave, error))
        return NULL;
    if (!it->view) {
        g_string_append(rows, HEADING "inputs\n");
        add_ports(&view, GS_INPUT, false);
        g_string_append(rows, HEADING "outputs\n");
        add_ports(&view, GS_OUTPUT, false);
    }

    // The marker goes a quarter into the cycle: after the inputs change, and before the edge.
    json_int_t period = json_whole(sim, "period_ticks");
    json_int_t marker = json_whole(sim, "cycle_zero_ticks") + cycle * period + period / 4;
    json_int_t before = is_whole_run ? 1 : CYCLES_ON_SCREEN * 3 / 4;
    g_autofree char *marker_text = g_strdup_printf("%lld", marker);
    g_autofree char *start = g_strdup_printf("%lld", MAX(marker - before * period, 0));
    g_autofree char *zoom = g_strdup_printf("%.3f", -log2((double)period * CYCLES_ON_SCREEN / 4.0));

    return template_fill("view.gtkw.in", error, "WAVE", wave, "START", start, "ZOOM", zoom,
                         "MARKER", marker_text, "TOP", view.design->top, "ROWS", rows->str, NULL);
}
