// One step as a Gantt chart: a row for each node, and a line for each message.

#include "builder/files.h"
#include "timing.h"

#include <goldstep/formats/svg.h>
#include <math.h>

enum { LEFT = 84, WIDTH = 1080, ROW = 44, BAR = 26, TOP = GS_SVG_TITLE_HEIGHT + 34, FONT = 11 };
enum { TASK_COLOUR = 0xbcd8ee, WAIT_COLOUR = GS_GRID_GREY };

struct chart {
    gs_svg *svg;
    const struct trial *trial;
    const uint32_t *costs; // of this step
    unsigned step;
    double scale; // pixels a cycle
};

static uint32_t colour_of(enum phase_kind kind)
{
    return kind == PHASE_TASKS ? TASK_COLOUR : gs_svg_series_colour(kind);
}

static double middle_of(unsigned node)
{
    return TOP + ROW * (node + 0.5);
}

static void draw_bar(const struct chart *it, unsigned node, double start, double end,
                     uint32_t colour, const char *what)
{
    g_autofree char *note = g_strdup_printf("%s: %.0f cycles", what, end - start);
    double width = (end - start) * it->scale;

    gs_svg_box(it->svg,
               (struct gs_box){LEFT + start * it->scale, middle_of(node) - BAR / 2.0,
                               MAX(width - 1, width / 2), BAR},
               colour, note);
}

// As much as fits, less the prefix that most names have.
static void draw_label(const struct chart *it, unsigned node, double start, double end,
                       const char *name)
{
    enum { SHORTEST = 6 };
    const char *model = it->trial->layout->model->program->name;
    const char *shown = g_str_has_prefix(name, model) && name[strlen(model)] == '_'
                            ? name + strlen(model) + 1
                            : name + (g_str_has_prefix(name, "rtb_") ? strlen("rtb_") : 0);
    g_autofree char *text = g_strdup(shown);
    size_t length = strlen(text);

    while (length && gs_svg_text_width(text, FONT) + 2 > (end - start) * it->scale)
        text[--length] = '\0';
    if (length >= MIN(SHORTEST, strlen(shown)))
        gs_svg_text(it->svg,
                    (struct gs_point){LEFT + (start + end) / 2 * it->scale, middle_of(node) + 4},
                    (struct gs_font){FONT, GS_INK, .anchor = GS_MIDDLE}, "%s%s", text,
                    shown[length] ? "…" : "");
}

// Only the whole phase is stamped, so its tasks share it as they did on one core.
static void draw_tasks(const struct chart *it, const struct phase *phase, struct interval interval)
{
    const struct action *actions = (const struct action *)phase->actions->data;
    double total = 0, start = interval.start;

    for (guint i = 0; i < phase->actions->len; i++)
        total += actions[i].kind == ACTION_RUN ? it->costs[actions[i].task] : 0;
    for (guint i = 0; i < phase->actions->len; i++) {
        if (actions[i].kind != ACTION_RUN)
            continue;

        const char *name = model_task(it->trial->layout->model, actions[i].task)->name;
        double end = start + (interval.end - interval.start) * (it->costs[actions[i].task] / total);
        draw_bar(it, phase->node, start, end, TASK_COLOUR, name);
        draw_label(it, phase->node, start, end, name);
        start = end;
    }
}

static void draw_phase(const struct chart *it, const struct phase *phase)
{
    struct interval interval = timing_interval(it->trial, it->step, phase);
    const struct parcel *message = phase->message;

    if (phase->kind == PHASE_TASKS) {
        draw_tasks(it, phase, interval);
        return;
    }

    g_autofree char *what = g_strdup_printf(
        "%u bytes of %s, from node %u to node %u", 4 * message->words,
        model_task(it->trial->layout->model, message->producer)->name, message->from, message->to);
    if (interval.waited > interval.start)
        draw_bar(it, phase->node, interval.start, interval.waited, WAIT_COLOUR, "waiting");
    draw_bar(it, phase->node, interval.waited, interval.end, colour_of(phase->kind), what);
}

static void draw_message(const struct chart *it, const struct phase *receive)
{
    const struct phase *send = receive->message->send;
    double edge = receive->node > send->node ? BAR / 2.0 : -BAR / 2.0;
    struct gs_point ends[] = {
        {LEFT + timing_interval(it->trial, it->step, send).end * it->scale,
         middle_of(send->node) + edge},
        {LEFT + timing_interval(it->trial, it->step, receive).waited * it->scale,
         middle_of(receive->node) - edge},
    };

    gs_svg_line(it->svg, ends, 2, (struct gs_pen){0xa9b1ba, 0.8, false});
}

static void draw_axes(const struct chart *it, uint32_t cycles)
{
    unsigned nodes = it->trial->layout->mesh.nodes;
    double bottom = TOP + ROW * nodes, decade = pow(10, floor(log10(MAX(cycles / 5.0, 1))));
    unsigned tick = (unsigned)decade * (cycles / decade > 25 ? 5 : cycles / decade > 12 ? 2 : 1);

    for (uint64_t at = 0; at <= cycles; at += tick) {
        double x = LEFT + (double)at * it->scale;

        gs_svg_line(it->svg, (struct gs_point[]){{x, TOP}, {x, bottom}}, 2,
                    (struct gs_pen){GS_GRID_GREY, 1, false});
        gs_svg_text(it->svg, (struct gs_point){x, bottom + 16},
                    (struct gs_font){FONT, GS_FAINT_INK, .anchor = GS_MIDDLE}, "%u", (unsigned)at);
    }
    gs_svg_text(it->svg, (struct gs_point){LEFT + WIDTH / 2.0, bottom + 36},
                (struct gs_font){FONT + 1, GS_FAINT_INK, .anchor = GS_MIDDLE}, "cycles");
    for (unsigned node = 0; node < nodes; node++)
        gs_svg_text(it->svg, (struct gs_point){LEFT - 10, middle_of(node) + 4},
                    (struct gs_font){FONT + 1, GS_INK, .anchor = GS_END}, "node %u", node);
}

static void draw_key(gs_svg *svg)
{
    const char *const names[] = {"task", "send", "receive", "wait"};

    for (unsigned i = 0; i < G_N_ELEMENTS(names); i++) {
        double x = LEFT + 90.0 * i;

        gs_svg_box(svg, (struct gs_box){x, TOP - 24, 12, 12},
                   i <= PHASE_RECEIVE ? colour_of(i) : WAIT_COLOUR, NULL);
        gs_svg_text(svg, (struct gs_point){x + 18, TOP - 14},
                    (struct gs_font){FONT + 1, GS_INK, .anchor = GS_START}, "%s", names[i]);
    }
}

char *gantt_draw(const struct trial *trial, const struct costs *costs, unsigned step,
                 const char *scratch, GError **error)
{
    const struct layout *layout = trial->layout;
    const GPtrArray *phases = layout->phases;
    uint32_t cycles = 1;

    for (guint i = 0; i < phases->len; i++)
        cycles = MAX(cycles, timing_interval(trial, step, phases->pdata[i]).end);

    g_autofree char *title = g_strdup_printf("%s: the longest step, number %u, takes %u cycles",
                                             layout->model->program->name, step, cycles);
    g_autoptr(gs_svg) svg =
        gs_svg_new(LEFT + WIDTH + GS_SVG_MARGIN, TOP + ROW * layout->mesh.nodes + 56, title);
    const struct chart it = {svg, trial, costs->cycles + (size_t)step * costs->tasks, step,
                             (double)WIDTH / cycles};
    draw_axes(&it, cycles);
    draw_key(svg);
    for (guint i = 0; i < phases->len; i++)
        if (((struct phase *)phases->pdata[i])->kind == PHASE_RECEIVE)
            draw_message(&it, phases->pdata[i]);
    for (guint i = 0; i < phases->len; i++)
        draw_phase(&it, phases->pdata[i]);

    g_autofree char *path = g_build_filename(scratch, "gantt.svg", NULL);
    return gs_svg_save(svg, path, error) ? file_read(scratch, "gantt.svg", error) : NULL;
}
