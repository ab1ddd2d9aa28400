#include "builder/verilator.h"

#include "builder/cache.h"
#include "builder/command.h"
#include "builder/files.h"

#include <errno.h>
#include <unistd.h>

enum { FIRST_UNROLL_COUNT = 1024, LAST_UNROLL_COUNT = 16384, MOST_WARNINGS_IN_FULL = 2 };

static bool add_path(GPtrArray *command, const char *option, const char *path, GError **error)
{
    if (g_regex_match_simple("^[\\w./,=@+-]+$", path, G_REGEX_RAW, 0)) {
        words_addf(command, "%s%s", option, path);
        return true;
    }

    g_autofree char *target = g_canonicalize_filename(path, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, target, -1);
    g_autofree char *folder = cache_path("link");
    const char *extension = g_file_test(path, G_FILE_TEST_IS_DIR) ? "" : strrchr(path, '.');
    g_autofree char *link = g_strconcat(folder, "/", hash, extension, NULL);

    if (!folder_make(folder, error))
        return false;
    if (symlink(target, link) != 0 && errno != EEXIST)
        return gs_error(error, "%s: cannot write to the cache: %s", link, g_strerror(errno));
    words_addf(command, "%s%s", option, link);
    return true;
}

GPtrArray *verilator_command(const toolchain *tools, const sources *all, GError **error)
{
    g_autoptr(GPtrArray) command = words_new();
    bool ok = true;

    words_add(command, tools->verilator, "-Wno-fatal", "--no-timing", "--timescale", "1ns/1ps",
              NULL);
    for (guint i = 0; i < all->defines->len; i++)
        words_addf(command, "-D%s", (char *)all->defines->pdata[i]);
    for (guint i = 0; ok && i < all->folders->len; i++)
        ok = add_path(command, "-I", all->folders->pdata[i], error);
    for (guint i = 0; ok && i < all->verilog->len; i++)
        ok = add_path(command, "", all->verilog->pdata[i], error);
    for (guint i = 0; ok && i < all->verilog_libraries->len; i++) {
        words_add(command, "-v", NULL);
        ok = add_path(command, "", all->verilog_libraries->pdata[i], error);
    }
    words_add_all(command, all->vflags);
    return ok ? g_steal_pointer(&command) : NULL;
}

GPtrArray *verilator_search_folders(const GPtrArray *command)
{
    GPtrArray *folders = words_new();

    words_add(folders, ".", NULL);
    for (guint i = 0; i < command->len; i++)
        if (g_str_has_prefix(command->pdata[i], "-I"))
            words_add_once(folders, (char *)command->pdata[i] + 2);
    return folders;
}

static gboolean follow_link(const GMatchInfo *match, GString *result, void *unused)
{
    g_autofree char *link = g_match_info_fetch(match, 0);
    g_autofree char *target = g_file_read_link(link, NULL);

    (void)unused;
    g_string_append(result, target ? target : link);
    return FALSE;
}

char *verilator_real_paths(const char *text)
{
    g_autofree char *folder = cache_path("link");
    g_autofree char *escaped = g_regex_escape_string(folder, -1);
    g_autofree char *pattern = g_strconcat(escaped, "/[0-9a-f]{40}(\\.\\w+)?", NULL);
    g_autoptr(GRegex) link = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);

    return g_regex_replace_eval(link, text, -1, 0, 0, follow_link, NULL, NULL);
}

static bool run_once(const GPtrArray *command, char **warnings, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autofree char *messages = NULL;
    bool ok = command_run(command, "Verilator", NULL, &messages, &failure);
    g_autofree char *text = verilator_real_paths(ok ? messages : failure->message);

    if (ok && warnings)
        *warnings = g_steal_pointer(&text);
    return ok || gs_error(error, "%s", text);
}

// Verilator must unroll a generate loop, and in its older versions one that clears an array with
// <=. A high limit unrolls every other loop too, which slows the build, so it is raised only when
// it is met.
bool verilator_run(const GPtrArray *command, char **warnings, GError **error)
{
    g_autoptr(GError) failure = NULL;
    bool ok = run_once(command, warnings, &failure);

    for (int count = FIRST_UNROLL_COUNT;
         !ok && count <= LAST_UNROLL_COUNT &&
         g_regex_match_simple("BLKLOOPINIT|--unroll-count", failure->message, G_REGEX_RAW, 0);
         count *= 4) {
        g_autoptr(GPtrArray) unrolling = words_new();

        words_add_all(unrolling, command);
        words_add(unrolling, "--unroll-stmts", "100000000", "--unroll-count", NULL);
        words_addf(unrolling, "%d", count);
        g_clear_error(&failure);
        ok = run_once(unrolling, warnings, &failure);
    }
    return ok || gs_error(error, "%s", failure->message);
}

char *verilator_brief_warnings(const char *warnings, const char *path)
{
    g_auto(GStrv) lines = g_strsplit(warnings, "\n", -1);
    g_autoptr(GPtrArray) kinds = words_new();
    g_autoptr(GString) firsts = g_string_new(NULL);
    unsigned count = 0;

    for (char **line = lines; *line; line++) {
        g_autofree char *kind = g_strndup(*line, strcspn(*line, ":"));

        if (!g_str_has_prefix(kind, "%Warning"))
            continue;
        count++;
        if (!words_contain(kinds, kind))
            g_string_append_printf(firsts, "%s\n", *line);
        words_add_once(kinds, kind);
    }
    if (count <= MOST_WARNINGS_IN_FULL)
        return g_strdup(warnings);
    return g_strdup_printf("%sThat is the first of each kind; Verilator's %u warnings are in %s\n",
                           firsts->str, count, path);
}
