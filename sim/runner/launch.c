#include "runner/launch.h"

#include "runner/interrupt.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

char *launch_request(const job *it, const struct launch *launch)
{
    struct gs_options *request = gs_options_copy(it->request);
    const GPtrArray *folders = it->build->sources->folders;

    gs_options_add(request, "seed", "%" G_GINT64_FORMAT, launch->seed);
    if (launch->init)
        gs_options_add(request, "init", "%s", launch->init);
    if (!launch->is_primary)
        gs_options_add(request, "secondary", "%s", "");
    if (launch->leaves_evidence) {
        gs_options_add(request, "history", "%s", it->evidence);
        gs_options_add(request, "stimulus-folder", "%s", it->evidence);
    }
    if (job_is_regression(it))
        gs_options_add(request, "may-resume", "%s", "");
    if (launch->counts_coverage && it->coverage_folder)
        gs_options_add(request, "coverage-folder", "%s", it->coverage_folder);
    for (guint i = 0; i < folders->len; i++)
        gs_options_add(request, "source-folder", "%s", (char *)folders->pdata[i]);

    g_autofree char *common = gs_options_format(request);
    g_autofree char *extra = launch->extra ? gs_options_format(launch->extra) : NULL;
    gs_options_free(request);
    return g_strjoin(" ", common, extra, NULL);
}

static GStrv environment_for(const job *it, const struct launch *launch, const char *verdict)
{
    g_autofree char *request = launch_request(it, launch);
    const char *stop = interrupt_stop_file();
    g_autofree char *text =
        g_strconcat(request, " verdict=", verdict, stop ? " stop-file=" : NULL, stop, NULL);

    return g_environ_setenv(g_get_environ(), "GOLDSTEP_REQUEST", text, TRUE);
}

GPtrArray *launch_command(const job *it, const struct launch *launch)
{
    const char *test = launch->test ? launch->test : it->test;
    GPtrArray *command = words_new();

    words_add(command, launch->program, NULL);
    if (it->build->uses_criterion && !launch->is_player) {
        words_addf(command, "--jobs=%u", it->seeds > 1 ? 1 : it->build->jobs);
        words_add(command, "--quiet", test ? "--filter" : NULL, test, NULL);
    }
    return command;
}

// An interrupt comes by way of the runner, so that the check lives to give a verdict.
static void follow_parent(void *unused)
{
    (void)unused;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
}

char *launch_for_verdicts(const job *it, const struct launch *launch, int *wait_status,
                          GError **error)
{
    // In memory, so that an interrupted run leaves nothing behind.
    int verdicts = memfd_create("verdicts", MFD_CLOEXEC);
    g_autofree char *path = g_strdup_printf("/proc/%d/fd/%d", (int)getpid(), verdicts);
    g_auto(GStrv) environment = environment_for(it, launch, path);
    g_autoptr(GPtrArray) command = launch_command(it, launch);
    int output = launch->shows_output ? it->output : -1;
    GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD |
                        (output < 0 ? G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL : 0);
    // GLib closes the child's descriptor once it has moved it, even if that is standard error.
    int output_copy = output < 0 ? -1 : fcntl(output, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    char *lines = NULL;
    GPid child;

    if (g_spawn_async_with_fds(NULL, (char **)command->pdata, environment, flags, follow_parent,
                               NULL, &child, -1, output_copy, -1, error)) {
        *wait_status = interrupt_wait_for(child);
        g_file_get_contents(path, &lines, NULL, error);
    }
    if (output_copy >= 0)
        close(output_copy);
    close(verdicts);
    return lines;
}

json_t *launch_fold(const job *it, const struct launch *launch, const char *lines, int wait_status)
{
    json_t *run =
        verdicts_fold(lines, wait_status, it->build->uses_criterion && !launch->is_player);

    json_object_set_new(run, "seed", json_integer(launch->seed));
    json_object_set_new(run, "init", json_string(launch->init));
    return run;
}

json_t *launch_run(const job *it, const struct launch *launch)
{
    g_autoptr(GError) error = NULL;
    int wait_status = -1;
    g_autofree char *lines = launch_for_verdicts(it, launch, &wait_status, &error);

    return lines ? launch_fold(it, launch, lines, wait_status)
                 : report_of_error(error->message, launch->seed);
}
