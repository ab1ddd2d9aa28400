#include "support/scratch.h"

#include "builder/files.h"
#include "builder/words.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static char *folder;

static void remove_folder(void)
{
    folder_remove(folder);
}

const char *kept(char *text)
{
    static GPtrArray *texts;

    if (!texts)
        texts = words_new();
    g_ptr_array_add(texts, text);
    return text;
}

const char *formatted(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return kept(text);
}

const char *scratch_path(const char *name)
{
    if (!folder) {
        folder = g_dir_make_tmp("goldstep-test-XXXXXX", NULL);
        cr_assert_not_null(folder);
        atexit(remove_folder);
    }

    const char *path = kept(g_build_filename(folder, name, NULL));
    cr_assert(folder_make(kept(g_path_get_dirname(path)), NULL));
    return path;
}

const char *scratch_write(const char *name, const char *contents)
{
    const char *path = scratch_path(name);

    cr_assert(file_write("/", path, contents, NULL), "cannot write %s", path);
    return path;
}

const char *contents_of(const char *path)
{
    char *text = NULL;

    cr_assert(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return kept(text);
}

const char *scratch_mutant(const char *path, const char *from, const char *to)
{
    g_autoptr(GString) text = g_string_new(contents_of(path));
    guint places = g_string_replace(text, from, to, 0);

    cr_assert_eq(places, 1, "'%s' occurs %u times in %s", from, places, path);
    return scratch_write(kept(g_path_get_basename(path)), text->str);
}
