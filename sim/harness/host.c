// What a running model asks of the harness: printing, end tasks and memory files.

#include "harness/state.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

void gs_host_time_scale(struct gs_sim *host, uint64_t ticks_per_ps)
{
    host->ticks_per_ps = (int64_t)ticks_per_ps;
}

void gs_host_in_initial_blocks(struct gs_sim *host, bool inside)
{
    host->in_initial_blocks = inside;
    if (!inside)
        sim_save_coverage(host, "initial");
    if (!inside && host->restore_state.call)
        host->restore_state.call(host->restore_state.context);
}

// Verilator prints a failed assertion, then stops. The text is kept for that stop to report.
void gs_host_print(struct gs_sim *host, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;

    if (text[0] == '[' && (strstr(text, "] %Error: ") || strstr(text, "] %Fatal: "))) {
        g_autoptr(GRegex) form = g_regex_new(":\\d+: (?:Assertion failed in \\S+: )?(.*)",
                                             G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);

        g_free(host->complaint);
        host->complaint = g_strstrip(
            g_regex_match(form, text, 0, &match) ? g_match_info_fetch(match, 1) : g_strdup(text));
    } else {
        fputs(text, stdout);
    }
}

void gs_host_end(struct gs_sim *host, enum gs_end end, const char *file, int line,
                 const char *message)
{
    g_autofree char *complaint = g_steal_pointer(&host->complaint);

    if (host->memory_path && strcmp(file, host->memory_path) == 0)
        file = host->memory_name;

    g_autofree char *place = !*file ? g_strdup("")
                             : line ? g_strdup_printf("%s:%d: ", file, line)
                                    : g_strdup_printf("%s: ", file);

    if (end == GS_END_WARNING) {
        gs_agent_note(host, "warning: %s%s", place, message);
        return;
    }
    if (end == GS_END_FATAL && strstr(message, "converge"))
        gs_sim_fail(host, GS_HANG, "the logic never settles; look for a combinational loop");
    if (end == GS_END_FATAL)
        gs_sim_fail(host, GS_FAULT, "%s%s", place, message);

    // Correct assertions can fire on the state that precedes a reset.
    if ((host->is_powering_on || gs_sim_is_in_reset(host)) && !host->in_initial_blocks)
        return;
    if (end == GS_END_STOP && complaint)
        gs_sim_fail(host, GS_ASSERTION, "%s%s", place, complaint);
    gs_sim_fail(host, GS_FINISH, "%sthe design called %s before the check had ended", place,
                end == GS_END_FINISH ? "$finish" : "$stop");
}

// Reads the one file that the name can mean: beside a source, or from the working directory.
static char *read_memory_file(struct gs_sim *sim, const char *name, size_t *size)
{
    char *contents = NULL;
    const char *folder = ".";

    for (size_t i = 0; folder; folder = gs_options_nth(gs_request(), "source-folder", i++)) {
        g_autofree char *path =
            g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
        g_autofree char *found = NULL;
        size_t found_size;

        if (!g_file_get_contents(path, &found, &found_size, NULL))
            continue;
        if (contents && (found_size != *size || memcmp(found, contents, *size) != 0))
            gs_abandon("the memory file '%s' could be %s or %s, which differ", name,
                       sim->memory_name, path);
        if (!contents) {
            contents = g_steal_pointer(&found);
            sim->memory_name = g_steal_pointer(&path);
            *size = found_size;
        }
    }
    if (!contents)
        gs_sim_fail(sim, GS_FAULT,
                    "$readmem cannot read '%s', beside the sources or in the working directory",
                    name);
    return contents;
}

static void forget_memory_file(struct gs_sim *sim)
{
    if (sim->memory_path)
        close(sim->memory_copy);
    g_clear_pointer(&sim->memory_path, g_free);
    g_clear_pointer(&sim->memory_name, g_free);
}

// The model reads a copy, because Verilator 5.006 loses a last word that no newline follows.
const char *gs_host_memory_file(struct gs_sim *host, const char *name)
{
    size_t size = 0;

    forget_memory_file(host);

    g_autofree char *contents = read_memory_file(host, name, &size);
    size_t mark = g_str_has_prefix(contents, "\xEF\xBB\xBF") ? 3 : 0;

    gs_report_input(host->memory_name);
    contents[size++] = '\n';
    host->memory_copy = memfd_create("memory", MFD_CLOEXEC);
    if (write(host->memory_copy, contents + mark, size - mark) != (ssize_t)(size - mark))
        gs_abandon("%s: cannot load it: %s", host->memory_name, g_strerror(errno));
    host->memory_path = g_strdup_printf("/proc/self/fd/%d", host->memory_copy);
    return host->memory_path;
}

void host_close(struct gs_sim *sim)
{
    forget_memory_file(sim);
    g_free(sim->complaint);
}
