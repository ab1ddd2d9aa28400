// --golden: random inputs, and a golden that gives every cycle's outputs.

#include "drivers/stock/rows.h"

#include <goldstep/agent.h>

struct check {
    const struct gs_model *model;
    struct gs_golden *golden;
    struct gs_sim *sim;
    struct gs_scoreboard *scoreboard;
    struct gs_scoreboard *valids; // for the cycles before the first result
    void *in, *expected;
    uint64_t latency;
    uint64_t done, total; // cycles
    int64_t first_cycle;  // after the setup
    GByteArray *stimulus;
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

static void capture_row(const struct gs_cycle *cycle, void *context)
{
    const struct check *check = context;

    g_byte_array_append(check->stimulus, cycle->note ? cycle->note : cycle->in,
                        (guint)check->model->in_size);
}

// A design may fail by itself before any result is due, and vectors that compare nothing cannot
// pass.
static void expect_first_result(const struct check *check, GArray *rows)
{
    struct vector_row *row = &g_array_index(rows, struct vector_row, rows->len - 1);

    gs_scoreboard_expect(check->scoreboard, check->expected, check->golden->dont_care);
    for (uint64_t cycle = check->done; cycle < check->latency; cycle++)
        row = vector_rows_repeat(check->sim, rows);
    gs_scoreboard_peek(check->scoreboard, row->expected, row->compared);
}

static void leave_stimulus(void *context, int64_t cycle)
{
    struct check *check = context;
    g_autoptr(GArray) rows = vector_rows_of(check->sim, cycle);
    size_t count;
    const struct gs_signal *inputs = gs_signal_list(check->sim, GS_INPUT, &count);

    check->stimulus = rows_begin(check->sim, inputs, count, (struct gs_stream_timing){0});
    gs_history_visit(check->sim, check->first_cycle, cycle, capture_row, check);
    rows_save(check->stimulus);
    if (rows && rows->len && check->done <= check->latency)
        expect_first_result(check, rows);
    if (rows)
        vector_rows_write(check->sim, rows);
}

static void play_stimulus(struct check *check, uint64_t cycles)
{
    static const struct gs_agent agent = {.failed = leave_stimulus};
    struct gs_sim *sim = check->sim;
    struct gs_stimulus *stimulus = gs_stimulus_open(sim, NULL, 0);
    struct rows given = rows_given(sim);

    check->first_cycle = gs_sim_cycle(sim) + 1;
    if (rows_are_wanted(sim))
        gs_agent_attach(sim, &agent, check, 0);
    if (given.file)
        cycles = (uint64_t)(given.end - given.next) / given.file->row_size + check->latency;
    for (check->total = check->done + cycles; check->done < check->total;) {
        if (given.file)
            rows_next(&given, sim, check->in);
        else
            gs_stimulus_next(stimulus, check->in);
        stock_constrain(sim, check->golden, check->in);
        step(check);
    }
}

void check_cycles(const struct gs_model *model, struct gs_golden *golden)
{
    if (!golden->cycle)
        gs_abandon("%s does not define void %s_golden(const %s_in *in, %s_out *out)%s",
                   gs_options_get(gs_request(), "golden"), model->name, model->name, model->name,
                   golden->beat ? "; for a golden of beats, add --stream IN:OUT" : "");

    struct port_table *setup;
    struct gs_sim *sim = vectors_open_sim(model, gs_options_get(gs_request(), "setup"), &setup);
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
    play_stimulus(&check, cycles);
    gs_sim_close(sim);
}
