#include "support/command.h"

#include <goldstep/formats/chart.h>
#include <libxml/parser.h>
#include <unistd.h>

// Saves and frees the picture. Fails unless it is well-formed.
static const char *saved(gs_svg *svg, const char **text)
{
    const char *path = scratch_path("picture.svg");

    cr_assert(gs_svg_save(svg, path, NULL));
    gs_svg_free(svg);

    xmlDoc *document = xmlReadFile(path, NULL, XML_PARSE_NONET);
    cr_assert_not_null(document);
    if (text) {
        xmlChar *content = xmlNodeGetContent(xmlDocGetRootElement(document));
        *text = formatted("%s", (char *)content);
        xmlFree(content);
    }
    xmlFreeDoc(document);
    return contents_of(path);
}

Test(svg, keeps_any_bytes_as_text)
{
    const char *name = "<script>a</script> & \"%n\" ]]> \x01\xff\xef\xbf\xbf\t\xc3\xa9";
    const char *shown =
        "<script>a</script> & \"%n\" ]]> \xef\xbf\xbd\xef\xbf\xbd\xef\xbf\xbd \xc3\xa9";
    gs_svg *svg = gs_svg_new(100, 100, name);
    const char *text;

    gs_svg_dot(svg, (struct gs_point){1, 1}, 1, 0, name);
    cr_assert_null(strstr(saved(svg, &text), "<script"));
    cr_assert_str_eq(text, formatted("\n\n%s\n%s\n", shown, shown));
}

Test(svg, ticks_at_round_numbers_and_cuts_a_curve_off_at_the_top)
{
    struct gs_chart chart = {
        gs_svg_new(400, 300, ""), {100, 100, 200, 100}, {.high = 0.7}, {.high = 10}};
    const struct gs_point values[] = {{0, 0}, {0.35, 5}, {0.7, 15}, {0.7, 99}};
    const char *text;

    gs_chart_draw_axes(&chart);
    gs_chart_draw_curve(&chart, values, G_N_ELEMENTS(values), 0);
    assert_contains(saved(chart.svg, &text), "points=\"200,150 250,100\"");
    assert_contains(text, "0.6\n");
    cr_assert_null(strstr(text, "0.7, "));
}

Test(svg, draws_named_bars_in_named_rows)
{
    struct gs_chart chart = {gs_svg_new(400, 300, ""),
                             {100, 100, 200, 100},
                             {.high = 100},
                             {.low = 2, .names = (const char *const[]){"upper", "lower", NULL}}};

    gs_chart_draw_axes(&chart);
    gs_chart_draw_bar(&chart, 0, 10, 60, 0, "fits");
    gs_chart_draw_bar(&chart, 1, 70, 70, 0, "does not");

    const char *markup = saved(chart.svg, NULL);
    assert_contains(markup, "x=\"120\" y=\"105\" width=\"100\" height=\"40\"");
    assert_contains(markup, "x=\"240\" y=\"155\" width=\"1\"");
    assert_contains(markup, ">lower</text>");
    assert_contains(markup, ">fits</text>");
    assert_contains(markup, "<title>does not</title>");
    cr_assert_null(strstr(markup, "does not</text>"));
}

Test(svg, saves_through_a_link_and_over_no_other_kind_of_file)
{
    g_autoptr(gs_svg) svg = gs_svg_new(10, 10, "");
    const char *table = scratch_write("table.csv", "1\n");
    const char *target = scratch_write("target.svg", "");

    cr_assert_not(gs_svg_save(svg, table, NULL));
    cr_assert_str_eq(contents_of(table), "1\n");
    cr_assert_eq(symlink(target, scratch_path("link.svg")), 0);
    cr_assert(gs_svg_save(svg, scratch_path("link.svg"), NULL));
    assert_contains(contents_of(target), "</svg>");
}
