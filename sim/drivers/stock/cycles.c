// --golden: random inputs, and a golden that gives every cycle's outputs.

#include "drivers/stock/stock.h"

struct check {
    const struct gs_model *model;
    struct gs_golden *golden;
    struct gs_sim *sim;
    struct gs_scoreboard *scoreboard;
    struct gs_scoreboard *valids; // for the cycles before the first result
    void *in, *expected;
    uint64_t latency;
    uint64_t done, total; // cycles
};

static bool is_valid(const struct gs_signal *signal)
{
    return signal->width == 1 &&
           g_regex_match_simple("(?<!in)(valid|vld)(_(i|o|in|out))?(\\[|$)", signal->name,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

// Until its first result is due, a pipeline's outputs may hold anything, with one exception. If it
// takes a valid, it has been given nothing, so a valid that it gives is one that reset has missed.
// Returns NULL for a design with no valid input or no valid output.
static struct gs_scoreboard *open_valids(struct gs_sim *sim)
{
    g_autoptr(GArray) valids = g_array_new(FALSE, FALSE, sizeof(struct gs_signal));
    bool takes_valid = false;
    size_t count;
    const struct gs_signal *ports = gs_signal_list(sim, GS_INPUT, &count);

    for (size_t i = 0; i < count; i++)
        takes_valid |= is_valid(&ports[i]);
    ports = gs_signal_list(sim, GS_OUTPUT, &count);
    for (size_t i = 0; takes_valid && i < count; i++)
        if (is_valid(&ports[i]))
            g_array_append_val(valids, ports[i]);
    return valids->len ? gs_scoreboard_open(sim, (void *)valids->data, valids->len) : NULL;
}

G_GNUC_NO_INLINE static void require_no_valid(struct check *check)
{
    clear_ports(check->expected, check->model->out_size);
    gs_scoreboard_expect(check->valids, check->expected, check->golden->dont_care);
    gs_scoreboard_match(check->valids);
}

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
    else if (check->valids)
        require_no_valid(check);
}

// The golden starts after the reset, even one that the setup drives.
static void step_setup(void *context)
{
    struct check *check = context;

    if (!check->done && gs_sim_is_in_reset(check->sim))
        gs_sim_step(check->sim);
    else
        step(check);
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
        .valids = open_valids(sim),
        .in = gs_sim_ports(sim, GS_INPUT),
        .expected = gs_sim_allocate(sim, model->out_size),
        .latency = gs_request_count("latency", 0),
        .total = UINT64_MAX,
    };

    if (cycles <= check.latency)
        gs_abandon("--cycles must be more than --latency, or nothing is compared");
    vectors_play(sim, setup, step_setup, &check);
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
