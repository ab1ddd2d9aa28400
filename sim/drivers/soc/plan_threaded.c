// Translates Threaded-C, and builds it for the host's model of the machine.

#include "programs.h"

#include "builder/c_code.h"
#include "builder/cache.h"
#include "builder/command.h"
#include "builder/files.h"

// Of --cflags, only what the preprocessor needs means anything to another compiler.
static bool add_preprocessor_flags(const programs *all, GPtrArray *command, GError **error)
{
    const char *flags = gs_options_get(all->options, "cflags");
    g_autoptr(GPtrArray) words = words_new();

    programs_add_users_flags(all, command);
    if (flags && !words_add_split(words, flags, error))
        return false;
    for (char **word = (char **)words->pdata; word && *word; word++) {
        if (!g_str_has_prefix(*word, "-D") && !g_str_has_prefix(*word, "-I"))
            continue;
        words_add(command, *word, NULL);
        if (!(*word)[2] && word[1])
            words_add(command, *++word, NULL);
    }
    return true;
}

static char *translate_in(const programs *all, const char *source, const char *folder,
                          GError **error)
{
    g_autoptr(GPtrArray) command = words_new();
    g_autofree char *what = g_strconcat("Translating ", source, NULL);

    g_ptr_array_add(command, data_path("libexec/threaded-c"));
    words_addf(command, "-o%s/translated.c", folder);
    if (!add_preprocessor_flags(all, command, error))
        return NULL;
    words_add(command, "--", source, NULL);
    if (!command_run(command, what, NULL, NULL, error))
        return NULL;

    g_autofree char *text = file_read(folder, "translated.c", error);
    return text ? cache_text("translated.c", text, error) : NULL;
}

char *programs_translate(const programs *all, const char *source, GError **error)
{
    g_autofree char *folder = folder_make_scratch(g_get_tmp_dir(), error);
    char *path = folder ? translate_in(all, source, folder, error) : NULL;

    folder_remove(folder);
    return path;
}

// The compiler for the cores has given the warnings.
static bool compile_for_host(const char *cc, const GPtrArray *flags, const char *source,
                             GPtrArray *paths, GError **error)
{
    g_autoptr(GPtrArray) command = words_new();
    g_autoptr(GString) unread = g_string_new(NULL);
    struct objects objects = {paths, unread, unread};

    words_add(command, cc, "-c", "-O2", "-w", "-fPIE", "-funsigned-char", "-ffp-contract=off",
              NULL);
    words_add_all(command, flags);
    words_add(command, "-xc", source, NULL);

    g_autoptr(GPtrArray) recipe = programs_recipe_of(command);
    return c_code_compile_by(command, recipe, source, &objects, error);
}

static char *build_for_host(const programs *all, const char *cc, GError **error)
{
    g_autofree char *model = data_path("sw/threaded-c/host");
    g_autoptr(GPtrArray) files = folder_list(model, ".c");
    g_autoptr(GPtrArray) flags = words_new();
    g_autoptr(GPtrArray) command = words_new();

    // At a different address on each run, so that a pointer that is printed is seen to vary.
    words_add(command, cc, "-pie", NULL);
    words_add(flags, "-D_GNU_SOURCE", "-I", model, NULL);
    for (guint i = 0; i < files->len; i++)
        if (!compile_for_host(cc, flags, files->pdata[i], command, error))
            return NULL;
    for (guint i = 0; i < all->sources->len; i++) {
        g_ptr_array_set_size(flags, 0);
        words_add(flags, "-iquote", all->homes->pdata[i], "-I", model, NULL);
        if (!add_preprocessor_flags(all, flags, error) ||
            !compile_for_host(cc, flags, all->sources->pdata[i], command, error))
            return NULL;
    }
    words_add(command, "-lm", NULL);

    g_autoptr(GPtrArray) recipe = programs_recipe_of(command);
    return c_code_link_by(command, recipe, error);
}

char *programs_build_for_host(const programs *all, GError **error)
{
    g_autofree char *cc = command_find("gcc", NULL, error);
    char *path = cc ? build_for_host(all, cc, error) : NULL;

    if (!path)
        g_prefix_error(error,
                       "the program builds for the mesh, but not for the host's model, which "
                       "--mesh-only leaves out. ");
    return path;
}
