// Reads Verilator's coverage files. Each point is a line "C 'FIELDS' COUNT", where a field is
// \001 NAME \002 VALUE.

#include "runner/coverage.h"

#include "builder/files.h"
#include "builder/verilator.h"

#include <stdlib.h>

struct coverage {
    json_t *counts; // by a point's fields
};

coverage *coverage_new(void)
{
    coverage *it = g_new(coverage, 1);

    it->counts = json_object();
    return it;
}

void coverage_free(coverage *it)
{
    if (it)
        json_decref(it->counts);
    g_free(it);
}

static void add_count(json_t *counts, const char *key, json_int_t count)
{
    json_object_set_new_nocheck(counts, key, json_integer(json_whole(counts, key) + count));
}

// See sim_save_coverage().
static const struct part {
    const char *suffix;
    int line_weight, toggle_weight;
} parts[] = {{".end", 1, 1}, {".start", -1, -1}, {".initial", 1, 0}};

static bool add_file(coverage *it, const char *folder, const json_t *sim, struct part part,
                     GError **error)
{
    g_autofree char *name = g_strconcat(json_text(sim, "coverage"), part.suffix, NULL);
    g_autofree char *text = file_read(folder, name, error);
    char *rest = text;

    if (text && !g_str_has_suffix(text, "\n"))
        return gs_error(error, "%s/%s: the coverage file is cut short; is the disk full?", folder,
                        name);
    for (char *line; text && (line = strsep(&rest, "\n"));) {
        char *end = strrchr(line, '\'');

        if (g_str_has_prefix(line, "C '")) {
            int weight = strstr(line, "\002v_toggle/") ? part.toggle_weight : part.line_weight;
            *end = '\0';
            add_count(it->counts, line + strlen("C '"),
                      weight * g_ascii_strtoll(end + 1, NULL, 10));
        }
    }
    return text;
}

bool coverage_add_run(coverage *it, const char *folder, const json_t *run, GError **error)
{
    const char *name;
    json_t *test;
    json_t *sim;
    size_t i;

    json_object_foreach (json_object_get(run, "tests"), name, test)
        json_array_foreach (json_object_get(test, "sims"), i, sim)
            for (size_t j = 0; j < G_N_ELEMENTS(parts); j++)
                if (!add_file(it, folder, sim, parts[j], error))
                    return false;
    return true;
}

static char *field_of(const char *point, const char *name)
{
    g_autofree char *label = g_strconcat("\001", name, "\002", NULL);
    const char *value = strstr(point, label);

    value = value ? value + strlen(label) : "";
    return g_strndup(value, strcspn(value, "\001"));
}

// A module's points differ between its instances only in their hierarchy and their parameters.
static json_t *merge_instances(const json_t *counts)
{
    g_autoptr(GRegex) instance =
        g_regex_new("\001h\002[^\001]*|\001page\002\\w+\\K/[^\001]*", G_REGEX_RAW, 0, NULL);
    json_t *merged = json_object();
    const char *point;
    json_t *count;

    json_object_foreach ((json_t *)counts, point, count) {
        g_autofree char *key = g_regex_replace_literal(instance, point, -1, 0, "", 0, NULL);
        add_count(merged, key, json_integer_value(count));
    }
    return merged;
}

static json_t *member_made(json_t *object, const char *key, json_t *(*make)(void))
{
    if (!json_object_get(object, key))
        json_object_set_new_nocheck(object, key, make());
    return json_object_get(object, key);
}

static json_t *line_of(json_t *file, long number)
{
    g_autofree char *key = g_strdup_printf("%ld", number);

    return member_made(file, key, json_object);
}

// `spans` are as in "3,7-9". A line that several blocks share counts as the rarest of them.
static void count_lines(json_t *file, char *spans, json_int_t count)
{
    for (char *at = spans; g_ascii_isdigit(*at); at += *at == ',') {
        long first = strtol(at, &at, 10);
        long last = *at == '-' ? strtol(at + 1, &at, 10) : first;

        for (long number = first; number <= last; number++) {
            json_t *line = line_of(file, number);

            if (!json_object_get(line, "count") || count < json_whole(line, "count"))
                json_object_set_new(line, "count", json_integer(count));
        }
    }
}

static void place_point(json_t *files, const char *point, json_int_t count)
{
    g_autofree char *path = field_of(point, "f");
    g_autofree char *number = field_of(point, "l");
    g_autofree char *page = field_of(point, "page");
    g_autofree char *spans = field_of(point, "S");
    g_autofree char *signal = field_of(point, "o");
    json_t *file = member_made(files, path, json_object);
    json_t *line = line_of(file, strtol(number, NULL, 10));

    if (strcmp(page, "v_toggle") == 0) {
        json_add(line, "toggles", 1);
        if (!count)
            json_array_append_new(member_made(line, "untoggled", json_array),
                                  json_from_bytes(signal));
        return;
    }
    count_lines(file, spans, count);
    if (strcmp(page, "v_branch") == 0)
        json_array_append_new(member_made(line, "branches", json_array), json_integer(count));
}

json_t *coverage_by_line(const coverage *it)
{
    g_autoptr(json_t) merged = merge_instances(it->counts);
    g_autoptr(json_t) files = json_object();
    json_t *by_real_path = json_object();
    const char *key;
    json_t *value;

    json_object_foreach (merged, key, value)
        place_point(files, key, json_integer_value(value));
    json_object_foreach (files, key, value) {
        g_autofree char *users = verilator_real_paths(key);
        g_autofree char *real = realpath(users, NULL);

        json_object_set_nocheck(by_real_path, real ? real : users, value);
    }
    return by_real_path;
}
