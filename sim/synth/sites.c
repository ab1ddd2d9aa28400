#include "synth/sites.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_EXCERPT = 60 };

static void site_free(void *site)
{
    struct site *it = site;

    g_free(it->subject);
    g_array_unref(it->pins);
    g_free(it);
}

static void source_file_free(void *file)
{
    struct source_file *it = file;

    g_free(it->path);
    g_strfreev(it->lines);
    g_free(it);
}

sites *sites_new(void)
{
    sites *it = g_new(sites, 1);

    *it = (sites){g_ptr_array_new_with_free_func(site_free),
                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, source_file_free),
                  g_string_chunk_new(BUFSIZ)};
    return it;
}

void sites_free(sites *it)
{
    g_ptr_array_unref(it->all);
    g_hash_table_unref(it->by_name);
    g_hash_table_unref(it->files);
    g_string_chunk_free(it->names);
    g_free(it);
}

static const struct source_file *file_named(sites *it, const char *path)
{
    struct source_file *file = g_hash_table_lookup(it->files, path);
    g_autofree char *text = NULL;

    if (file || !g_file_get_contents(path, &text, NULL, NULL))
        return file;

    g_autofree char *real = realpath(path, NULL);
    g_autofree char *folder = realpath(".", NULL);
    g_autofree char *prefix = g_strconcat(folder, "/", NULL);

    file = g_new(struct source_file, 1);
    file->path = g_strdup(real && g_str_has_prefix(real, prefix) ? real + strlen(prefix) : path);
    file->lines = g_strsplit(text, "\n", -1);
    file->count = g_strv_length(file->lines);
    g_hash_table_insert(it->files, g_strdup(path), file);
    return file;
}

// Valid UTF-8, with `gap` for each run of blanks and, unless it is kept, no comment.
static char *tidy(const char *code, const char *gap, bool keeps_comment)
{
    GString *text = g_string_new(NULL);

    for (const char *at = code; *at;) {
        size_t length = strcspn(at, " \t\r\n");
        const char *comment = keeps_comment ? NULL : g_strstr_len(at, (gssize)length, "//");

        length = comment ? (size_t)(comment - at) : length;
        g_string_append(text, text->len && length ? gap : "");
        g_string_append_len(text, at, (gssize)length);
        at = comment ? strchrnul(comment, '\n') : at + length;
        at += strspn(at, " \t\r\n");
    }

    g_autofree char *bytes = g_string_free(text, FALSE);
    return g_utf8_make_valid(bytes, -1);
}

char *site_text(const struct site *it)
{
    return tidy(it->file->lines[it->line - 1], " ", true);
}

char *line_essence(const char *line)
{
    return tidy(line, "", false);
}

struct span {
    unsigned line, column, last_line, end_column; // from 1; the end is past the text
};

// A long one loses its middle, since its ends tell it from the expressions around it.
static char *text_of(const struct source_file *file, struct span span)
{
    g_autoptr(GString) code = g_string_new(NULL);

    for (unsigned line = span.line; line <= MIN(span.last_line, file->count); line++) {
        const char *text = file->lines[line - 1];
        size_t end = line == span.last_line ? MIN(span.end_column - 1, strlen(text)) : strlen(text);
        size_t start = line == span.line ? MIN(span.column - 1, end) : 0;

        g_string_append_printf(code, "%.*s\n", (int)(end - start), text + start);
    }

    g_autofree char *whole = tidy(code->str, " ", false);
    glong length = g_utf8_strlen(whole, -1);
    if (length <= LONGEST_EXCERPT)
        return g_steal_pointer(&whole);

    g_autofree char *head = g_utf8_substring(whole, 0, LONGEST_EXCERPT / 2 - 3);
    return g_strconcat(g_strchomp(head), " ... ",
                       g_strchug(g_utf8_offset_to_pointer(whole, length - LONGEST_EXCERPT / 2 + 3)),
                       NULL);
}

static struct span read_span(char *text)
{
    unsigned numbers[4] = {0};

    for (size_t i = 0; i < G_N_ELEMENTS(numbers) && *text; i++)
        numbers[i] = (unsigned)strtoul(text + 1, &text, 10);
    return (struct span){numbers[0], numbers[1], numbers[2], numbers[3]};
}

// Each stretch is FILE:LINE.COLUMN-LINE.COLUMN, with zeros where Yosys has lost track.
bool sites_excerpt(sites *it, const workspace *space, const char *src, struct excerpt *found)
{
    g_auto(GStrv) stretches = g_strsplit(src, "|", -1);
    const char *link = NULL;
    struct span inner = {0};

    for (char **stretch = stretches; *stretch; stretch++) {
        char *colon = strrchr(*stretch, ':');
        struct span span = colon ? read_span(colon) : (struct span){0};

        if (colon && (span.line > inner.line ||
                      (span.line && span.line == inner.line && span.column > inner.column))) {
            *colon = '\0';
            link = *stretch;
            inner = span;
        }
    }

    g_autofree char *path = link ? workspace_real_paths(space, link) : NULL;
    const struct source_file *file = path ? file_named(it, path) : NULL;
    if (!file || inner.line > file->count)
        return false;
    *found = (struct excerpt){file, inner.line, text_of(file, inner)};
    return true;
}

void sites_add_pin(sites *it, const struct excerpt *place, char *subject, struct pin pin)
{
    g_autofree char *words = subject;
    g_autofree char *name = g_strdup_printf("%s:%u %s", place->file->path, place->line, words);
    struct site *site = g_hash_table_lookup(it->by_name, name);

    if (!site) {
        site = g_new(struct site, 1);
        *site = (struct site){place->file, place->line, g_steal_pointer(&words),
                              .pins = g_array_new(FALSE, FALSE, sizeof pin)};
        g_ptr_array_add(it->all, site);
        g_hash_table_insert(it->by_name, g_steal_pointer(&name), site);
    }
    pin.module = g_string_chunk_insert_const(it->names, pin.module);
    pin.cell = g_string_chunk_insert_const(it->names, pin.cell);
    site->width = MAX(site->width, pin.position + 1);
    g_array_append_val(site->pins, pin);
}
