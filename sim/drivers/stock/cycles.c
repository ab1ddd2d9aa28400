// --golden: random inputs, and a golden that gives every cycle's outputs.

#include "drivers/stock/stock.h"

struct check {
    const struct gs_model *model;
    struct gs_golden *golden;
    struct gs_sim *sim;
    struct gs_scoreboard *scoreboard;
    void *in, *expected;
    uint64_t latency;
    uint64_t done, total; // cycles
};

__attribute__((flatten)) static void step(void *context)
{
    struct check *check = context;

    clear_ports(check->expected, check->model->out_size);
    clear_ports(check->golden->dont_care, check->model->out_size);
    check->golden->cycle(check->in, check->expected);
    gs_sim_step(check->sim);
    if (check->done + check->latency < check->total)
        gs_scoreboard_expect(check->scoreboard, check->expected, check->golden->dont_care);
    if (check->done++ >= check->latency)
        gs_scoreboard_match(check->scoreboard);
}

void check_cycles(const struct gs_model *model, struct gs_golden *golden)
{
    if (!golden->cycle)
        gs_abandon("%s does not define void %s_golden(const %s_in *in, %s_out *out)%s",
                   gs_options_get(gs_request(), "golden"), model->name, model->name, model->name,
                   golden->beat ? "; for a golden of beats, add --stream IN:OUT" : "");

    struct port_table *setup;
    struct gs_sim *sim = vectors_open_sim(model, gs_options_get(gs_request(), "setup"), &setup);
    struct gs_stimulus *stimulus = gs_stimulus_open(sim, NULL, 0);
    uint64_t cycles = gs_request_count("cycles", DEFAULT_CYCLES);
    struct check check = {
        .model = model,
        .golden = golden,
        .sim = sim,
        .scoreboard = gs_scoreboard_open(sim, NULL, 0),
        .in = gs_sim_ports(sim, GS_INPUT),
        .expected = gs_sim_allocate(sim, model->out_size),
        .latency = gs_request_count("latency", 0),
        .total = UINT64_MAX,
    };

    if (cycles <= check.latency)
        gs_abandon("--cycles must be more than --latency, or nothing is compared");
    vectors_play(sim, setup, step, &check);
    vectors_rest(sim);
    for (check.total = check.done + cycles; check.done < check.total;) {
        gs_stimulus_next(stimulus, check.in);
        if (golden->constrain) {
            golden->constrain(check.in);
            gs_sim_tidy_inputs(sim, check.in);
        }
        step(&check);
    }
    gs_sim_close(sim);
}
