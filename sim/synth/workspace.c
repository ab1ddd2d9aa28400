#include "synth/workspace.h"

#include "builder/cache.h"
#include "builder/command.h"
#include "builder/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define LINK "goldstep_link_"

workspace *workspace_open(GError **error)
{
    g_autoptr(workspace) it = g_new0(workspace, 1);
    g_autofree char *shelf = cache_path("synth");

    it->targets = words_new();
    it->yosys = command_find("yosys", "YOSYS", error);
    it->folder = it->yosys ? folder_make_scratch(shelf, error) : NULL;
    return it->folder ? g_steal_pointer(&it) : NULL;
}

void workspace_close(workspace *it)
{
    folder_remove(it->folder);
    g_ptr_array_unref(it->targets);
    g_free(it->folder);
    g_free(it->yosys);
    g_free(it);
}

char *workspace_link(workspace *it, const char *path, GError **error)
{
    guint index = it->targets->len;
    bool is_known = g_ptr_array_find_with_equal_func(it->targets, path, g_str_equal, &index);
    g_autofree char *name = g_strdup_printf(LINK "%u", index);
    g_autofree char *link = g_build_filename(it->folder, name, NULL);
    g_autofree char *target = realpath(path, NULL);

    if (is_known)
        return g_steal_pointer(&name);
    if (!target || symlink(target, link) != 0) {
        (void)gs_error(error, "%s: cannot link to it from the cache: %s", path, g_strerror(errno));
        return NULL;
    }
    words_add(it->targets, path, NULL);
    return g_steal_pointer(&name);
}

char *workspace_stand_for(workspace *it, const char *path, const char *contents, GError **error)
{
    g_autofree char *name = g_strdup_printf(LINK "%u", it->targets->len);

    words_add(it->targets, path, NULL);
    return file_write(it->folder, name, contents, error) ? g_steal_pointer(&name) : NULL;
}

static gboolean follow_link(const GMatchInfo *match, GString *result, void *context)
{
    const GPtrArray *targets = context;
    g_autofree char *link = g_match_info_fetch(match, 0);
    size_t index = strtoul(link + strlen(LINK), NULL, 10);
    const char *target = index < targets->len ? targets->pdata[index] : link;

    if (strcmp(target, ".") != 0)
        g_string_append_printf(result, "%s%s", target, g_str_has_suffix(link, "/") ? "/" : "");
    return FALSE;
}

char *workspace_real_paths(const workspace *it, const char *text)
{
    g_autoptr(GRegex) link = g_regex_new(LINK "\\d+/?", G_REGEX_RAW, 0, NULL);

    return g_regex_replace_eval(link, text, -1, 0, 0, follow_link, it->targets, NULL);
}

char *workspace_place(const workspace *it, const char *src)
{
    g_autoptr(GRegex) pattern = g_regex_new(LINK "[^|:]*:[1-9]\\d*", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_regex_match(pattern, src, 0, &match))
        return NULL;

    g_autofree char *place = g_match_info_fetch(match, 0);
    return workspace_real_paths(it, place);
}

GPtrArray *workspace_command(const workspace *it, const char *program)
{
    GPtrArray *command = words_new();

    words_add(command, "env", "-C", it->folder, NULL);
    if (it->cpu_seconds) {
        words_add(command, "prlimit", NULL);
        words_addf(command, "--cpu=%u", it->cpu_seconds);
    }
    words_add(command, program, NULL);
    return command;
}

bool workspace_run_yosys(const workspace *it, const char *script, char **warnings, GError **error)
{
    g_autoptr(GPtrArray) command = workspace_command(it, it->yosys);
    g_autoptr(GError) failure = NULL;
    g_autofree char *messages = NULL;
    g_autofree char *written = g_build_filename(it->folder, script, NULL);
    g_autofree char *templates = data_path("sim/templates");
    g_autofree char *stock = g_build_filename(templates, script, NULL);

    words_add(command, "-q", "-s", g_file_test(written, G_FILE_TEST_EXISTS) ? script : stock, NULL);

    bool ok = command_run(command, "Yosys", NULL, &messages, &failure);
    g_autofree char *text = workspace_real_paths(it, ok ? messages : failure->message);

    if (ok && warnings)
        *warnings = g_steal_pointer(&text);
    return ok || gs_error(error, "%s", text);
}

char *workspace_make(const workspace *it, const char *source, const char *script,
                     const char *product, GError **error)
{
    g_autofree char *text = file_read(it->folder, source, error);
    g_autofree char *made = g_build_filename(it->folder, product, NULL);
    g_autoptr(GPtrArray) recipe = words_new();

    if (!text)
        return NULL;
    words_add(recipe, text, script, NULL);
    g_ptr_array_add(recipe, cache_identity(it->yosys));

    g_autoptr(cache_entry) entry = cache_open("synth", recipe, error);
    if (!entry)
        return NULL;
    remove(made);
    if (!entry->is_made) {
        g_autofree char *kept = g_build_filename(entry->folder, product, NULL);
        g_autofree char *name = g_strconcat(product, ".ys", NULL);

        if (!file_write(it->folder, name, script, error) ||
            !workspace_run_yosys(it, name, NULL, error) ||
            !(rename(made, kept) == 0 || gs_error(error, "Yosys did not write %s", product)) ||
            !cache_commit(entry, error))
            return NULL;
    }

    g_autofree char *path = g_build_filename(entry->folder, product, NULL);
    if (symlink(path, made) != 0) {
        (void)gs_error(error, "%s: cannot write to the cache: %s", made, g_strerror(errno));
        return NULL;
    }
    return g_steal_pointer(&path);
}
