#include "synth/elaborate.h"

#include "builder/files.h"
#include "builder/template.h"
#include "builder/verilator.h"
#include "synth/array_ports.h"
#include "synth/misreads.h"

#include <stdlib.h>
#include <unistd.h>

static bool holds_file(const GPtrArray *paths, const char *path)
{
    g_autofree char *wanted = realpath(path, NULL);

    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *held = realpath(paths->pdata[i], NULL);

        if (g_strcmp0(held, wanted) == 0)
            return true;
    }
    return false;
}

static bool declares_module(const char *path, const char *name)
{
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strdup_printf("\\bmodule\\b[^;(]*\\b%s\\b", escaped);
    g_autofree char *text = NULL;

    return g_file_get_contents(path, &text, NULL, NULL) &&
           g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

// The libraries, and the files that Verilator found by a module's name. Among its inputs, the file
// that it took comes before any other that could stand for the same module.
static GPtrArray *library_files(const sources *all, const design *top)
{
    g_autoptr(GPtrArray) modules = words_new();
    GPtrArray *files = words_new();

    words_add_all(files, all->verilog_libraries);
    for (guint i = 0; i < top->inputs->len; i++) {
        g_autofree char *path = verilator_real_paths(top->inputs->pdata[i]);
        g_autofree char *module = g_path_get_basename(path);

        if (!g_str_has_suffix(module, ".sv") && !g_str_has_suffix(module, ".v"))
            continue;
        *strrchr(module, '.') = '\0';
        if (words_contain(modules, module) || !declares_module(path, module))
            continue;
        words_add(modules, module, NULL);
        if (!holds_file(all->verilog, path) && !holds_file(files, path))
            words_add(files, path, NULL);
    }
    return files;
}

// Through a link to its folder if the name allows, since Yosys looks there for memory files.
static char *script_path(workspace *space, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);

    if (!g_regex_match_simple("^[\\w.+-]+\\z", name, G_REGEX_RAW, 0))
        return workspace_link(space, path, error);

    g_autofree char *link = workspace_link(space, folder, error);
    return link ? g_build_filename(link, name, NULL) : NULL;
}

static bool add_reads(GString *script, workspace *space, const design *top, const GPtrArray *files,
                      GError **error)
{
    bool has_old_verilog = words_contain(top->command, "+1364-2005ext+v");

    for (guint i = 0; i < files->len; i++) {
        const char *file = files->pdata[i];

        if (g_str_has_suffix(file, ".vlt"))
            continue;

        g_autofree char *edited = array_ports_split(top, file);
        g_autofree char *path = edited ? workspace_stand_for(space, file, edited, error)
                                       : script_path(space, file, error);
        if (!path)
            return false;
        g_string_append_printf(script, "read_verilog %s%s\n",
                               has_old_verilog && g_str_has_suffix(file, ".v") ? "" : "-sv ", path);
    }
    return true;
}

static bool write_script(workspace *space, const GPtrArray *folders, const GPtrArray *files,
                         const design *top, GError **error)
{
    g_autoptr(GString) includes = g_string_new(NULL);
    g_autoptr(GString) reads = g_string_new(NULL);

    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *link = workspace_link(space, folders->pdata[i], error);

        if (!link)
            return false;
        g_string_append_printf(includes, " -I%s", link);
    }
    if (!add_reads(reads, space, top, files, error))
        return false;

    g_autofree char *script = template_fill("synth_elaborate.ys.in", error, "INCLUDES",
                                            includes->str, "READS", reads->str, NULL);
    return script && file_write(space->folder, "elaborate.ys", script, error);
}

// Macros and parameters reach Yosys as Verilog, since its commands would split a value at a space
// and lose a number's sign.
static bool write_settings(const workspace *space, const sources *all, const design *top,
                           GError **error)
{
    g_autoptr(GString) macros = g_string_new(NULL);
    g_autoptr(GString) overrides = g_string_new(NULL);

    for (guint i = 0; i < all->defines->len; i++) {
        g_auto(GStrv) halves = g_strsplit(all->defines->pdata[i], "=", 2);

        if (halves[0])
            g_string_append_printf(macros, "`define %s %s\n", halves[0],
                                   halves[1] ? halves[1] : "");
    }
    for (guint i = 0; i < top->overrides->len; i++) {
        g_auto(GStrv) halves = g_strsplit(top->overrides->pdata[i], "=", 2);

        g_string_append_printf(overrides, "%s.%s(%s)", i ? ", " : "", halves[0], halves[1]);
    }

    g_autofree char *text = template_fill("synth_settings.sv.in", error, "MACROS", macros->str,
                                          "TOP", top->top, "OVERRIDES", overrides->str, NULL);
    return text && file_write(space->folder, "settings.sv", text, error);
}

// Yosys looks for a memory file only in its working folder and beside the source. If that is why
// it failed, links the file in from another of the folders and returns true.
static bool supply_memory_file(const workspace *space, const GPtrArray *folders,
                               const char *complaint)
{
    g_auto(GStrv) pieces =
        g_regex_split_simple("Can not open file `(.+)` for", complaint, G_REGEX_RAW, 0);

    for (guint i = 0; pieces[1] && i < folders->len; i++) {
        g_autofree char *path = g_build_filename(folders->pdata[i], pieces[1], NULL);
        g_autofree char *target = realpath(path, NULL);
        g_autofree char *link = g_canonicalize_filename(pieces[1], space->folder);
        g_autofree char *parent = g_path_get_dirname(link);

        if (target && g_str_has_prefix(link, space->folder))
            return folder_make(parent, NULL) && symlink(target, link) == 0;
    }
    return false;
}

static void add_warnings(GPtrArray *warnings, const char *messages)
{
    static const char harmless[] = "^Replacing memory|limited support for tri-state|System task";
    g_auto(GStrv) lines = g_strsplit(messages, "\n", -1);

    for (char **line = lines; *line; line++) {
        g_auto(GStrv) halves = g_strsplit(*line, "Warning: ", 2);
        g_autofree char *warning = g_strjoinv("", halves);

        if (g_strv_length(halves) == 2 && !g_regex_match_simple(harmless, warning, G_REGEX_RAW, 0))
            words_add_once(warnings, warning);
    }
}

void elaborate_add_macros(GPtrArray *defines)
{
    words_add(defines, "SYNTHESIS=1", "YOSYS=1", NULL);
}

bool elaborate(workspace *space, const sources *all, const design *top, GPtrArray *warnings,
               GError **error)
{
    g_autoptr(GPtrArray) libraries = library_files(all, top);
    g_autoptr(GPtrArray) files = words_new();
    g_autoptr(GPtrArray) folders = words_new();
    g_autofree char *messages = NULL;

    words_add_all(files, all->verilog);
    words_add_all(files, libraries);
    words_add_all(folders, all->folders);
    words_add_once(folders, ".");
    if (!write_settings(space, all, top, error) || !write_script(space, folders, files, top, error))
        return false;
    while (!workspace_run_yosys(space, "elaborate.ys", &messages, error)) {
        if (!supply_memory_file(space, folders, (*error)->message))
            return false;
        g_clear_error(error);
    }
    add_warnings(warnings, messages);
    return refuse_misreads(space, top->inputs, warnings, error);
}
