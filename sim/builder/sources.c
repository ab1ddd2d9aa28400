#include "builder/sources.h"

#include "builder/files.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

sources *sources_new(void)
{
    sources *all = g_new(sources, 1);

    *all = (sources){words_new(), words_new(), words_new(), words_new(), words_new(),
                     words_new(), words_new(), words_new(), words_new()};
    return all;
}

void sources_free(sources *all)
{
    GPtrArray *lists[] = {all->verilog, all->verilog_libraries, all->c,      all->linked,
                          all->folders, all->defines,           all->vflags, all->cflags,
                          all->ldflags};

    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    g_free(all);
}

// A file named twice, even by two paths, would define its modules or functions twice.
static void add_once(GPtrArray *paths, const char *path)
{
    for (guint i = 0; i < paths->len; i++)
        if (is_same_file(path, paths->pdata[i]))
            return;
    words_addf(paths, "%s%s", strchr("-+@", *path) ? "./" : "", path);
}

bool sources_add_folder(sources *all, const char *folder, GError **error)
{
    g_autofree char *plain = g_strdup(folder);

    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return gs_error(error, "%s: no such folder", folder);
    for (size_t end = strlen(plain); end > 1 && plain[end - 1] == '/'; end--)
        plain[end - 1] = '\0';
    add_once(all->folders, plain);
    return true;
}

static bool has_extension(const char *path, const char *extensions)
{
    g_autofree char *pattern = g_strdup_printf("\\.(%s)$", extensions);

    return g_regex_match_simple(pattern, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static bool add_file(sources *all, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);

    if (access(path, R_OK) != 0)
        return gs_error(error, "%s: %s", path, g_strerror(errno));
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return gs_error(error, "%s: not a file", path);

    if (has_extension(path, "c")) {
        add_once(all->c, path);
    } else if (has_extension(path, "o|a|so(\\.[0-9.]+)?")) {
        add_once(all->linked, path);
    } else if (has_extension(path, "s?vh?|vlt")) {
        add_once(all->verilog, path);
        return sources_add_folder(all, folder, error);
    } else if (!has_extension(path, "h")) { // harmless, and what a glob or a Makefile's $^ gives
        return gs_error(error,
                        "%s: not Verilog (.v, .sv), C (.c) or a library (.o, .a, .so); a list of "
                        "files goes after -f, and a table after --vectors",
                        path);
    }
    return true;
}

bool sources_add(sources *all, const char *argument, GError **error)
{
    bool is_folders = g_str_has_prefix(argument, "+incdir+");

    if (!is_folders && !g_str_has_prefix(argument, "+define+"))
        return add_file(all, argument, error);

    g_auto(GStrv) values = g_strsplit(strchr(argument + 1, '+') + 1, "+", -1);
    for (char **value = values; *value; value++) {
        if (**value && is_folders && !sources_add_folder(all, *value, error))
            return false;
        if (**value && !is_folders)
            words_add(all->defines, *value, NULL);
    }
    return true;
}
