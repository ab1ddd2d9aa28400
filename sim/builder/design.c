#include "builder/design.h"

#include "builder/cache.h"
#include "builder/files.h"
#include "builder/sharing.h"
#include "builder/syntax_tree.h"
#include "builder/verilator.h"

#include <goldstep/formats/integer.h>
#include <stdlib.h>

enum { FIRST_WITH_JSON = 5022 };

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

// The value is pasted into Verilog, so it must be one literal and nothing more.
static bool add_override(design *it, const char *setting, GError **error)
{
    const char *equals = strchr(setting, '=');
    uint64_t bits = 0;

    if (!matches("^[A-Za-z_][\\w$]*=", setting))
        return gs_error(error, "a parameter is set as NAME=VALUE, not '%s'", setting);

    const char *value = equals + 1;
    int name_length = (int)(equals - setting);
    bool is_whole = matches("^-?(\\d+|0[xX][[:xdigit:]]+|0[bB][01]+)$", value) &&
                    gs_integer_parse(value, 64, false, &bits) == GS_INTEGER_OK;

    // The last setting of a name wins.
    for (guint i = it->overrides->len; i-- > 0;)
        if (strncmp(it->overrides->pdata[i], setting, (size_t)name_length + 1) == 0)
            g_ptr_array_remove_index(it->overrides, i);

    if (is_whole && (int64_t)bits == (int32_t)bits && (*value == '-' || bits <= INT32_MAX))
        words_addf(it->overrides, "%.*s=%d", name_length, setting, (int)bits);
    else if (is_whole)
        words_addf(it->overrides, "%.*s=%s%" G_GINT64_MODIFIER "x", name_length, setting,
                   *value == '-'       ? "64'sh"
                   : bits > UINT32_MAX ? "64'h"
                                       : "32'h",
                   bits);
    else if (matches("^(\\d*'[sS]?[bodhBODH][[:xdigit:]_]+|-?\\d+(\\.\\d+([eE][-+]?\\d+)?|[eE][-+]?"
                     "\\d+)|"
                     "\"[^\"\\\\\\n]*\")$",
                     value))
        words_add(it->overrides, setting, NULL);
    else
        return gs_error(error,
                        "%s: a parameter's value is a number, or text in double quotes that the "
                        "shell leaves alone, as in -G '%.*s=\"text\"'",
                        setting, name_length, setting);
    return true;
}

static json_t *run_elaboration(const toolchain *tools, const GPtrArray *reading, const char *folder,
                               GError **error)
{
    g_autoptr(GPtrArray) command = words_new();
    g_autofree char *tree = g_build_filename(folder, "tree", NULL);
    g_autofree char *meta = g_build_filename(folder, "meta", NULL);
    bool is_json = tools->verilator_version >= FIRST_WITH_JSON;

    words_add_all(command, reading);
    words_add(command, "--Mdir", folder, NULL);
    if (is_json)
        words_add(command, "--json-only", "--json-only-output", tree, "--json-only-meta-output",
                  meta, NULL);
    else
        words_add(command, "--xml-only", "--xml-output", tree, NULL);
    if (!verilator_run(command, NULL, error))
        return NULL;

    json_t *summary =
        is_json ? syntax_tree_read_json(tree, meta, error) : syntax_tree_read_xml(tree, error);
    remove(tree);
    remove(meta);
    if (summary) { // the modules can be many, and the summary is read on every run
        g_autofree char *sharing = sharing_choose(json_object_get(summary, "modules"));

        json_object_set_new(summary, "sharing", json_string(sharing));
        json_object_del(summary, "modules");
    }
    return summary;
}

// Each macro that a missing file would have defined is an error too, and they bury the cause.
static void cut_after_missing_include(char *message)
{
    char *cause = strstr(message, "Cannot find include file");

    if (cause)
        cause[strcspn(cause, "\n")] = '\0';
}

static void advise(GError **error)
{
    static const char *const advice[][2] = {
        {"MULTITOP", "Choose the top module with --top."},
        {"Cannot find include file", "Name the folder that this path starts from with -I."},
        {"Cannot find file containing module",
         "Add that module's file or, if the file is named after it, its folder with -I."},
        {"PKGNODECL|missing package|[Pp]ackage.* not found",
         "Add that package's file or, if the file is named after it, its folder with -I."},
        {"Interfaced port on top level",
         "Wrap the design in a module that has a port for each signal of that interface."},
    };

    cut_after_missing_include((*error)->message);
    for (size_t i = 0; i < G_N_ELEMENTS(advice); i++) {
        if (matches(advice[i][0], (*error)->message)) {
            g_autofree char *plain = (*error)->message;
            (*error)->message = g_strconcat(plain, "\n", advice[i][1], NULL);
        }
    }
}

// A .v file is SystemVerilog to Verilator, which many are; but Verilog-2001 may use words such as
// `logic` and `do` as names. Only trying tells.
static json_t *elaborate(const toolchain *tools, const GPtrArray *command, const char *folder,
                         GError **error)
{
    json_t *summary = run_elaboration(tools, command, folder, error);

    if (!summary && strstr((*error)->message, ".v:")) {
        g_autoptr(GPtrArray) older = words_new();

        words_add_all(older, command);
        words_add(older, "+1364-2005ext+v", NULL);
        summary = run_elaboration(tools, older, folder, NULL);
        if (summary) {
            g_clear_error(error);
            json_object_set_new(summary, "flag", json_string("+1364-2005ext+v"));
        }
    }
    if (!summary)
        advise(error);
    return summary;
}

static void depend_on_files(cache_entry *entry, const json_t *summary, const GPtrArray *command)
{
    g_autoptr(GPtrArray) folders = verilator_search_folders(command);
    const json_t *file;
    size_t i;

    // A module is looked for under both extensions.
    json_array_foreach (json_object_get(summary, "files"), i, file) {
        const char *path = json_string_value(file);

        cache_depend(entry, path);
        if (g_str_has_suffix(path, ".sv") || g_str_has_suffix(path, ".v")) {
            g_autofree char *twin =
                g_strdup_printf("%.*s.%s", (int)(strrchr(path, '.') - path), path,
                                g_str_has_suffix(path, ".v") ? "sv" : "v");
            if (!words_contain(command, path))
                cache_depend(entry, twin);
        }
    }
    cache_depend_on_search(entry, folders);
    // A list or a configuration file among the user's own flags.
    for (guint j = 1; j < command->len; j++)
        if (g_file_test(command->pdata[j], G_FILE_TEST_IS_REGULAR))
            cache_depend(entry, command->pdata[j]);
}

static json_t *summarize(const toolchain *tools, design *it, const char *top, GError **error)
{
    g_autoptr(GPtrArray) command = words_new();

    words_add_all(command, it->command);
    words_add(command, "-Werror-MULTITOP", top ? "--top-module" : NULL, top, NULL);
    for (guint i = 0; i < it->overrides->len; i++)
        words_addf(command, "-G%s", (char *)it->overrides->pdata[i]);

    g_autoptr(GPtrArray) recipe = toolchain_recipe(tools, command);
    words_add(recipe, BUILDER_HASH, NULL);

    g_autoptr(cache_entry) entry = cache_open("design", recipe, error);
    if (!entry)
        return NULL;
    if (!entry->is_made) {
        g_autoptr(json_t) summary = elaborate(tools, command, entry->folder, error);
        g_autofree char *text = summary ? json_dumps(summary, JSON_COMPACT) : NULL;

        if (!text || !file_write(entry->folder, "summary.json", text, error))
            return NULL;
        depend_on_files(entry, summary, command);
        if (!cache_commit(entry, error))
            return NULL;
    }
    words_add_all(it->inputs, entry->inputs);

    g_autofree char *text = file_read(entry->folder, "summary.json", error);
    json_t *summary = text ? json_loads(text, 0, NULL) : NULL;
    if (text && !summary)
        (void)gs_error(error, "%s is damaged; delete it", entry->folder);
    return summary;
}

design *design_read(const toolchain *tools, const sources *all, const char *name, const char *top,
                    const GPtrArray *parameters, GError **error)
{
    g_autoptr(design) it = g_new0(design, 1);

    it->overrides = words_new();
    it->inputs = words_new();
    it->ports = g_array_new(FALSE, FALSE, sizeof(struct port));
    it->clocks = g_array_new(FALSE, FALSE, sizeof(struct clock));
    it->resets = g_array_new(FALSE, FALSE, sizeof(struct reset));
    g_array_set_clear_func(it->ports, port_clear);
    for (guint i = 0; i < parameters->len; i++)
        if (!add_override(it, parameters->pdata[i], error))
            return NULL;
    it->command = verilator_command(tools, all, error);

    g_autoptr(json_t) summary = it->command ? summarize(tools, it, top, error) : NULL;
    if (!summary)
        return NULL;
    if (*json_text(summary, "flag"))
        words_add(it->command, json_text(summary, "flag"), NULL);
    it->top = g_strdup(json_text(summary, "top"));
    it->sharing = g_strdup(json_text(summary, "sharing"));
    it->name = c_identifier(name ? name : it->top);
    it->parameters = json_incref(json_object_get(summary, "parameters"));
    return design_add_ports(it, summary, error) ? g_steal_pointer(&it) : NULL;
}

void design_free(design *it)
{
    g_free(it->name);
    g_free(it->top);
    g_free(it->sharing);
    g_ptr_array_unref(it->overrides);
    json_decref(it->parameters);
    g_array_unref(it->ports);
    g_array_unref(it->clocks);
    g_array_unref(it->resets);
    g_clear_pointer(&it->command, g_ptr_array_unref);
    g_ptr_array_unref(it->inputs);
    g_free(it);
}
