// Verilator finds a module by its file's name, but a package must be listed, and ahead of its uses.

#include "builder/files.h"
#include "builder/sources.h"

#define WORD_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

struct source_file {
    const char *path;
    char *text;
    GPtrArray *packages; // for each that it declares, a pattern that finds uses of it
    bool is_placed;
};

static void place(struct source_file *files, guint count, guint index, GPtrArray *ordered)
{
    struct source_file *file = &files[index];

    if (file->is_placed)
        return;
    file->is_placed = true;
    for (guint i = 0; i < count; i++)
        for (guint j = 0; j < files[i].packages->len; j++)
            if (g_regex_match(files[i].packages->pdata[j], file->text, 0, NULL))
                place(files, count, i, ordered);
    words_add(ordered, file->path, NULL);
}

static struct source_file scan(const char *path)
{
    g_autoptr(GRegex) comment =
        g_regex_new("//[^\\n]*|/\\*.*?\\*/", G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GRegex) declaration = g_regex_new("\\bpackage\\s+(\\w+)\\s*;", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *text = NULL;
    struct source_file file = {
        path, .packages = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref)};

    g_file_get_contents(path, &text, NULL, NULL);
    file.text = text ? g_regex_replace_literal(comment, text, -1, 0, " ", 0, NULL) : NULL;
    file.text = file.text ? file.text : g_strdup("");
    for (g_regex_match(declaration, file.text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *use = g_match_info_expand_references(match, "\\\\b\\1\\\\s*::", NULL);
        g_ptr_array_add(file.packages, g_regex_new(use, G_REGEX_RAW, 0, NULL));
    }
    return file;
}

static void source_file_clear(void *file)
{
    g_free(((struct source_file *)file)->text);
    g_ptr_array_unref(((struct source_file *)file)->packages);
}

static GArray *scan_all(const GPtrArray *paths)
{
    GArray *files = g_array_new(FALSE, FALSE, sizeof(struct source_file));

    g_array_set_clear_func(files, source_file_clear);
    for (guint i = 0; i < paths->len; i++) {
        struct source_file file = scan(paths->pdata[i]);
        g_array_append_val(files, file);
    }
    return files;
}

static bool any_declares(const struct source_file *files, guint count, const char *package)
{
    g_autofree char *use = g_strconcat(package, "::", NULL);

    for (guint i = 0; i < count; i++)
        for (guint j = 0; j < files[i].packages->len; j++)
            if (g_regex_match(files[i].packages->pdata[j], use, 0, NULL))
                return true;
    return false;
}

// From each NAME to the first NAME.sv in the folders.
static GHashTable *files_by_name(const GPtrArray *folders)
{
    GHashTable *files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    for (guint i = folders->len; i-- > 0;) {
        g_autoptr(GPtrArray) paths = folder_list(folders->pdata[i], ".sv");

        for (guint j = 0; j < paths->len; j++) {
            char *name = g_path_get_basename(paths->pdata[j]);

            *strrchr(name, '.') = '\0';
            g_hash_table_insert(files, name, g_strdup(paths->pdata[j]));
        }
    }
    return files;
}

// Follows each word that names a file, since a module that Verilator will find may use a package.
static void follow_names(sources *all, const char *text, GHashTable *unread, const GArray *listed)
{
    for (const char *at = text; *(at += strcspn(at, WORD_LETTERS));
         at += strspn(at, WORD_LETTERS)) {
        g_autofree char *word = g_strndup(at, strspn(at, WORD_LETTERS));
        g_autofree char *path = g_strdup(g_hash_table_lookup(unread, word));

        if (!g_hash_table_remove(unread, word) || words_contain(all->verilog, path) ||
            any_declares((void *)listed->data, listed->len, word))
            continue;

        struct source_file file = scan(path);
        if (any_declares(&file, 1, word))
            words_add(all->verilog, path, NULL);
        follow_names(all, file.text, unread, listed);
        source_file_clear(&file);
    }
}

static void add_unlisted(sources *all)
{
    g_autoptr(GHashTable) unread = files_by_name(all->folders);
    g_autoptr(GArray) listed = scan_all(all->verilog);

    for (guint i = 0; g_hash_table_size(unread) && i < listed->len; i++)
        follow_names(all, g_array_index(listed, struct source_file, i).text, unread, listed);
}

void sources_order_packages(sources *all)
{
    add_unlisted(all);

    g_autoptr(GPtrArray) given = all->verilog;
    g_autoptr(GArray) files = scan_all(given);

    all->verilog = words_new();
    for (guint i = 0; i < files->len; i++)
        place((void *)files->data, files->len, i, all->verilog);
}
