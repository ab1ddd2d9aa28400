#include "folder.h"

#include "builder/files.h"

#include <stdio.h>

static const char record_name[] = ".goldstep-partition"; // as sha256sum writes it

#define FOR_FILES(file, files) \
    for (GTreeNode * (file) = g_tree_node_first(files); (file); (file) = g_tree_node_next(file))

static int compare_paths(const void *one, const void *other, void *unused)
{
    (void)unused;
    return strcmp(one, other);
}

GTree *files_new(void)
{
    return g_tree_new_full(compare_paths, NULL, g_free, g_free);
}

void files_add_folder(GTree *files, const char *name, GTree *inner)
{
    FOR_FILES (file, inner) {
        g_tree_insert(files, g_build_filename(name, g_tree_node_key(file), NULL),
                      g_strdup(g_tree_node_value(file)));
    }
}

bool files_write(GTree *files, const char *folder, GError **error)
{
    FOR_FILES (file, files) {
        g_autofree char *path = g_build_filename(folder, g_tree_node_key(file), NULL);
        g_autofree char *parent = g_path_get_dirname(path);

        if (!folder_make(parent, error) ||
            !g_file_set_contents_full(path, g_tree_node_value(file), -1,
                                      G_FILE_SET_CONTENTS_CONSISTENT, 0666, error))
            return false;
    }
    return true;
}

bool is_among_files(const char *path, const GPtrArray *inputs)
{
    for (guint i = 0; i < inputs->len; i++)
        if (is_same_file(path, inputs->pdata[i]))
            return true;
    return false;
}

static char *checksum_of(const char *text)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

// The files that an earlier run wrote and nobody has changed since. The caller must unref it.
static GTree *find_own(const char *folder)
{
    g_autofree char *record = file_read(folder, record_name, NULL);
    g_auto(GStrv) lines = g_strsplit(record ? record : "", "\n", -1);
    GTree *own = files_new();

    for (char **line = lines; *line; line++) {
        g_auto(GStrv) parts = g_strsplit(*line, "  ", 2);
        bool is_inside = g_strv_length(parts) == 2 && !strstr(parts[1], "../");
        g_autofree char *text = is_inside ? file_read(folder, parts[1], NULL) : NULL;
        g_autofree char *checksum = text ? checksum_of(text) : NULL;

        if (g_strcmp0(checksum, parts[0]) == 0 && text)
            g_tree_insert(own, g_strdup(parts[1]), g_steal_pointer(&text));
    }
    return own;
}

bool files_can_publish(GTree *files, const char *folder, const GPtrArray *inputs, GError **error)
{
    g_autoptr(GTree) own = find_own(folder);

    FOR_FILES (file, files) {
        g_autofree char *path = g_build_filename(folder, g_tree_node_key(file), NULL);

        if (is_among_files(path, inputs))
            return gs_error(error, "%s is an input of this run, and would be overwritten", path);
        if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_tree_lookup(own, g_tree_node_key(file)))
            return gs_error(
                error,
                "%s would be overwritten, and is not as goldstep partition left it; move "
                "it, or choose another folder",
                path);
    }
    return true;
}

static void add_to_record(GString *record, GTreeNode *file)
{
    g_autofree char *checksum = checksum_of(g_tree_node_value(file));

    g_string_append_printf(record, "%s  %s\n", checksum, (char *)g_tree_node_key(file));
}

bool files_publish(GTree *files, const char *folder, const GPtrArray *inputs, GError **error)
{
    g_autoptr(GTree) own = find_own(folder);
    g_autoptr(GString) record = g_string_new(NULL);

    if (!files_can_publish(files, folder, inputs, error) || !files_write(files, folder, error))
        return false;
    FOR_FILES (file, own) {
        g_autofree char *path = g_build_filename(folder, g_tree_node_key(file), NULL);
        g_autofree char *parent = g_path_get_dirname(path);

        if (g_tree_lookup(files, g_tree_node_key(file)))
            continue;
        if (is_among_files(path, inputs))
            add_to_record(record, file);
        else if (remove(path) == 0)
            rmdir(parent); // if that was its last
    }
    FOR_FILES (file, files)
        add_to_record(record, file);
    return file_write(folder, record_name, record->str, error);
}
