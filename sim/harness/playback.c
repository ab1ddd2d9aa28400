// Makes a wave by playing a saved history into a traced model, with no driver and no golden.
//
// A snapshot holds the plain model's state, and the plain model drops whatever reaches no output.
// So the traced one starts twice, with those variables all ones and all zeros. One on which the two
// agree has been worked out afresh, unless it feeds itself: a counter may wrap from the one to the
// other.

#include "harness/verdict.h"

struct playback {
    struct gs_sim *sim;
    struct tape tape;
    const struct gs_variable *plain, *traced;
    bool unknown_level;
};

static void fill(uint8_t *state, const struct gs_variable *variable, bool level)
{
    memset(state + variable->offset, 0, variable->size);
    for (size_t done = 0; level && done < variable->size; done += variable->element_size) {
        uint8_t *element = state + variable->offset + done;

        memset(element, UINT8_MAX, variable->width / 8);
        if (variable->width % 8)
            element[variable->width / 8] = (uint8_t)gs_mask(variable->width % 8);
    }
}

// After the initial blocks, so that the model's first settling works out its logic from this.
static void restore(void *context)
{
    const struct playback *it = context;
    const struct gs_variable *plain = it->plain;
    size_t size;
    uint8_t *state = it->sim->engine.state(it->sim->instance, &size);

    for (const struct gs_variable *variable = it->traced; variable->name; variable++) {
        if (variable->is_carried)
            memcpy(state + variable->offset, (const char *)it->tape.snapshot + plain++->offset,
                   variable->size);
        else
            fill(state, variable, it->unknown_level);
    }
}

static void play_moment(struct gs_sim *sim, const struct moment *moment)
{
    sim->cycle = moment->cycle;
    sim->time_ps = moment->time_ps + sim->period_ps;
    tracing_show_expected(sim);
    memcpy(sim->in, moment->in, sim->model->in_size);
    clocks_settle(sim, moment->time_ps, moment->clocks);
    if (memcmp(sim->out, moment->out, sim->model->out_size) != 0)
        gs_abandon("the outputs differ on cycle %" G_GINT64_FORMAT, moment->cycle);
    if (moment->has_edge)
        clocks_edge(sim, moment->edge_ps, moment->edge_clocks);
}

static void play_until(struct gs_sim *sim, struct tape *tape, int64_t cycle)
{
    struct moment moment = moment_new(sim);

    for (struct tape ahead = *tape; tape_next(&ahead, sim->model, &moment) && moment.cycle < cycle;
         *tape = ahead)
        play_moment(sim, &moment);
}

static uint8_t *copy_state(const struct gs_sim *sim)
{
    size_t size;
    const void *state = sim->engine.state(sim->instance, &size);

    return g_memdup2(state, size);
}

static void require_agreement(const struct playback *it, const uint8_t *other, bool is_warm)
{
    g_autofree uint8_t *state = copy_state(it->sim);

    for (const struct gs_variable *variable = it->traced; variable->name; variable++)
        if (!variable->is_temporary && (is_warm || variable->feeds_itself) &&
            memcmp(state + variable->offset, other + variable->offset, variable->size) != 0)
            gs_abandon("%s reaches no output, so no snapshot holds it", variable->name);
}

// Leaves the model at the start of the wave.
static void start_from_snapshot(struct playback *it)
{
    struct gs_sim *sim = it->sim;
    struct tape trial = it->tape;

    sim->restore_state = (struct callback){restore, it};
    it->unknown_level = true;
    sim_start_model(sim);

    g_autofree uint8_t *cold = copy_state(sim);
    play_until(sim, &trial, sim->tracing.from);

    g_autofree uint8_t *warm = copy_state(sim);
    sim_stop_model(sim);
    it->unknown_level = false;
    sim_start_model(sim);
    require_agreement(it, cold, false);
    play_until(sim, &it->tape, sim->tracing.from);
    require_agreement(it, warm, true);
}

void gs_play(const struct gs_model *model, const struct gs_variable *plain,
             const struct gs_variable *traced)
{
    struct gs_sim *sim = sim_new(model);
    struct playback it = {sim, sim->tracing.expectations, plain, traced, false};

    if (it.tape.snapshot)
        start_from_snapshot(&it);
    else
        sim_start_model(sim);
    play_until(sim, &it.tape, sim->tracing.from);
    tracing_switch(sim, true);
    play_until(sim, &it.tape, sim->tracing.to + 1);
    verdict_cut(sim);
}
