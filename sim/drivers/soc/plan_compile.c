// Compiles and links for the cores.

#include "programs.h"

#include "builder/c_code.h"
#include "builder/cache.h"
#include "builder/command.h"
#include "builder/files.h"

#include <elf.h>
#include <stdio.h>

programs programs_new(const struct gs_options *options)
{
    return (programs){.options = options,
                      .compiler = words_new(),
                      .runtime = data_path("sw/runtime"),
                      .list = g_array_new(FALSE, FALSE, sizeof(struct program)),
                      .shared = words_new(),
                      .sources = words_new(),
                      .homes = words_new(),
                      .symbols = g_string_new(NULL)};
}

void programs_clear(programs *all)
{
    for (guint i = 0; i < all->list->len; i++)
        g_clear_pointer(&g_array_index(all->list, struct program, i).objects, g_ptr_array_unref);
    g_array_unref(all->list);
    g_ptr_array_unref(all->shared);
    g_ptr_array_unref(all->compiler);
    g_ptr_array_unref(all->sources);
    g_ptr_array_unref(all->homes);
    g_string_free(all->symbols, TRUE);
    g_free(all->runtime);
}

// A command for the compiler. Returns NULL with *error set.
static GPtrArray *new_command(programs *all, GError **error)
{
    if (!all->compiler->len) {
        g_autofree char *gcc = command_find("riscv64-unknown-elf-gcc", "RISCV_CC", error);

        if (!gcc)
            return NULL;
        // By the 2.2 manual, rv32im includes the CSRs; naming them would pick the wrong libraries.
        words_add(all->compiler, gcc, "-march=rv32im", "-misa-spec=2.2", "-mabi=ilp32",
                  "--specs=picolibc.specs", NULL);
    }

    GPtrArray *command = words_new();
    words_add_all(command, all->compiler);
    return command;
}

GPtrArray *programs_recipe_of(const GPtrArray *command)
{
    GPtrArray *recipe = words_new();

    g_ptr_array_add(recipe, cache_identity(command->pdata[0]));
    words_add_all(recipe, command);
    return recipe;
}

void programs_add_users_flags(const programs *all, GPtrArray *command)
{
    const char *value;

    for (size_t i = 0; (value = gs_options_nth(all->options, "D", i)); i++)
        words_add(command, "-D", value, NULL);
    for (size_t i = 0; (value = gs_options_nth(all->options, "I", i)); i++)
        words_addf(command, "-I%s", value);
}

// In either case of letter.
static bool has_extension(const char *path, const char *extension)
{
    const char *own = strrchr(path, '.');

    return own && g_ascii_strcasecmp(own, extension) == 0;
}

static bool is_source(const char *path)
{
    return has_extension(path, ".c") || has_extension(path, ".s") || has_extension(path, ".tc");
}

static bool defines_threaded_main(const GString *symbols)
{
    return g_regex_match_simple("^earth_procedure_MAIN [^U]", symbols->str,
                                G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

static bool compile(programs *all, const char *source, const GPtrArray *flags,
                    struct objects *objects, GError **error)
{
    g_autoptr(GPtrArray) command = new_command(all, error);

    if (!command)
        return false;
    words_add(command, "-c", "-O2", "-g", "-Wall", "-Werror=implicit-function-declaration",
              "-ffunction-sections", "-fdata-sections", NULL);
    words_add_all(command, flags);
    words_add(command, "-I", all->runtime, "-x",
              has_extension(source, ".s") ? "assembler-with-cpp" : "c", source, NULL);

    g_autoptr(GPtrArray) recipe = programs_recipe_of(command);
    if (!c_code_compile_by(command, recipe, source, objects, error))
        return false;
    fputs(objects->warnings->str, stderr);
    g_string_truncate(objects->warnings, 0);
    return true;
}

// Adds to `paths`, and sets *has_main if the source defines main() or MAIN.
static bool compile_users(programs *all, const char *path, GPtrArray *paths, bool *has_main,
                          GError **error)
{
    bool is_threaded = has_extension(path, ".tc");
    g_autofree char *source = is_threaded ? programs_translate(all, path, error) : g_strdup(path);
    g_autofree char *home = g_path_get_dirname(path);
    g_autoptr(GPtrArray) flags = words_new();
    g_autoptr(GString) symbols = g_string_new(NULL);
    g_autoptr(GString) warnings = g_string_new(NULL);
    struct objects objects = {paths, symbols, warnings};
    const char *more = gs_options_get(all->options, "cflags");

    if (is_threaded)
        words_add(flags, "-iquote", home, NULL);
    programs_add_users_flags(all, flags);
    if (!source || (more && !words_add_split(flags, more, error)) ||
        !compile(all, source, flags, &objects, error))
        return false;

    words_add(all->sources, source, NULL);
    words_add(all->homes, home, NULL);
    g_string_append(all->symbols, symbols->str);
    all->has_translated |= is_threaded;
    *has_main |= objects_define(&objects, "main") || defines_threaded_main(symbols);
    return true;
}

static bool compile_runtime(programs *all, const char *folder, GPtrArray *paths, GError **error)
{
    g_autoptr(GPtrArray) files = folder_list(folder, "");
    g_autoptr(GPtrArray) flags = words_new();
    g_autoptr(GString) symbols = g_string_new(NULL);
    g_autoptr(GString) warnings = g_string_new(NULL);
    struct objects objects = {paths, symbols, warnings};

    for (guint i = 0; i < files->len; i++)
        if (is_source(files->pdata[i]) && !compile(all, files->pdata[i], flags, &objects, error))
            return false;
    return true;
}

static bool is_elf(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);

    return file && g_mapped_file_get_length(file) >= SELFMAG &&
           memcmp(g_mapped_file_get_contents(file), ELFMAG, SELFMAG) == 0;
}

static bool compile_folder(programs *all, const char *folder, GPtrArray *paths, bool *has_main,
                           GError **error)
{
    g_autoptr(GPtrArray) files = folder_list(folder, "");

    for (guint i = 0; i < files->len; i++)
        if (is_source(files->pdata[i]) &&
            !compile_users(all, files->pdata[i], paths, has_main, error))
            return false;
    return paths->len || gs_error(error, "%s holds no .c, .tc or .S file", folder);
}

bool programs_add(programs *all, const char *path, GError **error)
{
    g_autoptr(GPtrArray) objects = words_new();
    struct program program = {path, NULL};
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    bool has_main = false;

    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return gs_error(error, "%s: there is no such file", path);
    if (g_str_has_suffix(path, ".h")) // harmless, and what a glob gives
        return true;
    if (!is_folder && !is_source(path)) {
        g_array_append_val(all->list, program);
        return is_elf(path) ||
               gs_error(error, "%s is neither a .c, .tc or .S file nor an ELF file", path);
    }
    if (!(is_folder ? compile_folder(all, path, objects, &has_main, error)
                    : compile_users(all, path, objects, &has_main, error)))
        return false;

    if (has_main) {
        program.objects = g_steal_pointer(&objects);
        g_array_append_val(all->list, program);
    } else {
        words_add_all(all->shared, objects);
    }
    return true;
}

// The unit has the network to itself, and its own main().
static bool check_threaded(const programs *all, const char *name, GError **error)
{
    const struct objects objects = {.symbols = all->symbols};

    if (objects_use(&objects, "(send|receive|expect)_message"))
        return gs_error(error,
                        "%s: a Threaded-C program cannot send or receive messages; use BLKMOV_SYNC",
                        name);
    return !objects_define(&objects, "main") ||
           gs_error(error, "%s: a Threaded-C program starts at MAIN, and cannot define main()",
                    name);
}

char *programs_link(programs *all, const struct program *program, GError **error)
{
    g_autoptr(GPtrArray) command = new_command(all, error);
    g_autoptr(GPtrArray) runtime = words_new();
    g_autofree char *script = g_build_filename(all->runtime, "soc.ld", NULL);
    g_autofree char *threaded = g_build_filename(all->runtime, "threaded", NULL);

    if (!command || !compile_runtime(all, all->runtime, runtime, error))
        return NULL;
    if (defines_threaded_main(all->symbols) && !(check_threaded(all, program->name, error) &&
                                                 compile_runtime(all, threaded, runtime, error)))
        return NULL;
    words_add(command, "-nostartfiles", "-T", script, NULL);
    words_add_all(command, runtime);
    words_add_all(command, program->objects);
    words_add_all(command, all->shared);
    words_add(command, "-lm", NULL);

    g_autoptr(GPtrArray) recipe = programs_recipe_of(command);
    return c_code_link_by(command, recipe, error);
}
