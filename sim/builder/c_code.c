#include "builder/c_code.h"

#include "builder/cache.h"
#include "builder/command.h"
#include "builder/files.h"

// Both the compiler and the linker end their make rules with a line "PATH:" for each file read.
// Files in the cache need no watching: their paths, which are in the recipe, name their contents.
static bool depend_on_rules(cache_entry *entry, bool are_escaped, GError **error)
{
    g_autofree char *rules = file_read(entry->folder, "rules", error);
    g_autofree char *cache = cache_path("");
    g_autofree char *in_cache = g_strconcat(cache, "/", NULL);
    g_auto(GStrv) lines = rules ? g_strsplit(rules, "\n", -1) : NULL;
    g_autoptr(GRegex) escape = g_regex_new("\\\\(?=[ #:])|\\$(?=\\$)", G_REGEX_RAW, 0, NULL);

    for (char **line = lines; line && *line; line++) {
        if (!g_str_has_suffix(*line, ":"))
            continue;
        *strrchr(*line, ':') = '\0';

        g_autofree char *path = are_escaped
                                    ? g_regex_replace_literal(escape, *line, -1, 0, "", 0, NULL)
                                    : g_strdup(*line);
        if (!g_str_has_prefix(path, in_cache))
            cache_depend(entry, path);
    }
    return rules;
}

// Where a new header could hide one that was read: beside the source, or in any folder named.
static void depend_on_search(cache_entry *entry, const char *source, const GPtrArray *command)
{
    g_autoptr(GPtrArray) folders = words_new();
    g_autofree char *beside = g_path_get_dirname(source);

    words_add(folders, beside, NULL);
    for (guint i = 1; i < command->len; i++) {
        const char *word = command->pdata[i];

        const char *const options[] = {"-I", "-iquote", "-isystem"};

        for (size_t j = 0; j < G_N_ELEMENTS(options); j++) {
            const char *rest =
                g_str_has_prefix(word, options[j]) ? word + strlen(options[j]) : NULL;
            const char *folder = rest && !*rest ? command->pdata[i + 1] : rest;

            if (folder && !g_str_has_prefix(folder, "/usr/"))
                words_add_once(folders, folder);
        }
    }
    cache_depend_on_search(entry, folders);
}

static bool make_object(cache_entry *entry, const char *source, GPtrArray *command, GError **error)
{
    g_autofree char *object = g_build_filename(entry->folder, "code.o", NULL);
    g_autofree char *what = g_strconcat("Compiling ", source, NULL);
    g_autofree char *warnings = NULL;
    g_autofree char *symbols = NULL;
    g_autoptr(GPtrArray) list = words_new();

    words_add(command, "-o", object, "-MD", "-MP", "-MF", NULL);
    words_addf(command, "%s/rules", entry->folder);
    words_add(list, "nm", "-P", "-g", object, NULL);
    if (!command_run(command, what, NULL, &warnings, error) ||
        !command_run(list, "nm", &symbols, NULL, error) || !depend_on_rules(entry, true, error))
        return false;
    cache_depend(entry, source);
    depend_on_search(entry, source, command);
    return file_write(entry->folder, "warnings", warnings, error) &&
           file_write(entry->folder, "symbols", symbols, error) && cache_commit(entry, error);
}

bool c_code_compile(const toolchain *tools, const char *source, const GPtrArray *flags,
                    struct objects *objects, GError **error)
{
    g_autoptr(GPtrArray) command = words_new();

    // A fused multiply-add would change a golden's results, and so would a call with no prototype.
    // A failed assert() is a verdict.
    words_add(command, tools->cc, "-c", "-std=gnu11", "-O3", tools->processor_flag,
              "-ffp-contract=off", "-g1", "-D__assert_fail=gs_assert_fail", "-Wall",
              "-Werror=implicit-function-declaration", NULL);
    toolchain_add_c_flags(command);
    words_add_all(command, flags);
    words_add(command, "-xc", source, NULL);

    g_autoptr(GPtrArray) recipe = toolchain_recipe(tools, command);
    return c_code_compile_by(command, recipe, source, objects, error);
}

bool c_code_compile_by(GPtrArray *command, const GPtrArray *recipe, const char *source,
                       struct objects *objects, GError **error)
{
    g_autoptr(cache_entry) entry = cache_open("object", recipe, error);
    if (!entry || (!entry->is_made && !make_object(entry, source, command, error)))
        return false;

    g_autofree char *symbols = file_read(entry->folder, "symbols", error);
    g_autofree char *warnings = symbols ? file_read(entry->folder, "warnings", error) : NULL;
    if (!warnings)
        return false;
    words_addf(objects->paths, "%s/code.o", entry->folder);
    g_string_append(objects->symbols, symbols);
    g_string_append(objects->warnings, warnings);
    return true;
}

static bool has_symbol(const struct objects *objects, const char *symbol, const char *kinds)
{
    g_autofree char *line = g_strdup_printf("^%s [%s]", symbol, kinds);

    return g_regex_match_simple(line, objects->symbols->str, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

bool objects_define(const struct objects *objects, const char *symbol)
{
    return has_symbol(objects, symbol, "TW");
}

bool objects_use(const struct objects *objects, const char *symbol)
{
    return has_symbol(objects, symbol, "U");
}

char *c_code_link(const toolchain *tools, const GPtrArray *arguments, GError **error)
{
    g_autoptr(GPtrArray) command = words_new();

    words_add(command, tools->cxx, "-no-pie", "-Wl,--as-needed", NULL);
    words_add_all(command, arguments);
    toolchain_add_libraries(command);

    g_autoptr(GPtrArray) recipe = toolchain_recipe(tools, command);
    return c_code_link_by(command, recipe, error);
}

char *c_code_link_by(GPtrArray *command, const GPtrArray *recipe, GError **error)
{
    g_autoptr(cache_entry) entry = cache_open("program", recipe, error);

    if (entry && !entry->is_made) {
        words_addf(command, "-o%s/check", entry->folder);
        words_add(command, "-Xlinker", NULL);
        words_addf(command, "--dependency-file=%s/rules", entry->folder);
        if (!command_run(command, "Linking", NULL, NULL, error) ||
            !depend_on_rules(entry, false, error) || !cache_commit(entry, error))
            return NULL;
    }
    return entry ? g_build_filename(entry->folder, "check", NULL) : NULL;
}
