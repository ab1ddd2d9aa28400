#include "builder/toolchain.h"

#include "builder/cache.h"
#include "builder/command.h"
#include "builder/files.h"

#include <stdio.h>
#include <stdlib.h>

enum { OLDEST_VERILATOR = 5006 };

// Models are built with -march=native, and a cache may be shared between machines.
static char *processor_features(void)
{
    FILE *info = fopen("/proc/cpuinfo", "re");
    char *line = NULL;
    size_t size = 0;

    while (info && getline(&line, &size, info) > 0 && !g_str_has_prefix(line, "flags") &&
           !g_str_has_prefix(line, "Features"))
        continue;
    if (info)
        fclose(info);
    return line ? line : g_strdup("");
}

static char *identify(const toolchain *tools)
{
    g_autoptr(GPtrArray) facts = words_new();
    g_autofree char *script = realpath(tools->verilator, NULL);
    g_autofree char *binary = g_strconcat(script, "_bin", NULL);
    const char *programs[] = {tools->verilator, binary, tools->cc, tools->cxx};
    const char *variables[] = {"VERILATOR_ROOT", "CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH"};

    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++)
        g_ptr_array_add(facts, cache_identity(programs[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        words_add(facts, g_getenv(variables[i]) ? g_getenv(variables[i]) : "", NULL);
    g_ptr_array_add(facts, processor_features());
    return cache_hash(facts);
}

// Verilator takes a while to start, so its answers are cached too.
static char *ask_verilator(const toolchain *tools, const char *option, const char *argument,
                           GError **error)
{
    g_autoptr(GPtrArray) command = words_new();

    words_add(command, tools->verilator, option, argument, NULL);

    g_autoptr(GPtrArray) recipe = toolchain_recipe(tools, command);
    g_autoptr(cache_entry) entry = cache_open("answer", recipe, error);
    g_autofree char *answer = NULL;
    if (!entry ||
        (!entry->is_made && (!command_run(command, tools->verilator, &answer, NULL, error) ||
                             !file_write(entry->folder, "answer", g_strstrip(answer), error) ||
                             !cache_commit(entry, error))))
        return NULL;
    return file_read(entry->folder, "answer", error);
}

static bool meet_verilator(toolchain *tools, GError **error)
{
    g_autofree char *version = ask_verilator(tools, "--version", NULL, error);

    if (!version)
        return false;
    if (g_str_has_prefix(version, "Verilator "))
        tools->verilator_version =
            (unsigned)(g_ascii_strtod(version + strlen("Verilator "), NULL) * 1000 + 0.5);
    if (tools->verilator_version < OLDEST_VERILATOR)
        return gs_error(error, "%s is '%s', and Goldstep needs Verilator 5.006 or later",
                        tools->verilator, version);

    g_autofree char *root = ask_verilator(tools, "--getenv", "VERILATOR_ROOT", error);
    if (root)
        tools->verilator_include = g_build_filename(root, "include", NULL);
    return root;
}

toolchain *toolchain_open(unsigned jobs, bool is_portable, GError **error)
{
    g_autoptr(toolchain) tools = g_new0(toolchain, 1);

    tools->jobs = jobs;
    tools->processor_flag = is_portable ? "-mtune=generic" : "-march=native";
    tools->verilator = command_find("verilator", "VERILATOR", error);
    tools->cc = tools->verilator ? command_find("gcc", NULL, error) : NULL;
    tools->cxx = tools->cc ? command_find("g++", NULL, error) : NULL;
    if (!tools->cxx)
        return NULL;
    tools->identity = identify(tools);
    return meet_verilator(tools, error) ? g_steal_pointer(&tools) : NULL;
}

void toolchain_close(toolchain *tools)
{
    g_free(tools->verilator);
    g_free(tools->cc);
    g_free(tools->cxx);
    g_free(tools->verilator_include);
    g_free(tools->identity);
    g_free(tools);
}

GPtrArray *toolchain_recipe(const toolchain *tools, const GPtrArray *command)
{
    GPtrArray *recipe = words_new();

    words_add(recipe, tools->identity, NULL);
    if (command)
        words_add_all(recipe, command);
    return recipe;
}

void toolchain_add_c_flags(GPtrArray *command)
{
    g_autofree char *include = data_path("sim/include");

    words_add(command, "-I", include, NULL);
    words_add_split(command, CHECK_CFLAGS, NULL);
}

void toolchain_add_libraries(GPtrArray *command)
{
    g_ptr_array_add(command, data_path("lib/libgoldstep.a"));
    words_add_split(command, CHECK_LIBS, NULL);
}
