#include <goldstep/formats/chart.h>
#include <math.h>

enum { TICK_SIZE = 12, LABEL_SIZE = 13, PIXELS_PER_TICK = 50, PADDING = 8 };

static const struct gs_pen grid_pen = {GS_GRID_GREY, 1, false};

static double fraction(const struct gs_axis *axis, double value)
{
    return (value - axis->low) / (axis->high - axis->low);
}

struct gs_point gs_chart_point(const struct gs_chart *chart, double x, double y)
{
    return (struct gs_point){chart->box.left + chart->box.width * fraction(&chart->x, x),
                             chart->box.top + chart->box.height * (1 - fraction(&chart->y, y))};
}

// The first of 1, 2 or 5 times a power of ten that is no smaller.
static double round_step(double least)
{
    double unit = pow(10, floor(log10(least)));

    return unit * (least <= unit ? 1 : least <= 2 * unit ? 2 : least <= 5 * unit ? 5 : 10);
}

// Returns the width of the text.
static double draw_tick(const struct gs_chart *chart, const struct gs_axis *axis, double value,
                        const char *text)
{
    bool is_x = axis == &chart->x;
    struct gs_point ends[] = {
        gs_chart_point(chart, is_x ? value : chart->x.low, is_x ? chart->y.low : value),
        gs_chart_point(chart, is_x ? value : chart->x.high, is_x ? chart->y.high : value)};
    struct gs_font font = {
        .size = TICK_SIZE, .colour = GS_FAINT_INK, .anchor = is_x ? GS_MIDDLE : GS_END};
    struct gs_point below = {ends[0].x, ends[0].y + PADDING + TICK_SIZE};
    struct gs_point beside = {ends[0].x - PADDING, ends[0].y + TICK_SIZE / 3.0};

    if (!axis->names)
        gs_svg_line(chart->svg, ends, G_N_ELEMENTS(ends), grid_pen);
    gs_svg_text(chart->svg, is_x ? below : beside, font, "%s", text);
    return gs_svg_text_width(text, TICK_SIZE);
}

// Returns the width of the widest text.
static double draw_ticks(const struct gs_chart *chart, const struct gs_axis *axis, double pixels)
{
    double low = fmin(axis->low, axis->high);
    double high = fmax(axis->low, axis->high);
    double step = round_step((high - low) * PIXELS_PER_TICK / pixels);
    double widest = 0;

    for (size_t i = 0; axis->names && axis->names[i]; i++)
        widest = fmax(widest, draw_tick(chart, axis, (double)i + 0.5, axis->names[i]));
    for (int64_t i = (int64_t)ceil(low / step); !axis->names && i <= high / step + 1e-9; i++) {
        g_autofree char *text = g_strdup_printf("%.10g", (double)i * step);
        widest = fmax(widest, draw_tick(chart, axis, (double)i * step, text));
    }
    return widest;
}

void gs_chart_draw_axes(const struct gs_chart *chart)
{
    struct gs_box box = chart->box;
    double bottom = box.top + box.height;
    struct gs_point corner[] = {
        {box.left, box.top}, {box.left, bottom}, {box.left + box.width, bottom}};
    struct gs_font font = {.size = LABEL_SIZE, .colour = GS_INK, .anchor = GS_MIDDLE};
    double beside = box.left - draw_ticks(chart, &chart->y, box.height) - 3 * PADDING;
    double below = bottom + 2 * PADDING + TICK_SIZE + LABEL_SIZE;

    draw_ticks(chart, &chart->x, box.width);
    gs_svg_line(chart->svg, corner, G_N_ELEMENTS(corner), (struct gs_pen){GS_FAINT_INK, 1, false});
    if (chart->x.label)
        gs_svg_text(chart->svg, (struct gs_point){box.left + box.width / 2, below}, font, "%s",
                    chart->x.label);
    font.is_upright = true;
    if (chart->y.label)
        gs_svg_text(chart->svg, (struct gs_point){beside, box.top + box.height / 2}, font, "%s",
                    chart->y.label);
}

// Where the line from `value` to `other` first lies under the top of the chart.
static struct gs_point clipped(const struct gs_chart *chart, struct gs_point value,
                               struct gs_point other)
{
    double part =
        fraction(&chart->y, value.y) > 1 ? (chart->y.high - value.y) / (other.y - value.y) : 0;

    return gs_chart_point(chart, value.x + part * (other.x - value.x),
                          value.y + part * (other.y - value.y));
}

void gs_chart_draw_curve(const struct gs_chart *chart, const struct gs_point *values, size_t count,
                         uint32_t colour)
{
    for (size_t i = 0; i < count; i++) {
        struct gs_point value = values[i];
        bool is_inside = fraction(&chart->y, value.y) <= 1;
        g_autofree char *note = g_strdup_printf("%.4g, %.4g", value.x, value.y);

        if (i > 0 && (is_inside || fraction(&chart->y, values[i - 1].y) <= 1)) {
            struct gs_point ends[] = {clipped(chart, values[i - 1], value),
                                      clipped(chart, value, values[i - 1])};
            gs_svg_line(chart->svg, ends, G_N_ELEMENTS(ends), (struct gs_pen){colour, 2, false});
        }
        if (is_inside)
            gs_svg_dot(chart->svg, gs_chart_point(chart, value.x, value.y), 3.5, colour, note);
    }
}

static bool is_dark(uint32_t colour)
{
    return 0.3 * (colour >> 16) + 0.59 * (colour >> 8 & 0xff) + 0.11 * (colour & 0xff) < 140;
}

void gs_chart_draw_bar(const struct gs_chart *chart, size_t row, double from, double to,
                       uint32_t colour, const char *name)
{
    struct gs_point a = gs_chart_point(chart, from, (double)row + 0.1);
    struct gs_point b = gs_chart_point(chart, to, (double)row + 0.9);
    // However short, a bar shows.
    struct gs_box box = {fmin(a.x, b.x), fmin(a.y, b.y), fmax(fabs(b.x - a.x), 1), fabs(b.y - a.y)};
    struct gs_point centre = {(a.x + b.x) / 2, (a.y + b.y) / 2 + TICK_SIZE / 3.0};
    struct gs_font font = {
        .size = TICK_SIZE, .colour = is_dark(colour) ? 0xffffff : GS_INK, .anchor = GS_MIDDLE};

    gs_svg_box(chart->svg, box, colour, name);
    if (gs_svg_text_width(name, TICK_SIZE) <= box.width && TICK_SIZE <= box.height)
        gs_svg_text(chart->svg, centre, font, "%s", name);
}
