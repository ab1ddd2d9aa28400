// Coverage as lcov data, and as one page of HTML.

#include "builder/files.h"
#include "builder/template.h"
#include "builder/words.h"
#include "runner/coverage.h"

enum { MOST_SIGNALS_LISTED = 8 };

struct totals {
    json_int_t lines, lines_hit, toggles, toggles_hit;
};

struct writer {
    GString *lcov, *summary, *listings;
    struct totals all;
    unsigned files;
};

// Its arguments are escaped.
#define APPEND_HTML(text, ...)                                        \
    do {                                                              \
        g_autofree char *html = g_markup_printf_escaped(__VA_ARGS__); \
        g_string_append(text, html);                                  \
    } while (0)

static char *untoggled_words(const json_t *untoggled)
{
    GString *words = g_string_new(json_array_size(untoggled) ? "never toggled:" : "");
    size_t count = json_array_size(untoggled);

    for (size_t i = 0; i < MIN(count, MOST_SIGNALS_LISTED); i++)
        g_string_append_printf(words, " %s", json_string_value(json_array_get(untoggled, i)));
    if (count > MOST_SIGNALS_LISTED)
        g_string_append_printf(words, " and %zu more", count - MOST_SIGNALS_LISTED);
    return g_string_free(words, FALSE);
}

static void add_line(const struct writer *it, struct totals *totals, unsigned number,
                     const char *text, const json_t *line)
{
    const json_t *untoggled = json_object_get(line, "untoggled");
    const json_t *branches = json_object_get(line, "branches");
    bool has_count = json_object_get(line, "count");
    json_int_t count = json_whole(line, "count");
    g_autofree char *count_text = has_count ? g_strdup_printf("%lld", count) : g_strdup("");
    g_autofree char *remark = untoggled_words(untoggled);

    totals->lines += has_count;
    totals->lines_hit += count > 0;
    totals->toggles += json_whole(line, "toggles");
    totals->toggles_hit += json_whole(line, "toggles") - (json_int_t)json_array_size(untoggled);
    if (has_count)
        g_string_append_printf(it->lcov, "DA:%u,%lld\n", number, count);
    for (size_t i = 0; i < json_array_size(branches); i++)
        g_string_append_printf(it->lcov, "BRDA:%u,0,%zu,%lld\n", number, i,
                               json_integer_value(json_array_get(branches, i)));
    APPEND_HTML(it->listings, "<tr class=\"%s\"><td>%u<td>%s<td>%s <em>%s</em>\n",
                has_count && !count ? "missed"
                : untoggled         ? "still"
                : has_count         ? "hit"
                                    : "",
                number, count_text, text, remark);
}

static void add_share(GString *row, json_int_t hit, json_int_t total)
{
    json_int_t tenths = total ? 1000 * hit / total : 0; // rounded down: 100% means all

    if (total)
        g_string_append_printf(row, "<td>%lld.%lld%%<td>%lld of %lld", tenths / 10, tenths % 10,
                               hit, total);
    else
        g_string_append(row, "<td><td>");
}

static void add_shares(GString *row, const struct totals *totals)
{
    add_share(row, totals->lines_hit, totals->lines);
    add_share(row, totals->toggles_hit, totals->toggles);
    g_string_append_c(row, '\n');
}

static bool add_source(struct writer *it, const char *path, const json_t *lines, GError **error)
{
    g_autofree char *bytes = file_read("", path, error);
    g_autofree char *source = bytes ? g_utf8_make_valid(bytes, -1) : NULL;
    g_autofree char *shown_path = g_filename_display_name(path);
    g_autofree char *name = g_path_get_basename(shown_path);
    char *rest = source;
    struct totals totals = {0};

    g_string_append_printf(it->lcov, "SF:%s\n", path);
    APPEND_HTML(it->listings, "<h2 id=\"f%u\">%s</h2>\n<table class=\"source\">\n", it->files,
                shown_path);
    for (unsigned number = 1; rest && *rest; number++) {
        g_autofree char *key = g_strdup_printf("%u", number);
        add_line(it, &totals, number, g_strchomp(strsep(&rest, "\n")), json_object_get(lines, key));
    }
    g_string_append(it->listings, "</table>\n");
    g_string_append_printf(it->lcov, "LF:%lld\nLH:%lld\nend_of_record\n", totals.lines,
                           totals.lines_hit);
    APPEND_HTML(it->summary, "<tr><td><a href=\"#f%u\">%s</a>", it->files++, name);
    add_shares(it->summary, &totals);
    it->all =
        (struct totals){it->all.lines + totals.lines, it->all.lines_hit + totals.lines_hit,
                        it->all.toggles + totals.toggles, it->all.toggles_hit + totals.toggles_hit};
    return source;
}

json_t *coverage_write(const coverage *it, const char *stem, GError **error)
{
    g_autoptr(json_t) files = coverage_by_line(it);
    g_autoptr(GPtrArray) paths = words_new();
    g_autoptr(GString) lcov = g_string_new(NULL);
    g_autoptr(GString) summary = g_string_new(NULL);
    g_autoptr(GString) listings = g_string_new(NULL);
    struct writer writer = {.lcov = lcov, .summary = summary, .listings = listings};
    const char *path;
    json_t *lines;

    json_object_foreach (files, path, lines)
        words_add(paths, path, NULL);
    words_sort(paths);
    for (guint i = 0; i < paths->len; i++)
        if (!add_source(&writer, paths->pdata[i], json_object_get(files, paths->pdata[i]), error))
            return NULL;
    g_string_append(summary, "<tr class=\"total\"><td>All");
    add_shares(summary, &writer.all);

    g_autofree char *folder = g_path_get_dirname(stem);
    g_autofree char *lcov_path = g_strconcat(stem, ".info", NULL);
    g_autofree char *html_path = g_strconcat(stem, ".html", NULL);
    g_autofree char *page = template_fill("coverage.html.in", error, "SUMMARY", summary->str,
                                          "LISTINGS", listings->str, NULL);
    if (!page || !folder_make(folder, error) || !file_write("/", lcov_path, lcov->str, error) ||
        !file_write("/", html_path, page, error))
        return NULL;
    return json_pack("{sI sI sI sI so so}", "lines", writer.all.lines, "lines_hit",
                     writer.all.lines_hit, "toggles", writer.all.toggles, "toggles_hit",
                     writer.all.toggles_hit, "lcov", json_from_bytes(lcov_path), "html",
                     json_from_bytes(html_path));
}
