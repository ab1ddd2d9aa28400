// A transfer is one setup cycle, and then access cycles until PREADY.

#include "harness/buses/word_bus.h"

#include <goldstep/buses/apb.h>

struct apb {
    struct word_bus bus;
    struct gs_signal select, enable, ready, error;
    bool is_set_up; // so that this is an access cycle

    // As the manager.
    struct gs_manager manager;
    struct transfer *transfer;

    // As the subordinate.
    struct gs_memory *memory;
    struct answer answer;
};

static struct apb *open_port(struct gs_sim *sim, const char *prefix, enum gs_direction requests,
                             const struct gs_agent *agent)
{
    static const struct word_roles roles = {"paddr", "pwrite", "pwdata", "prdata", "pstrb|pwstrb"};
    struct apb *self = gs_sim_allocate(sim, sizeof *self);
    struct binding *binding = &self->bus.binding;

    *binding = binding_open(sim, prefix, "psel|pselx", requests);
    self->select = binding_find(binding, "psel|pselx", requests, REQUIRED, 1);
    self->enable = binding_find(binding, "penable", requests, REQUIRED, 1);
    self->ready = binding_find(binding, "pready", opposite(requests), OPTIONAL, 1);
    self->error = binding_find(binding, "pslverr", opposite(requests), OPTIONAL, 1);
    word_bus_bind(&self->bus, &roles, requests);
    if (requests == GS_OUTPUT)
        payload_add(&self->bus.request, sim, binding_find(binding, "pprot", requests, SIDEBAND, 3));
    binding_note(binding, requests == GS_INPUT ? "APB manager" : "APB memory", "%u bits",
                 8 * self->bus.data.width);
    gs_agent_attach(sim, agent, self, binding->clock);
    return self;
}

static bool is_ready(const struct apb *self)
{
    return gs_signal_all(&self->ready);
}

static void reset(void *context)
{
    struct apb *self = context;

    self->is_set_up = false;
    self->transfer = NULL;
    manager_clear(&self->manager);
}

static void drive_manager(void *context)
{
    struct apb *self = context;

    if (!self->transfer) {
        if (!sim_stalls(self->manager.sim, GS_INPUT))
            self->transfer = manager_next(&self->manager);
        word_bus_request(&self->bus, &self->manager, self->transfer);
        if (self->transfer && !self->transfer->is_write)
            strobes_set(&self->bus.data, 0);
    }
    gs_signal_set(&self->select, self->transfer != NULL);
    gs_signal_set(&self->enable, self->is_set_up);
}

static void sample_manager(void *context)
{
    struct apb *self = context;

    if (self->is_set_up && is_ready(self))
        word_bus_finish(&self->manager, g_steal_pointer(&self->transfer),
                        gs_signal_get(&self->error));
    self->is_set_up = self->transfer;
}

static const char *manager_waiting(void *context)
{
    struct apb *self = context;

    if (!manager_is_busy(&self->manager))
        return NULL;
    return self->ready.width ? self->ready.name : self->manager.name;
}

struct gs_manager *gs_apb_manager_open(struct gs_sim *sim, const char *prefix)
{
    static const struct gs_agent agent = {.drive = drive_manager,
                                          .sample = sample_manager,
                                          .waiting = manager_waiting,
                                          .reset = reset,
                                          .close = reset};
    struct apb *self = open_port(sim, prefix, GS_INPUT, &agent);

    self->manager = word_bus_manager(&self->bus, self->error);
    return &self->manager;
}

// Outside an access cycle PREADY means nothing, so there too it follows the stalls.
static void drive_subordinate(void *context)
{
    struct apb *self = context;

    gs_signal_set(&self->ready, !sim_stalls(self->bus.binding.sim, GS_OUTPUT));

    bool answers = self->is_set_up && is_ready(self);
    word_bus_reply(&self->bus, answers ? &self->answer : NULL);
    gs_signal_set(&self->error, answers && self->answer.is_error);
}

static void require(const struct apb *self, bool is_legal, const struct gs_signal *blame,
                    const char *fault)
{
    if (!is_legal)
        gs_agent_fail(self->bus.binding.sim, GS_PROTOCOL, blame, "%s %s", blame->name, fault);
}

static void sample_subordinate(void *context)
{
    struct apb *self = context;
    struct word_bus *bus = &self->bus;
    bool is_selected = gs_signal_get(&self->select);
    bool is_enabled = gs_signal_get(&self->enable);

    if (self->is_set_up) {
        require(self, is_selected, &self->select, "fell before the transfer was over");
        require(self, is_enabled, &self->enable, "is low after the setup cycle");
        word_bus_require_held(bus, self->ready.width ? self->ready.name : "the access cycle's end");
        self->is_set_up = !is_ready(self);
        if (!self->is_set_up)
            sim_progress(bus->binding.sim);
    } else if (is_selected) {
        require(self, !is_enabled, &self->enable, "is high in what must be a setup cycle");
        require(self, word_bus_writes(bus) || output_holds(bus->binding.sim, &bus->data.strobes, 0),
                &bus->data.strobes, "is not 0 in a read");
        word_bus_hold(bus);
        word_bus_serve(bus, self->memory, 0, &self->answer);
        self->is_set_up = true;
    }
}

void gs_apb_subordinate_open(struct gs_sim *sim, const char *prefix, struct gs_memory *memory)
{
    static const struct gs_agent agent = {
        .drive = drive_subordinate, .sample = sample_subordinate, .reset = reset};
    struct apb *self = open_port(sim, prefix, GS_OUTPUT, &agent);

    self->memory = memory;
    if (self->ready.width)
        gs_agent_has_ready(sim, true);
}
