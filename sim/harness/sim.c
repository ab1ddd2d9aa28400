// Opening, resetting and closing a sim.

#include "harness/verdict.h"

#include <stdatomic.h>

enum { SHORTEST_LINGER = 1000 };

static const struct hook no_hooks;

void *gs_sim_allocate(struct gs_sim *sim, size_t size)
{
    void *memory = g_malloc0(MAX(size, 1));

    g_ptr_array_add(sim->allocations, memory);
    return memory;
}

gs_word *sim_new_ports(struct gs_sim *sim, enum gs_direction direction)
{
    return gs_sim_allocate(sim, sim_ports_size(sim, direction));
}

static double requested_stall(void)
{
    double chance = -1;
    GError *error = NULL;

    gs_options_real(gs_request(), "stall", 0, 0.99, &chance, &error);
    gs_abandon_on(error);
    return chance;
}

// A file is named by the seed, so that a run again takes the place of the first.
void sim_save_coverage(struct gs_sim *sim, const char *when)
{
    const char *folder = gs_options_get(gs_request(), "coverage-folder");

    if (!folder)
        return;

    g_autofree char *test = g_uri_escape_string(gs_verdict_test_name(), NULL, TRUE);
    sim->coverage_name =
        sim_keep(sim, g_strdup_printf("%" G_GUINT64_FORMAT "-%s-%u", gs_request_count("seed", 1),
                                      test, sim->ordinal));

    g_autofree char *path = g_strdup_printf("%s/%s.%s", folder, sim->coverage_name, when);
    g_mkdir_with_parents(folder, 0777);
    sim->engine.write_coverage(sim->instance, path);
}

struct gs_sim *sim_new(const struct gs_model *model)
{
    static atomic_uint opened;
    struct gs_sim *sim = g_new0(struct gs_sim, 1);

    sim->model = model;
    sim->engine = *model->engine;
    sim->ordinal = opened++;
    sim->drives = sim->samples = &no_hooks;
    sim->cycle = sim->first_progress = sim->last_progress = sim->last_match = sim->wait_began = -1;
    sim->allocations = g_ptr_array_new_with_free_func(g_free);
    sim->scoreboards = g_ptr_array_new_with_free_func(scoreboard_free);
    sim->notes = json_array();

    // Laid out as TOP_dut, and at least the four words that the history may copy.
    sim->dut = gs_sim_allocate(sim, model->in_size + model->out_size + 2 * sizeof sim);
    sim->in = sim->dut;
    sim->out = sim->in + model->in_size / sizeof(gs_word);
    memcpy(sim->out + model->out_size / sizeof(gs_word), &sim, sizeof sim);

    uint64_t seed = gs_request_count("seed", 1) + ((uint64_t)sim->ordinal << 48);
    sim->random = gs_random_seeded(seed, 0);
    pace_start(&sim->pace, seed, requested_stall());
    inputs_start(sim);
    compare_start(sim);
    clocks_start(sim);
    history_start(sim);
    tracing_start(sim);
    chores_start(sim);
    verdict_open(sim);
    signals_watch(sim);
    return sim;
}

// The resets start inactive, so that asserting them is an edge.
void sim_start_model(struct gs_sim *sim)
{
    sim->power_on = power_on_new();
    sim->instance = sim->engine.open(sim, sim->tracing.path != NULL);
    tracing_switch(sim, sim->tracing.from < 0 && !sim->restore_state.call);
    inputs_rest(sim, 0);
    sim->is_powering_on = true;
    gs_sim_settle(sim);
    sim->is_powering_on = false;
    sim_save_coverage(sim, "start");
    sim->started_us = g_get_monotonic_time();
}

void sim_stop_model(struct gs_sim *sim)
{
    sim->engine.close(sim->instance);
    power_on_free(sim->power_on);
}

struct gs_sim *gs_sim_power_on(const struct gs_model *model)
{
    struct gs_sim *sim = sim_new(model);

    sim_start_model(sim);
    return sim;
}

struct gs_sim *gs_sim_open(const struct gs_model *model)
{
    struct gs_sim *sim = gs_sim_power_on(model);

    gs_sim_reset(sim, GS_ALL_RESETS);
    return sim;
}

void gs_sim_postpone(struct gs_sim *sim, uint64_t cycles)
{
    sim->cycle -= (int64_t)cycles;
}

void gs_sim_reset(struct gs_sim *sim, uint32_t resets)
{
    if (!(resets & gs_mask((unsigned)sim->model->reset_count)))
        return;

    uint64_t cycles = clocks_reset_cycles(sim);
    const struct hook *drives = sim->drives;
    const struct hook *samples = sim->samples;

    for (size_t i = 0; i < sim->agent_count; i++)
        if (sim->agents[i].agent.reset)
            sim->agents[i].agent.reset(sim->agents[i].self);
    for (guint i = 0; i < sim->scoreboards->len; i++)
        scoreboard_clear(sim->scoreboards->pdata[i]);
    bool is_first = sim->cycle < 0;
    if (is_first)
        sim->cycle -= (int64_t)cycles;

    inputs_rest(sim, resets);
    sim->drives = sim->samples = &no_hooks;
    watchdog_excuse(sim, sim->cycle + (int64_t)cycles);
    gs_sim_run(sim, cycles - 1);
    if (is_first)
        sim_save_coverage(sim, "start");
    gs_sim_step(sim);
    sim->drives = drives;
    sim->samples = samples;
    inputs_rest(sim, 0);
}

void gs_sim_drain(struct gs_sim *sim)
{
    if (!sim->watchdog.saw_work)
        watchdog_excuse(sim, sim->cycle);
    for (int64_t began = sim->cycle; watchdog_has_work(sim);) {
        if (sim->cycle - sim->last_progress > sim->longest_silence)
            sim->longest_silence =
                MAX(sim->longest_silence, sim->cycle - MAX(sim->last_progress, began));
        gs_sim_step(sim);
    }
}

void gs_sim_close(struct gs_sim *sim)
{
    gs_sim_drain(sim);

    // A surplus result may be as late as the real ones were.
    int64_t cycles = sim->cycle + 1;
    int64_t linger = MAX(SHORTEST_LINGER, 2 * sim->longest_silence);
    if (sim->samples->call || sim->drives->call) {
        pace_stop(&sim->pace);
        gs_sim_run(sim, (uint64_t)linger);
    }
    for (size_t i = 0; i < sim->agent_count; i++)
        if (sim->agents[i].agent.finish)
            sim->agents[i].agent.finish(sim->agents[i].self);
    sim->engine.finish(sim->instance);
    sim_save_coverage(sim, "end");
    verdict_pass(sim, cycles);

    for (size_t i = 0; i < sim->agent_count; i++)
        if (sim->agents[i].agent.close)
            sim->agents[i].agent.close(sim->agents[i].self);
    sim_stop_model(sim);
    host_close(sim);
    history_stop(&sim->history);
    json_decref(sim->notes);
    g_array_unref(sim->tolerances);
    g_ptr_array_unref(sim->scoreboards);
    g_ptr_array_unref(sim->allocations);
    tracing_stop(&sim->tracing);
    g_free(sim->agents);
    g_free(sim);
}

int64_t gs_sim_cycle(const struct gs_sim *sim)
{
    return sim->cycle;
}

uint64_t gs_sim_busy_cycles(const struct gs_sim *sim)
{
    return sim->first_progress < 0 ? 0 : (uint64_t)(sim->last_progress - sim->first_progress + 1);
}

struct gs_random *gs_sim_random(struct gs_sim *sim)
{
    return &sim->random;
}

const struct gs_model *gs_sim_model(const struct gs_sim *sim)
{
    return sim->model;
}

void *gs_sim_dut(struct gs_sim *sim)
{
    return sim->dut;
}

void *gs_sim_ports(struct gs_sim *sim, enum gs_direction direction)
{
    return direction == GS_INPUT ? sim->in : sim->out;
}
