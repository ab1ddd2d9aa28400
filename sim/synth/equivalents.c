#include "synth/equivalents.h"

#include <stdlib.h>

struct reader {
    GArray *entries;
    const sites *all;
    char *file, *essence; // of the source line that the entries are under
    guint first_unexplained;
};

static void equivalent_clear(void *entry)
{
    struct equivalent *it = entry;

    g_free(it->place);
    g_free(it->reason);
    g_ptr_array_unref(it->sites);
}

GArray *equivalents_new(void)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(struct equivalent));

    g_array_set_clear_func(entries, equivalent_clear);
    return entries;
}

static struct equivalent *entry_at(const GArray *entries, guint index)
{
    return &g_array_index(entries, struct equivalent, index);
}

static bool lists(const struct equivalent *it, const struct mutant *mutant)
{
    return g_ptr_array_find(it->sites, mutant->site, NULL) && mutant->position >= it->first &&
           mutant->position <= it->last && (it->change == CHANGES || it->change == mutant->change);
}

const struct equivalent *equivalents_find(const GArray *entries, const struct mutant *mutant)
{
    for (guint i = 0; i < entries->len; i++)
        if (lists(entry_at(entries, i), mutant))
            return entry_at(entries, i);
    return NULL;
}

// The groups of the pattern, from index 1, with "" for one that took no part; or NULL.
static GStrv groups_of(const char *pattern, const char *line)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    return g_regex_match(regex, line, 0, &match) ? g_match_info_fetch_all(match) : NULL;
}

static bool is_on_line(const struct reader *it, const struct site *site)
{
    g_autofree char *name = g_path_get_basename(site->file->path);
    g_autofree char *essence =
        strcmp(name, it->file) == 0 ? line_essence(site->file->lines[site->line - 1]) : NULL;

    return g_strcmp0(essence, it->essence) == 0;
}

static bool lists_any_mutant(const struct equivalent *entry)
{
    for (guint i = 0; i < entry->sites->len; i++) {
        g_autoptr(GArray) mutants = mutants_of_site(entry->sites->pdata[i]);

        for (guint j = 0; j < mutants->len; j++)
            if (lists(entry, &g_array_index(mutants, struct mutant, j)))
                return true;
    }
    return false;
}

// `groups` are the first bit, the last bit, the subject and the change.
static bool add_entry(struct reader *it, const char *place, char **groups, GError **error)
{
    struct equivalent entry = {g_strdup(place), NULL, g_ptr_array_new(), 0, G_MAXUINT, CHANGES};
    g_autofree char *subject = line_essence(groups[3]);
    bool has_line = false;

    if (*groups[1]) {
        entry.first = (unsigned)strtoul(groups[1], NULL, 10);
        entry.last = (unsigned)strtoul(*groups[2] ? groups[2] : groups[1], NULL, 10);
    }
    for (enum change change = 0; change < CHANGES; change++)
        if (g_ascii_strcasecmp(groups[4], change_words[change]) == 0)
            entry.change = change;
    for (guint i = 0; it->file && i < it->all->all->len; i++) {
        struct site *site = it->all->all->pdata[i];
        g_autofree char *own = is_on_line(it, site) ? line_essence(site->subject) : NULL;

        has_line |= own != NULL;
        if (g_strcmp0(own, subject) == 0)
            g_ptr_array_add(entry.sites, site);
    }
    g_array_append_val(it->entries, entry);

    if (!it->file)
        return gs_error(error, "%s: a change goes under its line, 'FILE: TEXT'", place);
    if (!has_line)
        return gs_error(error,
                        "%s: this entry no longer matches: the design has no logic on such a line "
                        "of %s. Update it or delete it",
                        place, it->file);
    return lists_any_mutant(&entry) ||
           gs_error(error,
                    "%s: this entry no longer matches: its line of %s has no such mutant. Update "
                    "it or delete it",
                    place, it->file);
}

static bool add_reason(struct reader *it, const char *place, const char *reason, GError **error)
{
    if (it->first_unexplained == it->entries->len)
        return gs_error(error, "%s: this reason follows no change", place);
    for (; it->first_unexplained < it->entries->len; it->first_unexplained++)
        entry_at(it->entries, it->first_unexplained)->reason = g_strdup(reason);
    return true;
}

static bool read_line(struct reader *it, const char *place, const char *line, GError **error)
{
    g_auto(GStrv) reason = groups_of("^because\\s+(.+)", line);
    g_auto(GStrv) source = groups_of("^([^`]+?\\.\\w+)(?::\\d+)?:\\s+(.+)", line);
    g_auto(GStrv) change =
        groups_of("^(?:[[:xdigit:]]{8}\\s+)?(?:bits? (\\d{1,9})(?: to (\\d{1,9}))? of )?(.+) "
                  "(?:is|are) (stuck at [01]|inverted|wrong)$",
                  line);

    if (!*line || *line == '#')
        return true;
    if (reason)
        return add_reason(it, place, reason[1], error);
    if (source) {
        g_free(it->file);
        g_free(it->essence);
        it->file = g_path_get_basename(source[1]);
        it->essence = line_essence(source[2]);
        return true;
    }
    if (change)
        return add_entry(it, place, change, error);
    return gs_error(error,
                    "%s: expected a source line or a change, as the report prints them, or "
                    "'because' and a reason",
                    place);
}

bool equivalents_read(GArray *entries, const char *path, const sites *all, GError **error)
{
    struct reader it = {entries, all, .first_unexplained = entries->len};
    g_autofree char *bytes = NULL;
    size_t size;

    if (!g_file_get_contents(path, &bytes, &size, error))
        return false;

    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)size);
    g_auto(GStrv) lines = g_regex_split_simple(
        "\\R", text + (g_str_has_prefix(text, "\uFEFF") ? strlen("\uFEFF") : 0), 0, 0);
    bool ok = true;

    for (size_t i = 0; ok && lines[i]; i++) {
        g_autofree char *place = g_strdup_printf("%s:%zu", path, i + 1);
        ok = read_line(&it, place, g_strstrip(lines[i]), error);
    }
    g_free(it.file);
    g_free(it.essence);
    return ok && (it.first_unexplained == entries->len ||
                  gs_error(error, "%s: no reason follows this change; add a line 'because ...'",
                           entry_at(entries, it.first_unexplained)->place));
}
