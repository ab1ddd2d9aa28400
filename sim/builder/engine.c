#include "builder/engine.h"

#include "builder/bindings.h"
#include "builder/cache.h"
#include "builder/command.h"
#include "builder/files.h"
#include "builder/redirect.h"
#include "builder/runtime.h"
#include "builder/sharing.h"
#include "builder/shortcuts.h"
#include "builder/template.h"
#include "builder/verilator.h"

#include <sys/stat.h>

// Bytes of C++. Calls between units cannot be inlined, so a model is split only when it is large.
enum { SMALLEST_UNIT = 400 << 10, LARGEST_UNIT = 4 << 20 };

enum { FIRST_WITH_SCOPED_DFG = 5038 };

// Counting adds a test for every bit, which full optimization takes minutes over.
static const char *optimization_for(const struct engine_options *options)
{
    if (options->tracing == TRACED_BRIEFLY)
        return OPTIMIZE_COLD;
    return options->tracing || options->coverage ? OPTIMIZE_LIGHTLY : OPTIMIZE_HOT;
}

static bool is_cold(const char *path)
{
    return g_str_has_suffix(path, "__Slow.cpp") || g_str_has_suffix(path, "__Syms.cpp");
}

// Edits Verilator's files, and leaves their hash in "digest", so that a change to the Verilog which
// changes no code is not compiled.
static bool finish_code(const char *folder, const design *it, const struct engine_options *options,
                        GError **error)
{
    g_autoptr(GPtrArray) paths = folder_list(folder, ".cpp");
    g_autoptr(GPtrArray) headers = folder_list(folder, ".h");
    g_autoptr(GPtrArray) texts = words_new();

    words_add_all(paths, headers);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *code = file_read("/", paths->pdata[i], error);

        if (!code || remove(paths->pdata[i]) != 0) // replacing it would wait for the disk
            return code && gs_error(error, "%s: cannot rewrite it", (char *)paths->pdata[i]);
        g_ptr_array_add(texts, redirect_calls(code, is_cold(paths->pdata[i])));
    }
    // A traced build stays plain, so that every replay also checks the short cuts.
    if (!options->tracing && !options->keeps_internals)
        shortcuts_take(it, texts);
    if (*it->sharing)
        sharing_merge_functions(texts);
    for (guint i = 0; i < paths->len; i++)
        if (!file_write("/", paths->pdata[i], texts->pdata[i], error))
            return false;

    g_autofree char *digest = cache_hash(texts);
    return file_write(folder, "digest", digest, error);
}

static bool add_sharing(GPtrArray *command, const toolchain *tools, const design *it,
                        GError **error)
{
    g_autofree char *text = template_fill("sharing.vlt.in", error, "COMMANDS", it->sharing, NULL);
    g_autofree char *path = text ? cache_text("sharing.vlt", text, error) : NULL;

    // That optimizer sees through even a public input, and makes each instance's code its own.
    if (tools->verilator_version >= FIRST_WITH_SCOPED_DFG)
        words_add(command, "-fno-dfg", NULL);
    words_add(command, path, NULL);
    return path;
}

static cache_entry *verilate(const toolchain *tools, const design *it,
                             const struct engine_options *options, GError **error)
{
    g_autofree char *wrapper = bindings_wrapper(it, options->tracing, error);
    g_autoptr(GPtrArray) command = words_new();

    if (!wrapper)
        return NULL;
    // Ahead of the user's own flags, which may then override them.
    words_add(command, tools->verilator, "--cc", "-O3", "--assert", "--x-assign", "unique",
              "--x-initial", "unique", "--top-module", "goldstep", "--prefix", NULL);
    words_addf(command, "V%s", it->name);
    if (options->tracing)
        words_add(command, "--trace-fst", "--trace-underscore", "--trace-max-width", "65536",
                  "--trace-max-array", "64", NULL);
    if (options->coverage)
        words_add(command, "--coverage-line", NULL);
    if (options->coverage == LINE_AND_TOGGLE_COVERAGE)
        words_add(command, "--coverage-toggle", "--coverage-underscore", NULL);
    if (options->keeps_internals)
        words_add(command, "--public-flat-rw", NULL);
    if (*it->sharing && !add_sharing(command, tools, it, error))
        return NULL;
    for (guint i = 1; i < it->command->len; i++)
        words_add(command, it->command->pdata[i], NULL);
    words_add(command, wrapper, NULL);

    g_autoptr(GPtrArray) recipe = toolchain_recipe(tools, command);
    words_add(recipe, BUILDER_HASH, NULL);
    for (guint i = 0; i < it->clocks->len; i++) // the short cuts depend on them
        words_addf(recipe, "clock %u", g_array_index(it->clocks, struct clock, i).port);
    words_add_all(recipe, it->inputs);

    g_autoptr(cache_entry) entry = cache_open("verilated", recipe, error);
    g_autofree char *warnings = NULL;
    if (!entry || entry->is_made)
        return g_steal_pointer(&entry);

    words_add(command, "--Mdir", entry->folder, NULL);
    words_add_all(entry->inputs, it->inputs);
    if (!verilator_run(command, &warnings, error) ||
        !finish_code(entry->folder, it, options, error) ||
        !file_write(entry->folder, "warnings", warnings, error) || !cache_commit(entry, error))
        return NULL;
    return g_steal_pointer(&entry);
}

static size_t file_size(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 ? (size_t)status.st_size : 0;
}

// Compiles the files in groups, as one unit each: headers are parsed once, and calls are inlined.
static void add_units(GPtrArray *commands, const GPtrArray *compile, const char *optimization,
                      const GPtrArray *files, unsigned jobs, const char *folder)
{
    size_t total = 0;

    for (guint i = 0; i < files->len; i++)
        total += file_size(files->pdata[i]);

    size_t share = CLAMP(total / jobs, SMALLEST_UNIT, LARGEST_UNIT);
    for (guint i = 0; i < files->len;) {
        GPtrArray *command = commands_add(commands, compile);

        for (size_t size = 0; i < files->len && size <= share; i++) {
            words_add(command, "-include", files->pdata[i], NULL);
            size += file_size(files->pdata[i]);
        }
        words_add(command, optimization, "-xc++", "/dev/null", NULL);
        words_addf(command, "-o%s/%u.o", folder, commands->len);
    }
}

static bool compile_code(const toolchain *tools, const struct engine_options *options,
                         const char *code_folder, const char *engine, const char *folder,
                         GError **error)
{
    g_autoptr(GPtrArray) files = folder_list(code_folder, ".cpp");
    g_autoptr(GPtrArray) hot = words_new();
    g_autoptr(GPtrArray) cold = words_new();
    g_autoptr(GPtrArray) compile = words_new();
    g_autoptr(GPtrArray) commands = commands_new();

    words_add(hot, engine, NULL);
    for (guint i = 0; i < files->len; i++)
        words_add(is_cold(files->pdata[i]) ? cold : hot, files->pdata[i], NULL);
    words_add_all(compile, options->compile);
    words_addf(compile, "-I%s", code_folder);
    add_units(commands, compile, optimization_for(options), hot, tools->jobs, folder);
    add_units(commands, compile, OPTIMIZE_COLD, cold, tools->jobs, folder);
    return command_run_all(commands, tools->jobs, "Compiling the model", error);
}

static char *build_model(const toolchain *tools, const design *it,
                         const struct engine_options *options, GPtrArray *linked, GString *warnings,
                         GError **error)
{
    g_autoptr(cache_entry) code = verilate(tools, it, options, error);
    g_autofree char *digest = code ? file_read(code->folder, "digest", error) : NULL;
    g_autofree char *said = digest ? file_read(code->folder, "warnings", error) : NULL;
    g_autofree char *engine = said ? bindings_engine(it, options->tracing, error) : NULL;

    if (!engine)
        return NULL;

    g_autofree char *path = g_build_filename(code->folder, "warnings", NULL);
    g_autofree char *brief = verilator_brief_warnings(said, path);
    if (!strstr(warnings->str, brief))
        g_string_append(warnings, brief);

    g_autoptr(GPtrArray) recipe = toolchain_recipe(tools, options->compile);
    words_add(recipe, digest, engine, optimization_for(options), OPTIMIZE_COLD, NULL);

    g_autoptr(cache_entry) entry = cache_open("model", recipe, error);
    if (!entry || (!entry->is_made &&
                   (!compile_code(tools, options, code->folder, engine, entry->folder, error) ||
                    !cache_commit(entry, error))))
        return NULL;

    g_autoptr(GPtrArray) objects = folder_list(entry->folder, ".o");
    words_add_all(linked, objects);
    return g_strdup(code->folder);
}

// Sharing puts the names of a module's inputs into C++, where one such as EOF is a macro.
char *engine_build(const toolchain *tools, const design *it, const struct engine_options *options,
                   GPtrArray *linked, GString *warnings, GError **error)
{
    design unshared = *it;
    char *folder = *it->sharing ? build_model(tools, it, options, linked, warnings, NULL) : NULL;

    unshared.sharing = "";
    return folder ? folder : build_model(tools, &unshared, options, linked, warnings, error);
}
