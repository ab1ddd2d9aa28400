#include "runner/job.h"

#include "runner/report.h"
#include "runner/seed.h"
#include "runner/waves.h"

#include <stdio.h>

job *job_new(void)
{
    job *it = g_new0(job, 1);

    it->build = build_new();
    it->request = gs_options_new();
    it->first_seed = it->seeds = 1;
    it->output = -1;
    return it;
}

void job_free(job *it)
{
    build_free(it->build);
    gs_options_free(it->request);
    g_free(it->view);
    g_free(it->replay);
    g_free(it->program);
    g_free(it);
}

struct seeds {
    const job *job;
    json_t **runs;
};

// Random starts cover the other seeds well enough, so only the first is probed.
static void run_seed(void *slot, void *context)
{
    const struct seeds *seeds = context;
    const job *it = seeds->job;
    int64_t index = (json_t **)slot - seeds->runs;
    struct launch launch = {it->program, it->first_seed + index, .is_primary = index == 0,
                            .shows_output = it->seeds == 1};

    seeds->runs[index] = seed_run(it, &launch, index == 0);
}

static json_t *run_seeds(const job *it)
{
    struct seeds seeds = {it, g_new(json_t *, it->seeds)};
    GThreadPool *pool = g_thread_pool_new(run_seed, &seeds, (int)it->build->jobs, FALSE, NULL);
    json_t *runs = json_array();

    for (int64_t i = 0; i < it->seeds; i++)
        g_thread_pool_push(pool, &seeds.runs[i], NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
    for (int64_t i = 0; i < it->seeds; i++)
        json_array_append_new(runs, seeds.runs[i]);
    g_free(seeds.runs);
    return runs;
}

// The index of the lowest seed that failed or, if none did, that could not be run; or else 0.
static size_t most_telling(const json_t *runs)
{
    static const char *const statuses[] = {"fail", "error"};

    for (size_t i = 0; i < G_N_ELEMENTS(statuses); i++)
        for (size_t j = 0; j < json_array_size(runs); j++)
            if (json_says(json_array_get(runs, j), "status", statuses[i]))
                return j;
    return 0;
}

// Among many seeds, one that went wrong runs again as it would alone: probed, and heard.
static json_t *look_closer(const job *it, json_t *runs, size_t index)
{
    const json_t *first = json_array_get(runs, index);
    struct launch launch = {it->program, json_whole(first, "seed"), .shows_output = true};

    if (it->seeds > 1 && !json_says(first, "status", "pass")) {
        g_autoptr(json_t) again = seed_run(it, &launch, true);

        if (json_says(again, "status", json_text(first, "status")))
            json_array_set(runs, index, again);
    }
    return json_array_get(runs, index);
}

json_t *job_run(job *it)
{
    g_autoptr(GError) error = NULL;

    if (build_read_designs(it->build, &error))
        it->program = build_program(it->build, false, &error);
    fputs(it->build->warnings->str, stderr);
    if (!it->program)
        return report_of_error(error->message, it->first_seed);

    g_autoptr(json_t) runs = run_seeds(it);
    json_t *shown = look_closer(it, runs, most_telling(runs));
    const char *name;
    json_t *test;

    json_object_foreach (json_object_get(shown, "tests"), name, test)
        if (json_says(test, "status", "fail"))
            waves_of_failure(it, test, json_whole(shown, "seed"));

    g_autoptr(json_t) report = report_of_runs(it, runs, shown);
    if (it->traces_all && json_says(report, "status", "pass")) {
        json_t *waves = waves_of_run(it, it->first_seed, &error);

        if (!waves)
            return report_of_error(error->message, it->first_seed);
        json_object_set_new(report, "waves", waves);
    }
    return g_steal_pointer(&report);
}
