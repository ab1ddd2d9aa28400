// Plays the core.

#include "bench.h"

static void decide(struct bench *bench)
{
    struct core *core = &bench->core;
    bool runs = bench->earth.self && !bench->is_draining;

    if (runs && gs_random_chance(bench->stimulus.random, 0.03)) {
        core->state = FENCING;
        core->row = EARTH_FENCE;
    } else if (runs && stimulus_operation(&bench->stimulus, &core->operation)) {
        core->state = POSTING;
        core->next =
            -(core->operation.event == EARTH_INVOKE || core->operation.event == EARTH_INIT);
        earth_post(&bench->earth, &core->operation);
    } else {
        core->state = SWITCHING;
        core->row = runs && stimulus_terminates(&bench->stimulus) ? EARTH_TERMINATE : EARTH_END;
        earth_end(&bench->earth, core->row == EARTH_TERMINATE);
    }
}

void core_drive(struct bench *bench)
{
    struct core *core = &bench->core;
    const struct earth_operation *operation = &core->operation;
    earth_in *in = &bench->dut->in;
    struct gs_random *noise = gs_agent_noise(bench->dut->sim);

    // The reference must soon know which frame it was given.
    in->bus_valid_i =
        (core->state == LOOKING && !core->next) || !gs_agent_stalls(bench->dut->sim, GS_INPUT);
    if (noise) {
        in->bus_write_i = gs_random_bits(noise, 1);
        in->bus_address_i = gs_random_bits(noise, earth_width_bus_address_i);
        in->bus_data_i = gs_random_bits(noise, 32);
    }
    if (!in->bus_valid_i)
        return;

    if (core->state == DECIDING)
        decide(bench);
    in->bus_write_i = core->state == POSTING;
    if (core->state != POSTING) {
        in->bus_address_i = core->row * EARTH_SLOTS;
        return;
    }
    in->bus_address_i =
        core->next ? EARTH_WORD : operation->event * EARTH_SLOTS + operation->detail;
    in->bus_data_i = core->next < 0 ? operation->operand : operation->words[core->next];
}

static void check_reading(struct bench *bench, uint32_t word)
{
    const struct earth_shape *shape = &bench->earth.frames.shape;
    struct core *core = &bench->core;
    const uint32_t due[] = {
        [EARTH_FRAME] =
            shape->ram + earth_frame_offset(shape, earth_place_of(bench->earth.self).frame),
        [EARTH_SELF] = bench->earth.self,
        [EARTH_STACK] = shape->ram + earth_frame_offset(shape, 0),
        [EARTH_HOME] = shape->node << EARTH_NODE_SHIFT,
        [EARTH_NODES] = shape->nodes,
        [EARTH_FENCE] = 0,
    };

    if (core->read >= EARTH_END) {
        core->code = word;
    } else if (core->read == EARTH_SELF && !bench->earth.self) {
        bench_check(bench, "bus_data_o", earth_check_fiber(&bench->earth, core->code, word));
        stimulus_start_fiber(&bench->stimulus, core->code);
    } else {
        gs_sim_expect(bench->dut->sim, &bench->dut->out.bus_data_o, due[core->read]);
    }
}

// A new fiber looks at the registers in turn, starting with SELF.
static void look_further(struct core *core)
{
    core->next = core->state == LOOKING ? core->next + 1 : 0;
    core->state = core->next < EARTH_WARM_UP ? LOOKING : DECIDING;
    core->row = (EARTH_SELF + core->next) % EARTH_FENCE;
}

void core_sample(struct bench *bench)
{
    struct core *core = &bench->core;
    const earth_dut *dut = bench->dut;
    bool moves = dut->in.bus_valid_i && dut->out.bus_ready_o;

    if (core->has_read)
        check_reading(bench, dut->out.bus_data_o);
    core->has_read = moves && !dut->in.bus_write_i;
    core->read = core->row;
    if (!moves)
        return;

    gs_agent_progress(dut->sim);
    if (core->state == POSTING) {
        bench_check(bench, "bus_ready_o", dut->out.holds_o ? "a held core posted an event" : NULL);
        core->state = ++core->next < (int)core->operation.length ? POSTING : DECIDING;
    } else if (core->state == FENCING) {
        bench_check(bench, "bus_ready_o", earth_check_fence(&bench->earth));
        core->state = DECIDING;
    } else {
        look_further(core);
    }
}
