// A traced build's wave: when it is open, and the expected values that it shows.

#include "harness/state.h"

#include <unistd.h>

// Periods for which a wave holds its last values. GTKWave will not open on a failure unless the
// wave goes on to the window's right edge.
enum { WAVE_MARGIN = 20 };

void tracing_start(struct gs_sim *sim)
{
    struct tracing *tracing = &sim->tracing;
    const char *folder = gs_options_get(gs_request(), "trace-folder");
    const char *history = gs_options_get(gs_request(), "trace-history");

    if (folder && gs_request_count("trace-sim", sim->ordinal) == sim->ordinal)
        tracing->path = g_strdup_printf("%s/%d-%u.fst", folder, (int)getpid(), sim->ordinal);
    tracing->from = tracing->path ? request_cycle("trace-from", INT64_MIN) : INT64_MAX;
    tracing->to = request_cycle("trace-to", INT64_MAX - 1);
    tracing->shown = moment_new(sim);
    tracing->upcoming = moment_new(sim);
    if (tracing->path && history)
        tracing->expectations = tape_load(history);
}

void tracing_stop(struct tracing *tracing)
{
    g_free(tracing->path);
    g_bytes_unref(tracing->expectations.storage);
}

void tracing_switch(struct gs_sim *sim, bool on)
{
    if (on == sim->tracing.is_open)
        return;
    sim->tracing.is_open = on;
    if (!sim->engine.trace(sim->instance, on ? sim->tracing.path : NULL,
                           sim->time_ps + WAVE_MARGIN * sim->period_ps))
        gs_abandon("%s: cannot write the wave", sim->tracing.path);
}

void tracing_show_expected(struct gs_sim *sim)
{
    struct tracing *tracing = &sim->tracing;
    struct moment *shown = &tracing->shown;
    struct moment *next = &tracing->upcoming;

    if (!tracing->is_open)
        return;
    if (shown->cycle != sim->cycle)
        shown->has_expectations = false;
    shown->cycle = sim->cycle;
    while ((next->in || tape_next(&tracing->expectations, sim->model, next)) &&
           next->cycle <= sim->cycle) {
        for (size_t i = 0; i < sim->model->out_size / sizeof(gs_word) + EXTRA_WORDS; i++)
            shown->expected[i] ^= (shown->expected[i] ^ next->expected[i]) & next->compared[i];
        shown->has_expectations =
            next->has_expectations || (shown->has_expectations && next->cycle == sim->cycle);
        next->in = NULL;
    }
}

struct gs_annotations gs_host_annotations(const struct gs_sim *host)
{
    const struct moment *shown = &host->tracing.shown;
    const gs_word *extra = shown->expected + host->model->out_size / sizeof(gs_word);

    return (struct gs_annotations){host->cycle, shown->expected, shown->has_expectations,
                                   extra[EXTRA_EXPECTED], extra[EXTRA_ACTUAL]};
}
