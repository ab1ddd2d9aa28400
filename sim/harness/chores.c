// What a step must do only now and then.

#include "harness/verdict.h"

enum { DEFAULT_WATCHDOG = 100000 };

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
    sim->stop_cycle =
        mark_model_and_see_if_last(sim) ? request_cycle("stop-cycle", INT64_MAX) : INT64_MAX;
    gs_sim_set_watchdog(sim, gs_request_count("watchdog", DEFAULT_WATCHDOG));
}

G_GNUC_NO_INLINE void chores_do(struct gs_sim *sim)
{
    const struct tracing *tracing = &sim->tracing;
    int64_t cycle = sim->cycle;

    if (sim->is_interrupted)
        signals_end_interrupted(sim);
    // A probe that stopped while the design owed something could hide a hang.
    if (cycle >= sim->stop_cycle && !watchdog_is_owed_since(sim, sim->stop_cycle))
        verdict_cut(sim);
    if (tracing->is_open && cycle > tracing->to && gs_options_get(gs_request(), "trace-and-stop"))
        verdict_cut(sim);
    tracing_switch(sim, cycle >= tracing->from && cycle <= tracing->to);
    tracing_show_expected(sim);
    if (cycle >= sim->pace.next_change) {
        if (sim->pace.phase == PHASE_BLOCKED)
            sim->watchdog.unblocked = cycle;
        pace_advance(&sim->pace, cycle, sim->last_progress);
    }
    if (cycle >= sim->watchdog.next_look)
        watchdog_look(sim);

    int64_t next_trace = tracing->is_open ? cycle + 1 : tracing->from;
    sim->next_chore = MIN(sim->stop_cycle, MIN(sim->pace.next_change, sim->watchdog.next_look));
    if (next_trace > cycle)
        sim->next_chore = MIN(sim->next_chore, next_trace);
}
