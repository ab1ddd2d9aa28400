#include "builder/files.h"

#include "builder/words.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>

char *data_path(const char *relative)
{
    g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *path = g_build_filename(executable, "../../share/goldstep", relative, NULL);

    return g_canonicalize_filename(path, NULL);
}

char *file_read(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *contents = NULL;

    g_file_get_contents(path, &contents, NULL, error);
    return contents;
}

bool file_write(const char *folder, const char *name, const char *contents, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);

    return g_file_set_contents_full(
        path, contents, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
        0666, error);
}

bool is_same_file(const char *path, const char *other)
{
    struct stat one;
    struct stat two;

    return stat(path, &one) == 0 && stat(other, &two) == 0 && one.st_dev == two.st_dev &&
           one.st_ino == two.st_ino;
}

bool folder_make(const char *folder, GError **error)
{
    return g_mkdir_with_parents(folder, 0777) == 0 ||
           gs_error(error, "%s: cannot make this folder: %s", folder, g_strerror(errno));
}

char *folder_make_scratch(const char *parent, GError **error)
{
    g_autofree char *folder = g_build_filename(parent, ".scratch-XXXXXX", NULL);

    if (!folder_make(parent, error))
        return NULL;
    if (!g_mkdtemp_full(folder, 0777)) {
        (void)gs_error(error, "%s: cannot write in this folder: %s", parent, g_strerror(errno));
        return NULL;
    }
    return g_steal_pointer(&folder);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void folder_remove(const char *folder)
{
    if (folder)
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

GPtrArray *folder_list(const char *folder, const char *suffix)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    GPtrArray *paths = words_new();

    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (g_str_has_suffix(name, suffix))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    words_sort(paths);
    return paths;
}
