// -f lists, as simulators read them.

#include "builder/sources.h"

enum { DEEPEST_NESTING = 16 };

struct list {
    sources *all;
    char *folder;
    unsigned depth;
    bool is_beside; // -F: paths are relative to the list
    char *option;   // waiting for its value
};

static bool read_list(sources *all, const char *path, bool is_beside, unsigned depth,
                      GError **error);

static gboolean expand_variable(const GMatchInfo *match, GString *result, void *error)
{
    g_autofree char *name = g_match_info_fetch(match, 1);

    if (!g_getenv(name))
        return !gs_error(error, "the environment variable %s is not set", name);
    g_string_append(result, g_getenv(name));
    return FALSE;
}

static char *resolve(const struct list *list, const char *path)
{
    g_autofree char *beside = g_build_filename(list->folder, path, NULL);

    if (g_path_is_absolute(path) || !g_file_test(beside, G_FILE_TEST_EXISTS) ||
        (!list->is_beside && g_file_test(path, G_FILE_TEST_EXISTS)))
        return g_strdup(path);
    return g_steal_pointer(&beside);
}

static bool take_value(const struct list *list, char option, const char *value, GError **error)
{
    g_autofree char *path = resolve(list, value);

    switch (option) {
    case 'D':
        words_add(list->all->defines, value, NULL);
        return true;
    case 'v':
        words_add(list->all->verilog_libraries, path, NULL);
        return true;
    case 'f':
    case 'F':
        return read_list(list->all, path, option == 'F', list->depth + 1, error);
    case 'I':
    case 'y':
        return sources_add_folder(list->all, path, error);
    default:
        return sources_add(list->all, path, error);
    }
}

static bool take_word(struct list *list, const char *word, GError **error)
{
    g_autofree char *option = g_steal_pointer(&list->option);

    if (option)
        return take_value(list, option[1], word, error);
    if (word[0] == '-' && word[1] && strchr("DIfFvy", word[1]) && !word[2]) {
        list->option = g_strdup(word);
    } else if (g_str_has_prefix(word, "-D") || g_str_has_prefix(word, "-I")) {
        return take_value(list, word[1], word + 2, error);
    } else if (g_str_has_prefix(word, "+incdir+")) {
        g_auto(GStrv) folders = g_strsplit(word + strlen("+incdir+"), "+", -1);
        for (char **folder = folders; *folder; folder++)
            if (**folder && !take_value(list, 'I', *folder, error))
                return false;
    } else if (g_regex_match_simple("^(\\+libext\\+|-W|-sv$)", word, G_REGEX_RAW, 0)) {
        words_add(list->all->vflags, word, NULL);
    } else if (g_str_has_prefix(word, "+define+")) {
        return sources_add(list->all, word, error);
    } else if (strchr("+-", word[0])) {
        return gs_error(error, "a list cannot hold %s; give it on the command line, or in --vflags",
                        word);
    } else {
        return take_value(list, '\0', word, error);
    }
    return true;
}

static bool take_line(struct list *list, char *line, GError **error)
{
    g_autoptr(GRegex) variable =
        g_regex_new("\\$(?|(\\w+)|\\{(\\w+)\\}|\\((\\w+)\\))", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) word = g_regex_new("(?|\"([^\"]*)\"|(\\S+))", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *whole = resolve(list, g_strstrip(line));

    // A line that is one path needs no quotes around its spaces.
    if (!list->option && g_file_test(whole, G_FILE_TEST_IS_REGULAR))
        return sources_add(list->all, whole, error);
    for (g_regex_match(word, line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *text = g_match_info_fetch(match, 1);
        g_autofree char *expanded =
            g_regex_replace_eval(variable, text, -1, 0, 0, expand_variable, error, NULL);

        if (*error || (*expanded && !take_word(list, expanded, error)))
            return false;
    }
    return true;
}

static gboolean keep_line_breaks(const GMatchInfo *match, GString *result, void *unused)
{
    g_autofree char *comment = g_match_info_fetch(match, 0);

    (void)unused;
    for (const char *next = comment; (next = strchr(next, '\n')); next++)
        g_string_append_c(result, '\n');
    return FALSE;
}

static bool read_list(sources *all, const char *path, bool is_beside, unsigned depth,
                      GError **error)
{
    g_autoptr(GRegex) comment =
        g_regex_new("^\\xEF\\xBB\\xBF|(?<![^\\s\\xBF])(?://[^\\n]*|#[^\\n]*|/\\*.*?\\*/)",
                    G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *text = NULL;
    struct list list = {all, folder, depth, is_beside, NULL};
    bool ok = true;

    if (depth > DEEPEST_NESTING)
        return gs_error(error, "%s: the lists include each other", path);
    if (!g_file_get_contents(path, &text, NULL, error))
        return false;

    g_autofree char *bare =
        g_regex_replace_eval(comment, text, -1, 0, 0, keep_line_breaks, NULL, NULL);
    g_auto(GStrv) lines = g_regex_split_simple("\\r\\n?|\\n", bare, G_REGEX_RAW, 0);
    for (unsigned i = 0; ok && lines[i]; i++) {
        ok = take_line(&list, lines[i], error);
        if (!ok && !g_str_has_suffix((*error)->message, "each other"))
            g_prefix_error(error, "%s:%u: ", path, i + 1);
    }
    if (ok && list.option)
        ok = gs_error(error, "%s: %s, at the end, has no value", path, list.option);
    g_free(list.option);
    return ok;
}

bool sources_add_list(sources *all, const char *path, GError **error)
{
    return read_list(all, path, false, 0, error);
}
