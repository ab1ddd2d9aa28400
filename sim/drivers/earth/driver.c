// Runs the unit through episodes of random work. Some end by draining, and the rest each head for
// a fault, which must be the one that the reference expects.

#include "bench.h"

#include <goldstep/report.h>

enum { ROUNDS = 12, MOODS = 6, MOOD_CYCLES = 250, BLOCKED_CYCLES = 1500, LONG_MOODS = 150 };
enum { AIM_MOODS = 20, IDLE_CYCLES = 200, STOPPED_CYCLES = 20 };

void bench_check(struct bench *bench, const char *port, const char *wrong)
{
    gs_agent_checked(bench->dut->sim, NULL, 1);
    if (G_UNLIKELY(wrong)) {
        struct gs_signal signal = gs_signal_find(bench->dut->sim, port);

        gs_agent_fail(bench->dut->sim, GS_MISMATCH, &signal, "%s", wrong);
    }
}

// The unit never reads what it wrote, so the reference alone follows the writes.
static void serve_memory(struct bench *bench)
{
    earth_dut *dut = bench->dut;
    uint32_t offset = 4 * dut->out.memory_address_o;

    dut->in.memory_word_i = gs_random_bits(bench->stimulus.random, 32);
    if (dut->out.memory_enable_o && dut->out.memory_write_o)
        bench_check(bench, "memory_word_o",
                    earth_check_write(&bench->earth, offset, dut->out.memory_write_o,
                                      dut->out.memory_word_o));
    else if (dut->out.memory_enable_o && offset < RAM_BYTES)
        memcpy(&dut->in.memory_word_i, bench->ram + offset, 4);
}

static struct earth_outcome step_of(const struct bench *bench)
{
    const earth_out *out = &bench->dut->out;

    return (struct earth_outcome){
        out->step_o, bench->dut->in.node_i << EARTH_NODE_SHIFT | out->step_place_o,
        out->step_count_o, earth_param_RamBase + 4 * out->step_code_o, out->step_fires_o};
}

// Returns false once the unit has stopped with a fault.
static bool step(struct bench *bench)
{
    const earth_out *out = &bench->dut->out;
    struct earth *earth = &bench->earth;

    core_drive(bench);
    network_drive(bench);
    gs_sim_step(bench->dut->sim);

    struct earth_report fault = {out->fault_o, out->fault_frame_o, out->fault_value_o};
    bench_check(bench, "fault_o", earth_check_fault(earth, fault));
    if (fault.fault)
        return false;

    struct earth_outcome outcome = step_of(bench);
    bench_check(bench, "step_o", earth_check_step(earth, &outcome));
    if (earth->frames.fault.fault)
        return true;

    if (earth->self)
        bench_check(bench, "holds_o", earth_check_hold(earth, out->holds_o));
    bench_check(bench, "is_idle_o",
                out->is_idle_o && !earth_is_idle(earth) ? "it is idle while it has work" : NULL);
    serve_memory(bench);
    network_sample(bench);
    core_sample(bench);
    return true;
}

static bool run_moods(struct bench *bench, unsigned moods)
{
    struct gs_random *random = bench->stimulus.random;

    while (moods--) {
        bool blocks = gs_random_chance(random, 0.15);
        unsigned cycles = blocks && gs_random_chance(random, 0.2) ? BLOCKED_CYCLES : MOOD_CYCLES;

        stimulus_change_mood(&bench->stimulus);
        bench->blocked = blocks ? gs_random_below(random, EARTH_CLASSES) : NO_CLASS;
        while (cycles--)
            if (!step(bench))
                return false;
    }
    return true;
}

static const char *waiting(void *self)
{
    const struct bench *bench = self;
    const struct earth *earth = &bench->earth;

    if (bench->dut->out.fault_o)
        return NULL;
    if (earth->debt_count || earth->thief_count || earth->fetches)
        return "an operation or a message to be carried out";
    return earth_is_idle(earth) ? NULL : "a ready fiber or a token to be handed out";
}

// Everything owed must be done. Then the unit must rest, and look for work elsewhere.
static bool drain(struct bench *bench)
{
    bench->is_draining = true;
    bench->blocked = NO_CLASS;
    bench->stimulus.most_instances = 0;
    while (waiting(bench))
        if (!step(bench))
            return false;

    uint64_t questions = bench->questions;
    for (unsigned cycles = 0; cycles < IDLE_CYCLES;) {
        step(bench);
        cycles += !bench->owes_answer && bench->dut->in.send_ready_i >> EARTH_REQUESTS &&
                  bench->dut->in.bus_valid_i;
    }
    gs_sim_expect(bench->dut->sim, &bench->dut->out.is_idle_o, 1);
    bench_check(bench, "send_valid_o",
                earth_param_Nodes > 1 && earth_frames_are_roomy(&bench->earth.frames) &&
                        bench->questions < questions + 2
                    ? "an idle unit does not keep asking for tokens"
                    : NULL);
    return true;
}

static void check_stopped(struct bench *bench)
{
    earth_dut *dut = bench->dut;
    const earth_out first = dut->out;

    dut->in.bus_valid_i = 1;
    dut->in.bus_write_i = 0;
    dut->in.bus_address_i = EARTH_END * EARTH_SLOTS;
    dut->in.receive_valid_i = 0;
    for (unsigned i = 0; i < STOPPED_CYCLES; i++) {
        gs_sim_step(dut->sim);
        gs_sim_expect(dut->sim, &dut->out.bus_ready_o, 0);
        gs_sim_expect(dut->sim, &dut->out.is_idle_o, 0);
        gs_sim_expect(dut->sim, &dut->out.fault_o, first.fault_o);
        gs_sim_expect(dut->sim, &dut->out.fault_frame_o, first.fault_frame_o);
        gs_sim_expect(dut->sim, &dut->out.fault_value_o, first.fault_value_o);
    }
}

static void start_afresh(struct bench *bench)
{
    earth_dut *dut = bench->dut;
    struct gs_random *random = gs_sim_random(dut->sim);
    const struct earth_shape shape = {.node = gs_random_below(random, earth_param_Nodes),
                                      .nodes = earth_param_Nodes,
                                      .ram = earth_param_RamBase,
                                      .ram_bytes = RAM_BYTES,
                                      .granules = earth_param_FrameKiB * 1024 / EARTH_GRANULE_BYTES,
                                      .token_words = earth_param_TokenWords,
                                      .most_firings = (1 << earth_param_FiringW) - 1};

    gs_sim_reset(dut->sim, GS_ALL_RESETS);
    dut->in.node_i = shape.node;
    dut->in.receive_valid_i = 0;
    earth_reset(&bench->earth, &shape, bench->ram);
    bench->stimulus =
        (struct stimulus){&bench->earth, random, .serial = gs_random_bits(random, 17)};
    bench->core = (struct core){0};
    memset(bench->lanes, 0, sizeof bench->lanes);
    bench->acknowledgements = bench->fetches = bench->refusals = bench->pause = 0;
    bench->owes_answer = bench->is_draining = false;
}

// Returns the fault that ended it, if any.
static enum earth_fault run_episode(struct bench *bench, unsigned moods, enum earth_fault aim)
{
    start_afresh(bench);

    bool is_sound = run_moods(bench, moods);
    bench->stimulus.aim = aim;
    if (is_sound && (!aim || run_moods(bench, AIM_MOODS)) && drain(bench))
        return EARTH_NO_FAULT;
    check_stopped(bench);
    return bench->dut->out.fault_o;
}

int main(void)
{
    static const struct gs_agent agent = {.waiting = waiting};
    static struct bench bench;
    json_t *endings = json_array();
    unsigned counts[EARTH_TOO_MANY_FIRINGS + 1] = {0};
    size_t count;

    bench.dut = earth_open();
    gs_agent_attach(bench.dut->sim, &agent, &bench, 0);
    for (unsigned i = 0; i < RAM_BYTES; i++)
        bench.ram[i] = gs_random_bits(gs_sim_random(bench.dut->sim), 8);

    const struct gs_signal *outputs = gs_signal_list(bench.dut->sim, GS_OUTPUT, &count);
    for (size_t i = 0; i < count; i++)
        gs_agent_checked(bench.dut->sim, &outputs[i], 0);

    for (unsigned round = 0; round < ROUNDS; round++)
        for (unsigned aim = 0; aim < G_N_ELEMENTS(counts); aim++)
            counts[run_episode(&bench, aim || round % 4 ? MOODS : LONG_MOODS, aim)]++;

    bench_check(&bench, "send_to_o",
                bench.victims == gs_mask(earth_param_Nodes) - 1
                    ? NULL
                    : "some node is never asked for a token");
    for (unsigned i = 0; i < G_N_ELEMENTS(counts); i++)
        json_array_append_new(endings, json_integer(counts[i]));
    gs_report("endings", endings);
    gs_sim_close(bench.dut->sim);
    return 0;
}
