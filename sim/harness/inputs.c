// The inputs that the sim drives itself: clocks, resets, and those that --set holds.

#include "harness/state.h"

#include <goldstep/formats/integer.h>

static void reserve(struct gs_sim *sim, struct gs_signal signal)
{
    signal = gs_signal_within(signal, sim->reserved);
    signal.width = signal_span(&signal);
    gs_signal_fill(&signal, true);
}

static void hold(struct gs_sim *sim, const char *setting)
{
    const char *equals = strrchr(setting, '=');

    if (!equals)
        gs_abandon("--set takes PORT=VALUE, not '%s'", setting);

    g_autofree char *name = g_strndup(setting, (size_t)(equals - setting));
    struct gs_signal signal = gs_signal_within(gs_signal_require(sim, name, GS_INPUT), sim->held);
    g_autofree uint64_t *value = g_new0(uint64_t, (signal.width + 63) / 64);

    if (gs_signal_is_reserved(sim, &signal))
        gs_abandon("--set %s: %s is a clock, a reset, or already set", setting, name);
    if (gs_integer_parse(equals + 1, signal.width, signal.is_signed, value) != GS_INTEGER_OK)
        gs_abandon("--set %s: '%s' is not a number of %u bits", setting, equals + 1, signal.width);
    gs_signal_write(&signal, value);
    reserve(sim, signal);
}

void inputs_start(struct gs_sim *sim)
{
    const struct gs_model *model = sim->model;
    const char *setting;

    sim->reserved = sim_new_ports(sim, GS_INPUT);
    sim->held = sim_new_ports(sim, GS_INPUT);
    sim->resets = gs_sim_allocate(sim, model->reset_count * sizeof *sim->resets);
    for (size_t i = 0; i < model->clock_count; i++)
        reserve(sim, gs_signal_require(sim, model->clocks[i].name, GS_INPUT));
    if (model->clock_count) {
        struct gs_signal clock = gs_signal_require(sim, model->clocks[0].name, GS_INPUT);

        gs_bits_set(sim->held, clock.bit, 1, 1);
        sim->inputs_intact = (const uint8_t *)sim->in + clock.bit / 8;
    } else {
        sim->inputs_intact = gs_sim_allocate(sim, 1);
    }
    for (size_t i = 0; i < model->reset_count; i++) {
        sim->resets[i] = gs_signal_require(sim, model->resets[i].name, GS_INPUT);
        reserve(sim, sim->resets[i]);
        gs_bits_set(sim->held, sim->resets[i].bit, 1, model->resets[i].active_low);
    }
    for (size_t i = 0; (setting = gs_options_nth(gs_request(), "set", i)); i++)
        hold(sim, setting);
}

static uint32_t active_resets(const struct gs_sim *sim)
{
    uint32_t resets = 0;

    for (size_t i = 0; i < sim->model->reset_count; i++)
        resets |= (uint32_t)(gs_signal_get(&sim->resets[i]) != sim->model->resets[i].active_low)
                  << i;
    return resets;
}

static void assert_resets(struct gs_sim *sim, uint32_t resets)
{
    for (size_t i = 0; i < sim->model->reset_count; i++)
        if (resets >> i & 1)
            gs_signal_set(&sim->resets[i], !sim->model->resets[i].active_low);
}

bool gs_sim_is_in_reset(const struct gs_sim *sim)
{
    return active_resets(sim);
}

// With no clock to tell by, an active-low reset that is low must be taken as meant.
G_GNUC_NO_INLINE void inputs_restore(struct gs_sim *sim)
{
    uint32_t asserted = sim->model->clock_count ? 0 : active_resets(sim);

    for (size_t i = 0; i < sim->model->in_size / sizeof *sim->in; i++)
        sim->in[i] |= sim->held[i];
    assert_resets(sim, asserted);
}

void inputs_rest(struct gs_sim *sim, uint32_t resets)
{
    memcpy(sim->in, sim->held, sim->model->in_size);
    assert_resets(sim, resets);
}

G_GNUC_NO_INLINE void gs_sim_tidy_inputs(struct gs_sim *sim, void *in)
{
    const struct gs_model *model = sim->model;
    gs_word *words = in;

    for (size_t i = 0; i < model->in_size / sizeof *words; i++)
        words[i] = (words[i] & ~sim->reserved[i]) | sim->held[i];
    for (const struct gs_port *port = model->ports; port < model->ports + model->port_count;
         port++) {
        if (port->direction == GS_INPUT && port->stored > port->width) {
            uint32_t top = port->bit + port->width;
            bool is_negative =
                port->is_signed && port->width <= 64 && gs_bits_get(words, top - 1, 1);

            gs_bits_set(words, top, port->stored - port->width, is_negative ? UINT64_MAX : 0);
        }
    }
}
