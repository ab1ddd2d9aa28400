// What a step must do only now and then.

#include "harness/verdict.h"

#include <unistd.h>

enum { DEFAULT_WATCHDOG = 100000 };

// Periods for which a wave holds its last values. GTKWave will not open on a failure unless the
// wave goes on to the window's right edge.
enum { WAVE_MARGIN = 20 };

static int64_t requested_cycle(const char *name, int64_t otherwise)
{
    GError *error = NULL;

    gs_options_integer(gs_request(), name, INT64_MIN, INT64_MAX, &otherwise, &error);
    gs_abandon_on(error);
    return otherwise;
}

// A probe of the initial state must reach each model, so it may stop only once all have been
// opened. The request, which lasts as long as the process, carries a mark for each that has.
static bool mark_model_and_see_if_last(const struct gs_sim *sim)
{
    g_dataset_set_data(gs_request(), sim->model->name, (void *)sim->model);
    for (size_t i = 0;; i++) {
        const char *name = gs_options_nth(gs_request(), "stop-after-model", i);
        if (!name || !g_dataset_get_data(gs_request(), name))
            return !name;
    }
}

void chores_start(struct gs_sim *sim)
{
    const char *folder = gs_options_get(gs_request(), "trace-folder");

    if (folder && gs_request_count("trace-sim", sim->ordinal) == sim->ordinal)
        sim->tracing.path = g_strdup_printf("%s/%d-%u.fst", folder, (int)getpid(), sim->ordinal);
    sim->tracing.from = sim->tracing.path ? requested_cycle("trace-from", INT64_MIN) : INT64_MAX;
    sim->tracing.to = requested_cycle("trace-to", INT64_MAX - 1);
    sim->stop_cycle =
        mark_model_and_see_if_last(sim) ? requested_cycle("stop-cycle", INT64_MAX) : INT64_MAX;
    gs_sim_set_watchdog(sim, gs_request_count("watchdog", DEFAULT_WATCHDOG));
}

void chores_trace(struct gs_sim *sim, bool on)
{
    if (on == sim->tracing.is_open)
        return;
    sim->tracing.is_open = on;
    if (!sim->engine.trace(sim->instance, on ? sim->tracing.path : NULL,
                           sim->time_ps + WAVE_MARGIN * sim->period_ps))
        gs_abandon("%s: cannot write the wave", sim->tracing.path);
}

G_GNUC_NO_INLINE void chores_do(struct gs_sim *sim)
{
    const struct tracing *tracing = &sim->tracing;
    int64_t cycle = sim->cycle;

    // A probe that stopped while the design owed something could hide a hang.
    if (cycle >= sim->stop_cycle && !watchdog_is_owed_since(sim, sim->stop_cycle))
        verdict_cut(sim);
    chores_trace(sim, cycle >= tracing->from && cycle <= tracing->to);
    if (cycle >= sim->pace.next_change) {
        if (sim->pace.phase == PHASE_BLOCKED)
            sim->watchdog.unblocked = cycle;
        pace_advance(&sim->pace, cycle, sim->last_progress);
    }
    if (cycle >= sim->watchdog.next_look)
        watchdog_look(sim);

    int64_t next_trace = tracing->is_open ? tracing->to + 1 : tracing->from;
    sim->next_chore = MIN(sim->stop_cycle, MIN(sim->pace.next_change, sim->watchdog.next_look));
    if (next_trace > cycle)
        sim->next_chore = MIN(sim->next_chore, next_trace);
}
