#include "harness/state.h"

static void do_nothing(void *self)
{
    (void)self;
}

static const char *never_waiting(void *self)
{
    (void)self;
    return NULL;
}

void gs_agent_attach(struct gs_sim *sim, const struct gs_agent *agent, void *self, unsigned clock)
{
    sim->agents = g_renew(struct attachment, sim->agents, sim->agent_count + 1);
    sim->agents[sim->agent_count++] = (struct attachment){
        .agent = {.drive = agent->drive ? agent->drive : do_nothing,
                  .sample = agent->sample ? agent->sample : do_nothing,
                  .waiting = agent->waiting ? agent->waiting : never_waiting,
                  .reset = agent->reset ? agent->reset : do_nothing,
                  .close = agent->close ? agent->close : do_nothing},
        .self = self,
        .clock_bit = UINT32_C(1) << clock,
    };
}

void gs_agent_progress(struct gs_sim *sim)
{
    sim_progress(sim);
}

bool gs_agent_stalls(struct gs_sim *sim, enum gs_direction direction)
{
    return sim_stalls(sim, direction);
}

void gs_agent_has_ready(struct gs_sim *sim, bool has_ready)
{
    sim->pace.some_have_ready |= has_ready;
    sim->pace.some_lack_ready |= !has_ready;
}

struct gs_random *gs_agent_noise(struct gs_sim *sim)
{
    return sim->pace.has_stalls ? &sim->pace.noise : NULL;
}

void gs_agent_checked(struct gs_sim *sim, const struct gs_signal *signal, uint64_t values)
{
    sim->checked += values;
    if (signal && signal->width && signal->direction == GS_OUTPUT)
        gs_bits_set(sim->compared, signal->bit, 1, 1);
}
