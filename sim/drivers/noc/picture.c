#include "picture.h"

#include <goldstep/formats/chart.h>
#include <math.h>

enum { TOP = 84, PANEL = 400, CURVE_LEFT = 72, CURVE_WIDTH = 440, GAP = 56, FOOT = 76 };

// So that links can still be told apart, a long mesh makes the picture larger.
enum { SMALLEST_PITCH = 20, LARGEST_PITCH = 100, LABELLED_PITCH = 36, KEY_STEPS = 40 };

static void draw_heading(struct gs_svg *svg, double left, const char *text)
{
    gs_svg_text(svg, (struct gs_point){left, TOP - 16},
                (struct gs_font){.size = 14, .colour = GS_INK, .is_bold = true}, "%s", text);
}

static void draw_guides(const struct gs_chart *chart, const struct sweep *sweep)
{
    const struct measurement *knee = &sweep->points[sweep->saturation];
    struct gs_pen dashes = {GS_FAINT_INK, 1, .is_dashed = true};
    struct gs_font font = {.size = 12, .colour = GS_FAINT_INK};
    struct gs_point limit[] = {gs_chart_point(chart, 0, sweep->max_latency),
                               gs_chart_point(chart, knee->offered, sweep->max_latency),
                               gs_chart_point(chart, knee->offered, 0)};
    struct gs_point bound[] = {gs_chart_point(chart, sweep->bound, 0),
                               gs_chart_point(chart, sweep->bound, chart->y.high)};

    gs_svg_line(chart->svg, limit, G_N_ELEMENTS(limit), dashes);
    gs_svg_text(chart->svg, (struct gs_point){limit[0].x + 8, limit[0].y - 6}, font,
                "saturation: %.3f", knee->accepted);
    gs_svg_text(chart->svg, (struct gs_point){limit[0].x + 8, limit[0].y + 15}, font,
                "within %.1f cycles", sweep->max_latency);
    gs_svg_line(chart->svg, bound, G_N_ELEMENTS(bound), dashes);
    font.is_upright = true;
    gs_svg_text(chart->svg, (struct gs_point){bound[0].x + 14, bound[0].y - 8}, font,
                "busiest link full");
}

static void draw_curve(struct gs_svg *svg, const struct sweep *sweep)
{
    struct gs_chart chart = {
        svg,
        {CURVE_LEFT, TOP, CURVE_WIDTH, PANEL},
        {"offered load (flits a node a cycle)", .high = 1.06 * sweep->bound},
        {"mean latency (cycles)", .high = 2 * sweep->max_latency},
    };
    struct gs_point values[SWEEP_MAX_POINTS];

    for (size_t i = 0; i < sweep->count; i++)
        values[i] = (struct gs_point){sweep->points[i].offered, sweep->points[i].latency};
    draw_heading(svg, CURVE_LEFT, "Latency against load");
    gs_chart_draw_axes(&chart);
    draw_guides(&chart, sweep);
    gs_chart_draw_curve(&chart, values, sweep->count, gs_svg_series_colour(0));
}

// An arrow on the right-hand side of the road, so that the two directions do not overlap.
static void draw_link(struct gs_svg *svg, struct gs_point node, double pitch, unsigned link,
                      double use, double full)
{
    static const char *const names[] = {"north", "east", "south", "west"};
    static const struct gs_point ways[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    static const struct gs_point outline[] = {
        {0.25, 0.02}, {0.62, 0.02}, {0.76, 0.10}, {0.62, 0.18}, {0.25, 0.18}};
    struct gs_point way = ways[link % NOC_SIDES];
    struct gs_point corners[G_N_ELEMENTS(outline)];
    g_autofree char *note = g_strdup_printf("%s from node %u: %.3f flits a cycle",
                                            names[link % NOC_SIDES], link / NOC_SIDES, use);

    for (size_t i = 0; i < G_N_ELEMENTS(outline); i++)
        corners[i] =
            (struct gs_point){node.x + pitch * (outline[i].x * way.x - outline[i].y * way.y),
                              node.y + pitch * (outline[i].x * way.y + outline[i].y * way.x)};
    gs_svg_polygon(svg, corners, G_N_ELEMENTS(corners), gs_svg_shade(use / full), note);
}

static void draw_key(struct gs_svg *svg, struct gs_box box, double full)
{
    struct gs_font font = {.size = 12, .colour = GS_FAINT_INK};
    double step = box.width / KEY_STEPS;
    double baseline = box.top + box.height + 15;

    for (int i = 0; i < KEY_STEPS; i++)
        gs_svg_box(svg, (struct gs_box){box.left + i * step, box.top, step + 0.5, box.height},
                   gs_svg_shade(i / (KEY_STEPS - 1.0)), NULL);
    gs_svg_text(svg, (struct gs_point){box.left, baseline}, font, "0");
    font.anchor = GS_MIDDLE;
    gs_svg_text(svg, (struct gs_point){box.left + box.width / 2, baseline}, font, "flits a cycle");
    font.anchor = GS_END;
    gs_svg_text(svg, (struct gs_point){box.left + box.width, baseline}, font, "%.2g", full);
}

static void draw_map(struct gs_svg *svg, double left, double pitch, const struct noc_shape *shape,
                     const double *links)
{
    unsigned nodes = shape->columns * shape->rows;
    double full = 0;

    for (unsigned link = 0; link < nodes * NOC_SIDES; link++)
        full = fmax(full, links[link]);
    full = full > 0 ? full : 1;

    for (unsigned node = 0; node < nodes; node++) {
        unsigned x = node % shape->columns;
        unsigned y = node / shape->columns;
        bool has_link[] = {y > 0, x + 1 < shape->columns, y + 1 < shape->rows, x > 0};
        struct gs_point centre = {left + (x + 0.5) * pitch, TOP + (y + 0.5) * pitch};
        double half = 0.21 * pitch;
        g_autofree char *note = g_strdup_printf("node %u", node);

        gs_svg_box(svg, (struct gs_box){centre.x - half, centre.y - half, 2 * half, 2 * half},
                   GS_GRID_GREY, note);
        if (pitch >= LABELLED_PITCH)
            gs_svg_text(svg, (struct gs_point){centre.x, centre.y + 0.07 * pitch},
                        (struct gs_font){0.2 * pitch, GS_INK, .anchor = GS_MIDDLE}, "%u", node);
        for (unsigned link = node * NOC_SIDES; link < (node + 1) * NOC_SIDES; link++)
            if (has_link[link % NOC_SIDES])
                draw_link(svg, centre, pitch, link, links[link], full);
    }
    draw_key(svg, (struct gs_box){left, TOP + shape->rows * pitch + 16, 200, 12}, full);
}

bool picture_save(const char *path, const char *title, const struct noc_shape *shape,
                  const struct measurement *mapped, const struct sweep *sweep, GError **error)
{
    double pitch =
        CLAMP((double)PANEL / MAX(shape->columns, shape->rows), SMALLEST_PITCH, LARGEST_PITCH);
    double left = sweep ? CURVE_LEFT + CURVE_WIDTH + GAP : GS_SVG_MARGIN;
    double width = left + fmax(shape->columns * pitch, PANEL / 2.0) + GS_SVG_MARGIN;
    double height = TOP + fmax(shape->rows * pitch, sweep ? PANEL : 0) + FOOT;
    g_autoptr(gs_svg) svg = gs_svg_new(width, height, title);

    if (sweep)
        draw_curve(svg, sweep);
    draw_heading(svg, left, sweep ? "Link use at saturation" : "Link use");
    draw_map(svg, left, pitch, shape, mapped->links);
    return gs_svg_save(svg, path, error);
}
