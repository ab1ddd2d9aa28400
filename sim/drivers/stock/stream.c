// --stream: beats in and beats out, matched in order against a golden or a file.

#include "drivers/stock/stream_rows.h"

#include <goldstep/agent.h>

// How long the input may go on past --cycles, when the constraint will not end its last packet.
enum { LONGEST_LAST_PACKET = 100000 };

// Beats are made in batches, which is quicker, until the end is near.
enum { BATCH = 32, BATCH_MARGIN = 1000 };

struct check {
    const struct gs_model *model;
    struct gs_golden *golden;
    struct gs_sim *sim;
    struct gs_source *source;
    void *in, *beat;
    struct gs_signal last; // in `beat`

    int64_t end_cycle;
    struct port_table *input, *expect;
};

__attribute__((flatten)) void gs_stock_emit(const struct gs_model *model, struct gs_golden *golden,
                                            const void *out)
{
    if (!golden->sink)
        gs_abandon("%s_emit() is for --stream", model->name);
    gs_sink_expect_masked(golden->sink, out, golden->dont_care);
    clear_ports(golden->dont_care, model->out_size);
}

// The input ends with a whole packet, since a design may keep a partial one to itself. A constraint
// may depend on the beats accepted so far, so it gets them one at a time.
__attribute__((flatten)) static void send_random(void *context)
{
    struct check *check = context;
    int64_t overtime = gs_sim_cycle(check->sim) - check->end_cycle;

    if (overtime > 0 &&
        (!check->last.width || gs_signal_get(&check->last) || overtime > LONGEST_LAST_PACKET))
        return;
    if (check->golden->constrain) {
        gs_source_randomize(check->source, check->beat);
        stock_constrain(check->sim, check->golden, check->beat);
        gs_source_send(check->source, check->beat);
        return;
    }
    for (int i = overtime < -BATCH_MARGIN ? BATCH : 1; i > 0; i--) {
        gs_source_randomize(check->source, check->beat);
        gs_source_send(check->source, check->beat);
    }
}

static void send_row(void *context)
{
    struct check *check = context;

    if (check->input && port_table_next(check->input, check->beat))
        gs_source_send(check->source, check->beat);
    else
        g_clear_pointer(&check->input, port_table_close);
}

static void expect_row(void *context)
{
    struct check *check = context;

    if (port_table_next(check->expect, NULL))
        gs_sink_expect_masked(check->golden->sink, port_table_expected(check->expect),
                              port_table_dont_care(check->expect));
}

static void tell_golden(void *context)
{
    const struct check *check = context;

    check->golden->beat(check->in);
}

static void step_setup(void *context)
{
    const struct check *check = context;
    const struct gs_golden *golden = check->golden;

    if (golden->setup)
        golden->setup(check->in);
    else if (golden->beat && !check->expect)
        golden->beat(check->in);
    gs_sim_step(check->sim);
}

static void open_files(struct check *check)
{
    const char *input = gs_options_get(gs_request(), "input");
    const char *expect = gs_options_get(gs_request(), "expect");
    const struct gs_signal *payload;
    size_t count;

    if (input) {
        payload = gs_source_payload(check->source, &count);
        check->input = port_table_open_beats(check->sim, input, payload, count);
    }
    if (expect) {
        payload = gs_sink_payload(check->golden->sink, &count);
        check->expect = port_table_open_beats(check->sim, expect, payload, count);
        expect_row(check);
        gs_sink_on_beat(check->golden->sink, expect_row, check);
    }
}

// A golden with no TOP_setup() gets every row as a beat, valid or not, so it must not get the
// valid ones twice.
static void play_setup(struct check *check, struct port_table *setup)
{
    const char *name = check->model->name;

    if (!check->expect && check->golden->setup)
        gs_source_on_beat(check->source, tell_golden, check);
    else if (!check->expect && setup)
        gs_agent_note(check->sim, "setup: each row goes to %s_beat(), as there is no %s_setup()",
                      name, name);
    vectors_play(check->sim, setup, step_setup, check);
    vectors_rest(check->sim);
    gs_source_on_beat(check->source, NULL, NULL);
}

__attribute__((flatten)) static void step_until(struct gs_sim *sim, int64_t cycle)
{
    while (gs_sim_cycle(sim) < cycle)
        gs_sim_step(sim);
}

void check_stream(const struct gs_model *model, struct gs_golden *golden)
{
    g_auto(GStrv) groups = g_strsplit(gs_options_get(gs_request(), "stream"), ":", -1);
    const char *golden_path = gs_options_get(gs_request(), "golden");

    if (g_strv_length(groups) != 2)
        gs_abandon("--stream takes IN:OUT, the prefixes of two groups of ports");
    if (golden_path && !golden->beat)
        gs_abandon("%s does not define void %s_beat(const %s_in *in), which --stream needs",
                   golden_path, model->name, model->name);

    struct port_table *setup;
    struct gs_sim *sim = vectors_open_sim(model, gs_options_get(gs_request(), "setup"), &setup);
    struct check check = {
        .model = model,
        .golden = golden,
        .sim = sim,
        .source = gs_source_open(sim, groups[0]),
        .in = gs_sim_ports(sim, GS_INPUT),
        .beat = gs_sim_allocate(sim, model->in_size),
    };

    check.last = gs_signal_within(gs_source_roles(check.source).last, check.beat);
    if (check.last.width && gs_signal_is_reserved(sim, &check.last))
        check.last.width = 0;
    golden->sink = gs_sink_open(sim, groups[1]);
    payloads_review(sim, groups, check.source, golden->sink);
    open_files(&check);
    play_setup(&check, setup);

    check.end_cycle = gs_sim_cycle(sim) + (int64_t)gs_request_count("cycles", DEFAULT_CYCLES);
    if (check.expect)
        gs_sim_on_failure(sim, port_table_explain, check.expect);
    else // an offer is never withdrawn, and a serializer may answer it before accepting it
        gs_source_on_offer(check.source, tell_golden, &check);
    if (check.input) {
        gs_source_on_empty(check.source, send_row, &check);
    } else if (!stream_rows_play(stream_rows_open(sim, golden, check.source))) {
        gs_source_on_empty(check.source, send_random, &check);
        step_until(sim, check.end_cycle);
    }
    gs_sim_close(sim);
    port_table_close(check.expect);
}
