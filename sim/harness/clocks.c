// Moving time. A clock is low for the first half of its period; inputs change as it falls.

#include "harness/state.h"

enum { DEFAULT_RESET_CYCLES = 16 };

void clocks_start(struct gs_sim *sim)
{
    const struct gs_model *model = sim->model;

    // The first period shows the power-on state.
    sim->period_ps = model_period_ps(model);
    sim->time_ps = sim->period_ps;
    sim->has_several_clocks = model->clock_count > 1;
    sim->levels = sim->has_several_clocks ? (uint32_t)gs_mask((unsigned)model->clock_count) : 0;
    for (size_t i = 0; i < model->clock_count; i++)
        sim->next_toggle_ps[i] = sim->time_ps;
}

uint64_t clocks_reset_cycles(const struct gs_sim *sim)
{
    uint64_t cycles = gs_request_count("reset-cycles", DEFAULT_RESET_CYCLES);
    uint64_t slowest = sim->period_ps;

    for (size_t i = 0; i < sim->model->clock_count; i++)
        slowest = MAX(slowest, sim->model->clocks[i].period_ps);
    return (uint64_t)(((__uint128_t)cycles * slowest + sim->period_ps - 1) / sim->period_ps);
}

// Returns its record in the history.
static inline uint64_t *settle(struct gs_sim *sim, uint64_t time_ps, uint32_t clocks)
{
    size_t words = sim->history.port_words;
    const gs_word *ports = sim->in; // the outputs follow the inputs
    uint64_t *record = history_add(sim, RECORD_SETTLE, clocks, SETTLE_WORDS + words);

    record[1] = time_ps;
    record[2] = (uint64_t)sim->cycle;
    if (G_UNLIKELY(!*sim->inputs_intact))
        inputs_restore(sim);
    sim->in_model = MODEL_SETTLING;
    sim->engine.settle(sim->instance, time_ps, clocks, sim->in, sim->out);
    sim->in_model = MODEL_IDLE;

    // Quicker than memcpy() for the few words that a small design's ports have.
    if (G_LIKELY(words <= 4)) {
        record[SETTLE_WORDS] = ports[0];
        record[SETTLE_WORDS + 1] = ports[1];
        record[SETTLE_WORDS + 2] = ports[2];
        record[SETTLE_WORDS + 3] = ports[3];
    } else {
        memcpy(record + SETTLE_WORDS, ports, words * sizeof *ports);
    }
    return record;
}

static inline void edge(struct gs_sim *sim, uint64_t time_ps, uint32_t clocks)
{
    sim->in_model = MODEL_AT_EDGE;
    sim->engine.edge(sim->instance, time_ps, clocks);
    sim->in_model = MODEL_IDLE;
}

void clocks_settle(struct gs_sim *sim, uint64_t time_ps, uint32_t clocks)
{
    settle(sim, time_ps, clocks);
}

void clocks_edge(struct gs_sim *sim, uint64_t time_ps, uint32_t clocks)
{
    history_add(sim, RECORD_EDGE, clocks, EDGE_WORDS)[1] = time_ps;
    edge(sim, time_ps, clocks);
}

static inline void call_all(const struct hook *hook)
{
    for (; hook->call; hook++)
        hook->call(hook->self);
}

static void call_on_clocks(const struct hook *hook, uint32_t clocks)
{
    for (; hook->call; hook++)
        if (hook->clock_bit & clocks)
            hook->call(hook->self);
}

// Moves to the next instant at which any clock changes, and returns those that do.
static uint32_t next_toggles(struct gs_sim *sim)
{
    const struct gs_model *model = sim->model;
    uint32_t toggles = 0;

    sim->toggle_ps = UINT64_MAX;
    for (size_t i = 0; i < model->clock_count; i++)
        sim->toggle_ps = MIN(sim->toggle_ps, sim->next_toggle_ps[i]);
    for (size_t i = 0; i < model->clock_count; i++) {
        uint64_t period = model->clocks[i].period_ps;

        if (sim->next_toggle_ps[i] == sim->toggle_ps) {
            toggles |= UINT32_C(1) << i;
            sim->next_toggle_ps[i] += sim->levels >> i & 1 ? period / 2 : period - period / 2;
        }
    }
    return toggles;
}

// Edges that fall together go into one evaluation, or registers in the two domains would race.
G_GNUC_NO_INLINE static void step_several_clocks(struct gs_sim *sim)
{
    // What the last step's edge left unsettled, and what the driver has changed since.
    if (sim->toggle_ps) {
        call_on_clocks(sim->drives, sim->fallen);
        gs_sim_settle(sim);
    }
    for (;;) {
        uint32_t toggles = next_toggles(sim);
        uint32_t rising = toggles & ~sim->levels;

        sim->fallen = toggles & sim->levels;
        sim->levels ^= toggles;
        if (rising) {
            call_on_clocks(sim->samples, rising);
            clocks_edge(sim, sim->toggle_ps, sim->levels);
        }
        if (rising & 1)
            return;
        call_on_clocks(sim->drives, sim->fallen);
        gs_sim_settle(sim);
    }
}

__attribute__((flatten)) void gs_sim_step(struct gs_sim *sim)
{
    if (G_UNLIKELY(++sim->cycle >= sim->next_chore))
        chores_do(sim);

    uint64_t began = sim->time_ps;
    sim->time_ps += sim->period_ps;
    if (G_UNLIKELY(sim->has_several_clocks)) {
        step_several_clocks(sim);
        return;
    }
    call_all(sim->drives);
    uint64_t *record = settle(sim, began, 0);
    call_all(sim->samples);
    *record = RECORD_STEP;
    edge(sim, began + sim->period_ps / 2, 1);
}

void gs_sim_settle(struct gs_sim *sim)
{
    if (sim->has_several_clocks)
        clocks_settle(sim, sim->toggle_ps, sim->toggle_ps ? sim->levels : 0);
    else
        clocks_settle(sim, sim->is_powering_on ? 0 : sim->time_ps, 0);
}

void gs_sim_run(struct gs_sim *sim, uint64_t cycles)
{
    // Short runs are not excused, or a loop of them could wait for ever.
    if (cycles > (uint64_t)sim->watchdog.limit / 2)
        watchdog_excuse(sim, sim->cycle + (int64_t)cycles);
    while (cycles--)
        gs_sim_step(sim);
}
