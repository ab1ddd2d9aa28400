#include "runner/job.h"

#include "builder/cache.h"
#include "builder/files.h"
#include "runner/interrupt.h"
#include "runner/regression.h"
#include "runner/report.h"
#include "runner/seed.h"
#include "runner/shrink.h"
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

guint job_model_index(const job *it, const json_t *sim)
{
    guint index = it->build->designs->len - 1;

    while (index && !json_says(sim, "model", ((design *)it->build->designs->pdata[index])->name))
        index--;
    return index;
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

// In a regression, a seed that went wrong runs again as it would alone: probed, heard, and
// remembered.
static void look_closer(const job *it, json_t *runs, size_t index)
{
    const json_t *first = json_array_get(runs, index);
    struct launch launch = {it->program, json_whole(first, "seed"), .shows_output = true,
                            .leaves_evidence = true};

    if (json_says(first, "status", "pass") || json_object_get(first, "is_missing"))
        return;

    g_autoptr(json_t) probes = seed_probe(it, &launch);
    g_autoptr(json_t) again = launch_run(it, &launch);
    seed_weigh(again, probes);
    if (json_says(again, "status", json_text(first, "status")) && !interrupt_has_come())
        json_array_set(runs, index, again);
}

// An interrupt in here gives up only the explaining.
static void explain(job *it, json_t *run)
{
    const char *name;
    json_t *test;

    json_object_foreach (json_object_get(run, "tests"), name, test) {
        waves_of_test(it, test, json_whole(run, "seed"));
        shrink_failure(it, test, json_whole(run, "seed"));
    }
}

static bool add_files(job *it, json_t *report, const json_t *first_run, const coverage *counts,
                      GError **error)
{
    g_autofree char *name =
        g_strdup_printf("%s/%s-coverage", it->out, ((design *)it->build->designs->pdata[0])->name);
    g_autofree char *stem = g_canonicalize_filename(name, NULL);

    if (counts && json_object_set_new(report, "coverage", coverage_write(counts, stem, error)) != 0)
        return false;
    return !it->traces_all || !json_says(report, "status", "pass") ||
           json_object_set_new(report, "waves", waves_of_run(it, first_run, error)) == 0;
}

static json_t *run_and_report(job *it, GError **error)
{
    g_autoptr(coverage) counts = it->build->coverage ? coverage_new() : NULL;
    g_autoptr(json_t) runs = regression_run(it, counts, error);

    if (!runs)
        return NULL;

    size_t shown = most_telling(runs);
    bool was_interrupted = interrupt_take();
    if (job_is_regression(it) && !was_interrupted)
        look_closer(it, runs, shown);
    if (!job_is_regression(it) || !was_interrupted)
        explain(it, json_array_get(runs, shown));

    g_autoptr(json_t) report = report_of_runs(it, runs, json_array_get(runs, shown));
    if (was_interrupted || interrupt_has_come())
        json_object_set_new(report, "interrupted", json_true());
    return add_files(it, report, json_array_get(runs, 0), counts, error) ? g_steal_pointer(&report)
                                                                         : NULL;
}

json_t *job_run(job *it)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *evidence = g_build_filename("evidence", unique, NULL);

    if (build_read_designs(it->build, &error))
        it->program = build_program(it->build, UNTRACED, &error);
    fputs(it->build->warnings->str, stderr);
    if (!it->program)
        return report_of_error(error->message, it->first_seed);

    it->evidence = cache_path(evidence);
    interrupt_catch();

    json_t *report = run_and_report(it, &error);
    interrupt_release();
    folder_remove(it->evidence);
    g_clear_pointer(&it->evidence, g_free);
    return report ? report : report_of_error(error->message, it->first_seed);
}
