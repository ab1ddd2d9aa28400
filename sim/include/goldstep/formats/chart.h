// A pair of axes on a picture, with curves or bars placed by their values.

#ifndef GOLDSTEP_FORMATS_CHART_H
#define GOLDSTEP_FORMATS_CHART_H

#include <goldstep/formats/svg.h>

// Values run from `low`, at the left or bottom, to `high`, which may be the smaller but must
// differ.
struct gs_axis {
    const char *label; // may be NULL
    double low, high;
    // For an axis of categories, such as the rows of a Gantt chart: names[i] spans i to i + 1, and
    // NULL ends them. Otherwise NULL, for ticks at round numbers.
    const char *const *names;
};

// The labels go outside the box: below it, and to its left.
struct gs_chart {
    gs_svg *svg;
    struct gs_box box;
    struct gs_axis x, y;
};

struct gs_point gs_chart_point(const struct gs_chart *chart, double x, double y);

void gs_chart_draw_axes(const struct gs_chart *chart);

// Joins the values in order and marks each. The line is cut off where it passes y.high.
void gs_chart_draw_curve(const struct gs_chart *chart, const struct gs_point *values, size_t count,
                         uint32_t colour);

// A bar across part of a row, with the name on it if that fits, and always as its note.
void gs_chart_draw_bar(const struct gs_chart *chart, size_t row, double from, double to,
                       uint32_t colour, const char *name);

#endif
