// Draws a picture as SVG, in pixels from its top left corner. Colours are 0xRRGGBB.
//
// Any bytes may be given as text: they are shown as they are, and never read as markup.

#ifndef GOLDSTEP_FORMATS_SVG_H
#define GOLDSTEP_FORMATS_SVG_H

#include <goldstep/formats/error.h>
#include <stdint.h>

enum { GS_INK = 0x1f2429, GS_FAINT_INK = 0x5c6670, GS_GRID_GREY = 0xe2e5e9 };
enum { GS_SVG_MARGIN = 24, GS_SVG_TITLE_HEIGHT = 48 };

struct gs_point {
    double x, y;
};

struct gs_box {
    double left, top, width, height;
};

struct gs_pen {
    uint32_t colour;
    double width;
    bool is_dashed;
};

struct gs_font {
    double size;
    uint32_t colour;
    enum { GS_START, GS_MIDDLE, GS_END } anchor; // which part of the text is at the given point
    bool is_bold;
    bool is_upright; // reads from bottom to top
};

typedef struct gs_svg gs_svg;

// A white page with the title across its top, widened if that needs more room. The caller must
// gs_svg_free() it.
gs_svg *gs_svg_new(double width, double height, const char *title);
void gs_svg_free(gs_svg *svg);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gs_svg, gs_svg_free)

// A viewer shows a shape's `note`, unless NULL, under the pointer.
void gs_svg_box(gs_svg *svg, struct gs_box box, uint32_t colour, const char *note);
void gs_svg_dot(gs_svg *svg, struct gs_point centre, double radius, uint32_t colour,
                const char *note);
void gs_svg_polygon(gs_svg *svg, const struct gs_point *corners, size_t count, uint32_t colour,
                    const char *note);
void gs_svg_line(gs_svg *svg, const struct gs_point *points, size_t count, struct gs_pen pen);

// `at` is on the baseline.
void gs_svg_text(gs_svg *svg, struct gs_point at, struct gs_font font, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// A generous guess, since the viewer picks the typeface.
double gs_svg_text_width(const char *text, double size);

// Colours that tell series apart, even to the colour-blind. They repeat after seven.
uint32_t gs_svg_series_colour(size_t series);

// From pale at 0 to dark at 1.
uint32_t gs_svg_shade(double level);

// On failure an existing file is untouched. gs_svg_can_save() finds a bad name or folder before the
// work is done.
bool gs_svg_save(const gs_svg *svg, const char *path, GError **error);
bool gs_svg_can_save(const char *path, GError **error);

#endif
