// --vectors, and --setup: a table with one row a cycle.

#include "drivers/stock/stock.h"

struct gs_sim *vectors_open_sim(const struct gs_model *model, const char *path,
                                struct port_table **table)
{
    struct gs_sim *sim = gs_sim_power_on(model);
    uint32_t resets = GS_ALL_RESETS;

    *table = path ? port_table_open_vectors(sim, path) : NULL;
    for (size_t i = 0; *table && i < model->reset_count; i++)
        if (port_table_has_column(*table, model->resets[i].name))
            resets &= ~(UINT32_C(1) << i);
    gs_sim_reset(sim, resets);
    return sim;
}

void vectors_play(struct gs_sim *sim, struct port_table *table, void (*step)(void *context),
                  void *context)
{
    if (!table)
        return;

    struct gs_scoreboard *scoreboard = gs_scoreboard_open(sim, NULL, 0);
    gs_sim_on_failure(sim, port_table_explain, table);
    while (port_table_next(table, gs_sim_ports(sim, GS_INPUT))) {
        step(context);
        gs_scoreboard_expect(scoreboard, port_table_expected(table), port_table_dont_care(table));
        gs_scoreboard_match(scoreboard);
    }
    gs_sim_on_failure(sim, NULL, NULL);
    port_table_close(table);
}

void vectors_rest(struct gs_sim *sim)
{
    void *in = gs_sim_ports(sim, GS_INPUT);

    memset(in, 0, gs_sim_model(sim)->in_size);
    gs_sim_tidy_inputs(sim, in);
}

static void step(void *sim)
{
    gs_sim_step(sim);
}

void check_vectors(const struct gs_model *model)
{
    const char *setup = gs_options_get(gs_request(), "setup");
    const char *vectors = gs_options_get(gs_request(), "vectors");
    struct port_table *table;
    struct gs_sim *sim = vectors_open_sim(model, setup ? setup : vectors, &table);

    if (setup) {
        vectors_play(sim, table, step, sim);
        vectors_rest(sim);
        table = port_table_open_vectors(sim, vectors);
    }
    port_table_refuse_held(table);
    vectors_play(sim, table, step, sim);
    gs_sim_close(sim);
}
