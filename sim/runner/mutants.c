#include "runner/mutants.h"

#include "runner/seed.h"

#include <signal.h>
#include <sys/resource.h>

// A run is endless once it has compared nothing for this many times the processor time of a whole
// sound run, or has compared this many times as much.
enum { PATIENCE = 10, LEAST_PATIENCE_US = 2 * G_USEC_PER_SEC };

static int64_t time_of_children_us(void)
{
    struct rusage usage;

    getrusage(RUSAGE_CHILDREN, &usage);
    return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * G_USEC_PER_SEC +
           usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
}

json_t *mutants_run_none(job *it)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *program = build_program(it->build, UNTRACED, &error); // not to be timed

    if (!program)
        return report_of_error(error->message, it->first_seed);

    int64_t began_us = time_of_children_us();
    json_t *report = job_run(it);
    int64_t seed_us = (time_of_children_us() - began_us) / it->seeds;

    gs_options_add(it->request, "mutant-patience-us", "%" G_GINT64_FORMAT,
                   MAX(PATIENCE * seed_us, LEAST_PATIENCE_US));
    gs_options_add(it->request, "mutant-most-compared", "%lld",
                   PATIENCE * json_whole(report, "checked") / it->seeds);
    return report;
}

void mutants_choose(job *it, unsigned number)
{
    gs_options_add(it->request, "mutant-number", "%u", number);
}

static const char *how_caught(json_t *run)
{
    const json_t *failed = run_first_test(run, "fail");

    if (failed)
        return g_intern_string(json_text(json_object_get(failed, "failure"), "kind"));
    if (json_says(run, "status", "pass"))
        return "";
    return strstr(json_text(run, "message"), g_strsignal(SIGPROF)) ? "endless" : "crash";
}

const char *mutants_run_one(const job *it, unsigned number, GError **error)
{
    build alone = *it->build;
    job mutated = *it;
    const char *kind = "";

    alone.jobs = 1; // the mutants run side by side, so a mutant's tests do not
    mutated.build = &alone;
    mutated.request = gs_options_copy(it->request);
    mutants_choose(&mutated, number);
    for (int64_t i = 0; kind && !*kind && i < it->seeds; i++) {
        struct launch launch = {.program = it->program, .seed = it->first_seed + i};
        g_autoptr(json_t) run = launch_run(&mutated, &launch);

        if (i == 0 && json_says(run, "status", "pass")) {
            g_autoptr(json_t) probes = seed_probe(&mutated, &launch);
            seed_weigh(run, probes);
        }

        // A program that never reached the design says nothing of the mutant.
        kind = json_object_size(json_object_get(run, "tests")) ? how_caught(run) : NULL;
        if (!kind)
            (void)gs_error(error, "a mutant could not be run: %s", json_text(run, "message"));
    }
    gs_options_free(mutated.request);
    return kind;
}
