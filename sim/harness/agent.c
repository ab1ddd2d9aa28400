#include "harness/state.h"

static const struct hook *with_hook(struct gs_sim *sim, const struct hook *hooks, struct hook added)
{
    size_t count = 0;

    while (hooks[count].call)
        count++;

    struct hook *longer = gs_sim_allocate(sim, (count + 2) * sizeof *hooks);
    memcpy(longer, hooks, count * sizeof *hooks);
    longer[count] = added;
    return longer;
}

void gs_agent_attach(struct gs_sim *sim, const struct gs_agent *agent, void *self, unsigned clock)
{
    uint32_t clock_bit = UINT32_C(1) << clock;

    sim->agents = g_renew(struct attachment, sim->agents, sim->agent_count + 1);
    sim->agents[sim->agent_count++] = (struct attachment){*agent, self};
    sim->drives = with_hook(sim, sim->drives, (struct hook){agent->drive, self, clock_bit});
    sim->samples = with_hook(sim, sim->samples, (struct hook){agent->sample, self, clock_bit});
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
