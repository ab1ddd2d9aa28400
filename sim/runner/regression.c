#include "runner/regression.h"

#include "builder/files.h"
#include "formats/changed.h"
#include "runner/interrupt.h"
#include "runner/seed.h"
#include "runner/slurm.h"

#include <stdio.h>
#include <unistd.h>

// Between reports of progress.
enum { ON_TERMINAL_US = 100000, IN_LOG_US = 10000000 };

struct regression {
    const job *job;
    journal *journal; // NULL for a single run
    json_t *probes;   // of the first seed; random starts cover the others well enough
    json_t **runs;    // by seed; NULL until it has run

    GMutex lock;
    json_t *sims_seen; // see slim_down()
    int64_t done, not_passed;
    gint64 shown_us;
    bool has_shown;
};

static struct launch launch_of(const job *it, int64_t seed)
{
    return (struct launch){it->program,
                           seed,
                           .is_primary = seed == it->first_seed,
                           .shows_output = !job_is_regression(it),
                           .leaves_evidence = !job_is_regression(it),
                           .counts_coverage = true};
}

static void show_progress(struct regression *it)
{
    bool is_terminal = isatty(STDERR_FILENO);
    gint64 now = g_get_monotonic_time();

    if (!it->journal || now - it->shown_us < (is_terminal ? ON_TERMINAL_US : IN_LOG_US))
        return;
    it->shown_us = now;
    it->has_shown = true;
    fprintf(stderr,
            "%" G_GINT64_FORMAT " of %" G_GINT64_FORMAT " seeds run, %" G_GINT64_FORMAT
            " did not pass%c",
            it->done, it->job->seeds, it->not_passed, is_terminal ? '\r' : '\n');
}

// Of a sim that passed, the report needs only what most seeds say alike, so they share one copy.
static void slim_down(const struct regression *it, json_t *run)
{
    const char *name;
    json_t *test;
    json_t *sim;
    size_t i;

    json_object_foreach (json_object_get(run, "tests"), name, test) {
        json_object_del(test, "ends");
        json_array_foreach (json_object_get(test, "sims"), i, sim) {
            g_autoptr(json_t) slim = json_object();

            JSON_COPY(slim, sim, "model", "notes", "compared", "tolerances", "coverage");

            g_autofree char *key = json_dumps(slim, 0);
            if (!json_object_get(it->sims_seen, key))
                json_object_set(it->sims_seen, key, slim);
            json_array_set(json_object_get(test, "sims"), i, json_object_get(it->sims_seen, key));
        }
    }
}

// Takes the run's reference.
static void file_run(struct regression *it, json_t *run)
{
    int64_t index = json_whole(run, "seed") - it->job->first_seed;

    seed_weigh(run, index == 0 ? it->probes : NULL);
    g_mutex_lock(&it->lock);
    if (json_says(run, "status", "pass"))
        slim_down(it, run);
    it->runs[index] = run;
    it->done++;
    it->not_passed += !json_says(run, "status", "pass");
    show_progress(it);
    g_mutex_unlock(&it->lock);
}

static void run_seed(void *slot, void *context)
{
    struct regression *it = context;
    struct launch launch = launch_of(it->job, it->job->first_seed + ((json_t **)slot - it->runs));
    g_autoptr(GError) error = NULL;
    int wait_status = -1;

    if (interrupt_has_come())
        return;

    g_autofree char *lines = launch_for_verdicts(it->job, &launch, &wait_status, &error);
    json_t *run = lines ? launch_fold(it->job, &launch, lines, wait_status)
                        : report_of_error(error->message, launch.seed);
    if (it->journal && interrupt_has_come()) { // some of its tests may have been cut short
        json_decref(run);
        return;
    }
    if (it->journal && lines)
        journal_add(it->journal, launch.seed, lines, wait_status);
    file_run(it, run);
}

static void run_here(struct regression *it)
{
    GThreadPool *pool = g_thread_pool_new(run_seed, it, (int)it->job->build->jobs, FALSE, NULL);

    for (int64_t i = 0; i < it->job->seeds; i++)
        if (!it->runs[i])
            g_thread_pool_push(pool, &it->runs[i], NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
}

static bool has_stale_input(const json_t *run)
{
    const char *path;
    json_t *changed_ns;

    json_object_foreach (json_object_get(run, "read"), path, changed_ns)
        if (file_changed_ns(path) != json_integer_value(changed_ns))
            return true;
    return false;
}

// A later run of a seed takes the place of an earlier one.
static void forget_run(struct regression *it, int64_t index)
{
    if (it->runs[index]) {
        it->done--;
        it->not_passed -= !json_says(it->runs[index], "status", "pass");
        g_clear_pointer(&it->runs[index], json_decref);
    }
}

static void take_from_journal(int64_t seed, const char *lines, int wait_status, void *context)
{
    struct regression *it = context;
    struct launch launch = launch_of(it->job, seed);
    int64_t index = seed - it->job->first_seed;
    g_autoptr(json_t) run = launch_fold(it->job, &launch, lines, wait_status);

    if (index >= 0 && index < it->job->seeds) {
        forget_run(it, index);
        file_run(it, g_steal_pointer(&run));
    }
}

static void read_journal(void *context)
{
    struct regression *it = context;

    journal_read(it->journal, take_from_journal, it);
}

// Tasks that an earlier command left on the cluster come first. Seeds that could not be run get
// another try.
static bool resume(struct regression *it, GError **error)
{
    read_journal(it);
    if (it->job->uses_slurm && !slurm_wait(it->journal, read_journal, it, error))
        return false;
    for (int64_t i = 0; i < it->job->seeds; i++)
        if (json_says(it->runs[i], "status", "error") || has_stale_input(it->runs[i]))
            forget_run(it, i);
    if (it->done)
        fprintf(stderr,
                "Resuming: %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT " seeds were run before.\n",
                it->done, it->job->seeds);
    return true;
}

static bool run_on_slurm(struct regression *it, GError **error)
{
    g_autoptr(GArray) seeds = g_array_new(FALSE, FALSE, sizeof(int64_t));

    for (int64_t seed = it->job->first_seed; seed < it->job->first_seed + it->job->seeds; seed++)
        if (!it->runs[seed - it->job->first_seed])
            g_array_append_val(seeds, seed);
    return !seeds->len || interrupt_has_come() ||
           (slurm_submit(it->job, it->journal, seeds, error) &&
            slurm_wait(it->journal, read_journal, it, error));
}

static json_t *missing_run(const struct regression *it, int64_t seed)
{
    g_autofree char *message =
        !it->journal ? g_strdup("interrupted")
        : interrupt_has_come()
            ? g_strdup("interrupted; the same command runs the seeds that are left")
            : g_strdup_printf("its Slurm task was lost or killed; the logs are in %s, "
                              "and the same command runs the seeds that are left",
                              it->journal->folder);
    json_t *run = report_of_error(message, seed);

    json_object_set_new(run, "is_missing", json_true());
    return run;
}

static bool run_all(struct regression *it, GError **error)
{
    if (it->journal && !resume(it, error))
        return false;
    if (it->job->uses_slurm)
        return run_on_slurm(it, error);
    run_here(it);
    return true;
}

json_t *regression_run(job *it, coverage *counts, GError **error)
{
    g_autoptr(journal) kept = job_is_regression(it) ? journal_open(it, error) : NULL;

    if (job_is_regression(it) && !kept)
        return NULL;
    it->coverage_folder = !counts ? NULL : kept ? kept->folder : it->evidence;

    // Probes go first, so that files which the driver writes are left by the whole run.
    struct launch first = launch_of(it, it->first_seed);
    g_autoptr(json_t) probes = seed_probe(it, &first);
    g_autofree json_t **slots = g_new0(json_t *, it->seeds);
    g_autoptr(json_t) sims_seen = json_object();
    struct regression state = {
        it, kept, probes, slots, .sims_seen = sims_seen, .shown_us = g_get_monotonic_time()};
    g_autoptr(json_t) runs = json_array();
    bool ok = run_all(&state, error);
    bool is_finished = ok;

    if (state.has_shown && isatty(STDERR_FILENO))
        fputs("\033[K", stderr);
    for (int64_t i = 0; i < it->seeds; i++) {
        json_array_append_new(runs, slots[i] ? slots[i] : missing_run(&state, it->first_seed + i));
        is_finished &= slots[i] && !(it->uses_slurm && json_says(slots[i], "status", "error"));
        if (ok && counts && json_says(slots[i], "status", "pass"))
            ok = coverage_add_run(counts, it->coverage_folder, slots[i], error);
    }
    if (kept && is_finished)
        folder_remove(kept->folder);
    it->coverage_folder = NULL;
    return ok ? g_steal_pointer(&runs) : NULL;
}
