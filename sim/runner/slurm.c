#include "runner/slurm.h"

#include "builder/command.h"
#include "builder/files.h"
#include "builder/template.h"
#include "runner/interrupt.h"
#include "runner/launch.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

// Schedulers dislike being asked often, and are sometimes too busy to answer.
enum { FIRST_PAUSE_US = 250000, LONGEST_PAUSE_US = 15000000, NAP_US = 50000, MOST_REFUSALS = 5 };

// Many sites let a user queue about this many jobs, whatever the size of an array.
enum { MOST_TASKS = 1000 };

static bool ask(const char *program, const char *arguments, char **answer, GError **error)
{
    g_autofree char *path = g_find_program_in_path(program);
    g_autoptr(GPtrArray) command = words_new();

    if (!path)
        return gs_error(error, "--slurm needs %s, which is not on this machine's PATH", program);
    words_add(command, path, NULL);
    return words_add_split(command, arguments, error) &&
           command_run(command, program, answer, NULL, error);
}

// Returns 0 with *error set.
static guint most_tasks(GError **error)
{
    g_autofree char *settings = NULL;
    g_autoptr(GRegex) limit =
        g_regex_new("(?:MaxArraySize +=|max_array_tasks=) *(\\d+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    guint64 most = MOST_TASKS;

    if (!ask("scontrol", "show config", &settings, error))
        return 0;
    for (g_regex_match(limit, settings, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *number = g_match_info_fetch(match, 1);
        most = MIN(most, g_ascii_strtoull(number, NULL, 10));
    }
    if (!most)
        (void)gs_error(error, "this cluster allows no job arrays: its MaxArraySize is 0");
    return (guint)most;
}

// The task's shell takes off one layer of quotes, and the check takes off the other.
static char *quoted_twice(const char *name, const char *value)
{
    g_autofree char *word = g_strconcat(name, "=", value, NULL);
    g_autofree char *once = g_shell_quote(word);

    return g_shell_quote(once);
}

static char *task_script(const job *it, const journal *kept, const char *program, guint tasks,
                         GError **error)
{
    struct launch launch = {program, .is_primary = true, .counts_coverage = true};
    g_autoptr(GPtrArray) words = launch_command(it, &launch);
    g_autoptr(GPtrArray) quoted = words_new();

    for (guint i = 0; i < words->len; i++)
        g_ptr_array_add(quoted, g_shell_quote(words->pdata[i]));

    g_autofree char *command = words_join(quoted, " ");
    g_autofree char *request = launch_request(it, &launch);
    g_autofree char *quoted_request = g_shell_quote(request);
    g_autofree char *here = g_get_current_dir();
    g_autofree char *quoted_here = g_shell_quote(here);
    g_autofree char *folder = g_shell_quote(kept->folder);
    g_autofree char *verdict = quoted_twice("verdict", kept->folder);
    g_autofree char *count = g_strdup_printf("%u", tasks);
    g_autofree char *first = g_strdup_printf("%" G_GINT64_FORMAT, it->first_seed);
    return template_fill("slurm_task.sh.in", error, "HERE", quoted_here, "FOLDER", folder, "TASKS",
                         count, "FIRST_SEED", first, "REQUEST", quoted_request, "VERDICT", verdict,
                         "COMMAND", command, NULL);
}

static bool write_task_files(const job *it, const journal *kept, const GArray *seeds, guint tasks,
                             GError **error)
{
    g_autofree char *copy = g_build_filename(kept->folder, "check", NULL);
    g_autofree char *script = task_script(it, kept, copy, tasks, error);
    g_autoptr(GString) list = g_string_new(NULL);
    g_autofree char *program = NULL;
    size_t size;

    for (guint i = 0; i < seeds->len; i++)
        g_string_append_printf(list, "%" G_GINT64_FORMAT "\n", g_array_index(seeds, int64_t, i));
    // Made here, since a network file system may be slow to list a file that a node has made.
    for (guint task = 0; task < tasks; task++) {
        g_autofree char *path = g_strdup_printf("%s/task-%u.seeds", kept->folder, task);
        close(open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
    }
    // The cache may be on a disk that the nodes cannot see.
    return script && g_file_get_contents(it->program, &program, &size, error) &&
           g_file_set_contents_full(copy, program, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                                    0777, error) &&
           file_write(kept->folder, "wanted", list->str, error) &&
           file_write(kept->folder, "task.sh", script, error);
}

bool slurm_submit(const job *it, const journal *kept, const GArray *seeds, GError **error)
{
    guint most = most_tasks(error);
    guint tasks = MIN(most, seeds->len);
    const char *at_once = gs_options_get(it->request, "j");
    g_autofree char *folder = g_shell_quote(kept->folder);
    g_autoptr(GString) arguments = g_string_new(NULL);
    g_autofree char *number = NULL;
    const char *flags;

    for (size_t i = 0; (flags = gs_options_nth(it->request, "sbatch", i)); i++)
        g_string_append_printf(arguments, "%s ", flags);
    g_string_append_printf(
        arguments,
        "--parsable --job-name=%s --array=0-%u%s%s --chdir=%s --output=task-%%a.log %s/task.sh",
        kept->name, tasks - 1, at_once ? "%" : "", at_once ? at_once : "", folder, folder);
    if (!tasks || !write_task_files(it, kept, seeds, tasks, error) ||
        !ask("sbatch", arguments->str, &number, error))
        return false;
    fprintf(stderr, "Slurm job %s: %u seeds in %u tasks\n", g_strstrip(number), seeds->len, tasks);
    return true;
}

bool slurm_wait(const journal *kept, void (*poll)(void *context), void *context, GError **error)
{
    g_autofree char *ours = g_strdup_printf("--user=%d --name=%s", (int)getuid(), kept->name);
    g_autofree char *listing = g_strconcat("--noheader --format=%i --all ", ours, NULL);
    unsigned refusals = 0;

    for (gint64 pause = FIRST_PAUSE_US;; pause = MIN(pause * 5 / 4, LONGEST_PAUSE_US)) {
        g_autofree char *tasks = NULL;
        g_autoptr(GError) refusal = NULL;

        refusals = ask("squeue", listing, &tasks, &refusal) ? 0 : refusals + 1;
        poll(context);
        if (interrupt_has_come())
            return ask("scancel", ours, NULL, error);
        if (refusals == MOST_REFUSALS)
            return gs_error(error, "%s", refusal->message);
        if (tasks && !*tasks)
            return true;
        for (gint64 slept = 0; slept < pause && !interrupt_has_come(); slept += NAP_US)
            g_usleep(NAP_US);
    }
}
