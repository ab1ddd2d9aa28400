#include "builder/runtime.h"

#include "builder/cache.h"
#include "builder/command.h"
#include "builder/files.h"

#include <stdio.h>
#include <unistd.h>

// Everything comes from copies in the entry, so that the entry's name covers the prelude's text.
static const char *const copied[][2] = {
    {"sim/templates/prelude.h", "prelude.h"},
    {"sim/templates/hooks.cpp", "hooks.cpp"},
    {"sim/include/goldstep/model.h", "goldstep/model.h"},
};

static GPtrArray *compiler(const toolchain *tools, const char *folder)
{
    GPtrArray *command = words_new();

    // Without -ffp-contract=off, -march=native would fuse a design's `real` arithmetic.
    words_add(command, tools->cxx, "-c", "-std=gnu++17", tools->processor_flag, "-ffp-contract=off",
              "-fcf-protection=none", "-fno-stack-protector", "-fno-pie", "-w", NULL);
    words_addf(command, "-I%s", tools->verilator_include);
    words_addf(command, "-I%s/vltstd", tools->verilator_include);
    words_addf(command, "-I%s", folder);
    return command;
}

static void add_runtime_file(GPtrArray *commands, const GPtrArray *compile, const char *folder,
                             const char *source_folder, const char *name)
{
    GPtrArray *command = commands_add(commands, compile);

    words_add(command, "-O2", "-include", "prelude.h", NULL);
    words_addf(command, "%s/%s.cpp", source_folder, name);
    words_addf(command, "-o%s/%s.o", folder, name);
}

static bool make_core(const toolchain *tools, const char *folder, const GPtrArray *texts,
                      GError **error)
{
    g_autoptr(GPtrArray) compile = compiler(tools, folder);
    g_autoptr(GPtrArray) commands = commands_new();
    g_autofree char *headers = g_build_filename(folder, "goldstep", NULL);
    g_autofree char *precompiled = g_build_filename(folder, "precompiled", NULL);
    g_autofree char *finished = g_build_filename(folder, "prelude.h.gch", NULL);

    if (isatty(STDERR_FILENO))
        fputs("Compiling Verilator's runtime, once.\n", stderr);
    if (!folder_make(headers, error) || !folder_make(precompiled, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(copied); i++)
        if (!file_write(folder, copied[i][1], texts->pdata[i], error))
            return false;

    add_runtime_file(commands, compile, folder, tools->verilator_include, "verilated");
    add_runtime_file(commands, compile, folder, tools->verilator_include, "verilated_threads");
    add_runtime_file(commands, compile, folder, tools->verilator_include, "verilated_dpi");
    add_runtime_file(commands, compile, folder, folder, "hooks");
    for (int hot = 0; hot <= 1; hot++) {
        GPtrArray *command = commands_add(commands, compile);

        words_add(command, hot ? OPTIMIZE_HOT : OPTIMIZE_COLD, "-xc++-header", NULL);
        words_addf(command, "%s/prelude.h", folder);
        words_addf(command, "-o%s/%s", precompiled, hot ? "hot" : "cold");
    }
    // Named last, so that no compile above reads a half-written one.
    return command_run_all(commands, tools->jobs, "Compiling Verilator's runtime", error) &&
           (rename(precompiled, finished) == 0 || gs_error(error, "%s: cannot write it", finished));
}

static void add_objects(GPtrArray *linked, const char *folder)
{
    g_autoptr(GPtrArray) objects = folder_list(folder, ".o");

    words_add_all(linked, objects);
}

// Apart from the rest, because few runs need it.
static bool build_extra(const toolchain *tools, const GPtrArray *compile, const char *name,
                        GPtrArray *linked, GError **error)
{
    g_autoptr(GPtrArray) recipe = toolchain_recipe(tools, compile);
    g_autoptr(GPtrArray) commands = commands_new();

    words_add(recipe, name, NULL);

    g_autoptr(cache_entry) entry = cache_open("runtime", recipe, error);
    if (!entry)
        return false;
    add_runtime_file(commands, compile, entry->folder, tools->verilator_include, name);
    if (!entry->is_made && (!command_run_all(commands, 1, "Compiling Verilator's runtime", error) ||
                            !cache_commit(entry, error)))
        return false;
    add_objects(linked, entry->folder);
    return true;
}

static bool build_fst_writer(const toolchain *tools, const GPtrArray *compile, GPtrArray *linked,
                             GError **error)
{
    g_autofree char *own_lz4 = g_build_filename(tools->verilator_include, "gtkwave/lz4.c", NULL);
    bool is_built = build_extra(tools, compile, "verilated_fst_c", linked, error);

    words_add(linked, "-lz", g_file_test(own_lz4, G_FILE_TEST_EXISTS) ? NULL : "-llz4", NULL);
    return is_built;
}

GPtrArray *runtime_build(const toolchain *tools, bool is_traced, bool counts_coverage,
                         GPtrArray *linked, GError **error)
{
    g_autoptr(GPtrArray) flags = compiler(tools, "");
    g_autoptr(GPtrArray) recipe = toolchain_recipe(tools, flags);
    g_autoptr(GPtrArray) texts = words_new();
    g_autofree char *data = data_path("");

    for (size_t i = 0; i < G_N_ELEMENTS(copied); i++) {
        char *text = file_read(data, copied[i][0], error);

        if (!text)
            return NULL;
        g_ptr_array_add(texts, text);
    }
    words_add_all(recipe, texts);

    g_autoptr(cache_entry) entry = cache_open("runtime", recipe, error);
    if (!entry || (!entry->is_made &&
                   (!make_core(tools, entry->folder, texts, error) || !cache_commit(entry, error))))
        return NULL;

    g_autoptr(GPtrArray) compile = compiler(tools, entry->folder);
    if ((is_traced && !build_fst_writer(tools, compile, linked, error)) ||
        (counts_coverage && !build_extra(tools, compile, "verilated_cov", linked, error)))
        return NULL;
    add_objects(linked, entry->folder);
    words_add(linked, "-pthread", "-latomic", NULL);
    words_add(compile, "-include", "prelude.h", NULL);
    return g_steal_pointer(&compile);
}
