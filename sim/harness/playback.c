// Makes a wave by playing a saved history into a traced model, with no driver and no golden.
//
// A history that begins with a snapshot holds the plain model's state, and the plain model drops
// whatever reaches no output. So the traced one is warmed up twice, with those variables first all
// ones and then all zeros, and the wave is made only if the two come to the same state.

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

// Returns the rest of the tape.
static struct tape warm_up(struct playback *it, bool unknown_level)
{
    struct gs_sim *sim = it->sim;
    struct tape tape = it->tape;

    it->unknown_level = unknown_level;
    sim_start_model(sim);

    play_until(sim, &tape, sim->tracing.from);
    return tape;
}

static struct tape warm_up_twice(struct playback *it)
{
    struct gs_sim *sim = it->sim;
    size_t size;

    sim->restore_state = (struct callback){restore, it};
    warm_up(it, true);

    const uint8_t *state = sim->engine.state(sim->instance, &size);
    g_autofree uint8_t *from_ones = g_memdup2(state, size);
    sim_stop_model(sim);

    struct tape rest = warm_up(it, false);
    state = sim->engine.state(sim->instance, &size);
    for (const struct gs_variable *variable = it->traced; variable->name; variable++)
        if (!variable->is_temporary &&
            memcmp(state + variable->offset, from_ones + variable->offset, variable->size) != 0)
            gs_abandon("%s reaches no output, so no snapshot holds it", variable->name);
    return rest;
}

void gs_play(const struct gs_model *model, const struct gs_variable *plain,
             const struct gs_variable *traced)
{
    struct gs_sim *sim = sim_new(model);
    struct playback it = {sim, sim->tracing.expectations, plain, traced, false};
    struct tape rest = it.tape.snapshot ? warm_up_twice(&it) : warm_up(&it, false);

    tracing_switch(sim, true);
    play_until(sim, &rest, sim->tracing.to + 1);
    verdict_cut(sim);
}
