#include "store.h"

#include <goldstep/formats/svg.h>
#include <math.h>

enum { TITLE_SIZE = 16 };

struct gs_svg {
    GString *markup; // all but the closing tag
};

// XML has no way to write most control characters, nor bytes that are not UTF-8.
static void append_text(GString *markup, const char *bytes)
{
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    g_autoptr(GString) text = g_string_new(NULL);

    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool is_allowed = !g_unichar_iscntrl(letter) && letter != 0xfffe && letter != 0xffff;

        g_string_append_unichar(text, is_allowed                  ? letter
                                      : g_unichar_isspace(letter) ? ' '
                                                                  : 0xfffd);
    }

    g_autofree char *escaped = g_markup_escape_text(text->str, -1);
    g_string_append(markup, escaped);
}

// Whatever the locale.
static void append_number(GString *markup, const char *before, double value, const char *after)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    g_string_append_printf(markup, "%s%s%s", before,
                           g_ascii_formatd(digits, sizeof digits, "%.9g", round(value * 100) / 100),
                           after);
}

static void append_attribute(gs_svg *svg, const char *name, double value)
{
    g_string_append_printf(svg->markup, " %s=", name);
    append_number(svg->markup, "\"", value, "\"");
}

static void append_points(gs_svg *svg, const struct gs_point *points, size_t count)
{
    g_string_append(svg->markup, " points=\"");
    for (size_t i = 0; i < count; i++) {
        append_number(svg->markup, i ? " " : "", points[i].x, ",");
        append_number(svg->markup, "", points[i].y, "");
    }
    g_string_append_c(svg->markup, '"');
}

static void end_shape(gs_svg *svg, const char *element, uint32_t colour, const char *note)
{
    g_string_append_printf(svg->markup, " fill=\"#%06x\"%s", colour, note ? "><title>" : "/>\n");
    if (note) {
        append_text(svg->markup, note);
        g_string_append_printf(svg->markup, "</title></%s>\n", element);
    }
}

gs_svg *gs_svg_new(double width, double height, const char *title)
{
    gs_svg *svg = g_new(gs_svg, 1);

    width = ceil(fmax(width, gs_svg_text_width(title, TITLE_SIZE) + 2 * GS_SVG_MARGIN));
    height = ceil(height);
    svg->markup = g_string_new("<svg xmlns=\"http://www.w3.org/2000/svg\"");
    append_attribute(svg, "width", width);
    append_attribute(svg, "height", height);
    append_number(svg->markup, " viewBox=\"0 0 ", width, " ");
    append_number(svg->markup, "", height, "\" font-family=\"sans-serif\">\n");
    gs_svg_box(svg, (struct gs_box){0, 0, width, height}, 0xffffff, NULL);
    gs_svg_text(svg, (struct gs_point){GS_SVG_MARGIN, GS_SVG_TITLE_HEIGHT - TITLE_SIZE},
                (struct gs_font){.size = TITLE_SIZE, .colour = GS_INK}, "%s", title);
    return svg;
}

void gs_svg_free(gs_svg *svg)
{
    g_string_free(svg->markup, TRUE);
    g_free(svg);
}

void gs_svg_box(gs_svg *svg, struct gs_box box, uint32_t colour, const char *note)
{
    g_string_append(svg->markup, "<rect");
    append_attribute(svg, "x", box.left);
    append_attribute(svg, "y", box.top);
    append_attribute(svg, "width", box.width);
    append_attribute(svg, "height", box.height);
    end_shape(svg, "rect", colour, note);
}

void gs_svg_dot(gs_svg *svg, struct gs_point centre, double radius, uint32_t colour,
                const char *note)
{
    g_string_append(svg->markup, "<circle");
    append_attribute(svg, "cx", centre.x);
    append_attribute(svg, "cy", centre.y);
    append_attribute(svg, "r", radius);
    end_shape(svg, "circle", colour, note);
}

void gs_svg_polygon(gs_svg *svg, const struct gs_point *corners, size_t count, uint32_t colour,
                    const char *note)
{
    g_string_append(svg->markup, "<polygon");
    append_points(svg, corners, count);
    end_shape(svg, "polygon", colour, note);
}

void gs_svg_line(gs_svg *svg, const struct gs_point *points, size_t count, struct gs_pen pen)
{
    g_string_append(svg->markup, "<polyline");
    append_points(svg, points, count);
    append_attribute(svg, "stroke-width", pen.width);
    g_string_append_printf(svg->markup, " stroke=\"#%06x\" fill=\"none\"%s/>\n", pen.colour,
                           pen.is_dashed ? " stroke-dasharray=\"5 4\"" : "");
}

void gs_svg_text(gs_svg *svg, struct gs_point at, struct gs_font font, const char *format, ...)
{
    static const char *const anchors[] = {"start", "middle", "end"};
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    append_number(svg->markup, "<text transform=\"translate(", at.x, " ");
    append_number(svg->markup, "", at.y, font.is_upright ? ") rotate(-90)\"" : ")\"");
    append_attribute(svg, "font-size", font.size);
    g_string_append_printf(svg->markup, " fill=\"#%06x\" text-anchor=\"%s\"%s>", font.colour,
                           anchors[font.anchor], font.is_bold ? " font-weight=\"bold\"" : "");
    append_text(svg->markup, text);
    g_string_append(svg->markup, "</text>\n");
}

double gs_svg_text_width(const char *text, double size)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    double width = 0;

    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        width += g_unichar_iswide(g_utf8_get_char(at)) ? size : 0.6 * size;
    return width;
}

// Okabe and Ito's palette.
uint32_t gs_svg_series_colour(size_t series)
{
    static const uint32_t colours[] = {0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7,
                                       0x56b4e9, 0xd55e00, 0xf0e442};

    return colours[series % G_N_ELEMENTS(colours)];
}

uint32_t gs_svg_shade(double level)
{
    static const uint32_t stops[] = {0xf7f0d8, 0xf6b656, 0xd9532c, 0x5e1030};
    const size_t spans = G_N_ELEMENTS(stops) - 1;
    double position = fmin(fmax(level, 0), 1) * (double)spans;
    size_t span = MIN((size_t)position, spans - 1);
    uint32_t colour = 0;

    for (unsigned shift = 0; shift < 24; shift += 8) {
        double from = stops[span] >> shift & 0xff;
        double to = stops[span + 1] >> shift & 0xff;

        colour |= (uint32_t)lround(from + (to - from) * (position - (double)span)) << shift;
    }
    return colour;
}

bool gs_svg_can_save(const char *path, GError **error)
{
    const char *extension = strrchr(path, '.');

    if (!extension || g_ascii_strcasecmp(extension, ".svg") != 0)
        return gs_error(error, "%s: the name must end in .svg.", path);
    return gs_can_write(path, error);
}

bool gs_svg_save(const gs_svg *svg, const char *path, GError **error)
{
    g_autofree char *target = gs_write_target(path);
    g_autofree char *document = g_strconcat(svg->markup->str, "</svg>\n", NULL);

    return gs_svg_can_save(path, error) && g_file_set_contents(target, document, -1, error);
}
