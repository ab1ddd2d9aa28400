// A classic request stands until it is answered; a pipelined one, until STALL is low.

#include "harness/buses/word_bus.h"

#include <goldstep/buses/wishbone.h>

enum { MOST_UNANSWERED = 16 };

struct wishbone {
    struct word_bus bus;
    struct gs_signal cycle, strobe, stall, ack, error, retry;
    bool is_pipelined;

    // As the manager.
    struct gs_manager manager;
    struct transfer *next, *offered;
    GQueue unanswered;
    bool has_ack_been_low;

    // As the subordinate.
    struct gs_memory *memory;
    struct ring answers;
    bool is_holding, is_answering;
};

static struct wishbone *open_port(struct gs_sim *sim, const char *prefix, unsigned flags,
                                  enum gs_direction requests, const struct gs_agent *agent)
{
    static const struct word_roles roles = {"adr|addr", "we", "dat|data|dat_w|dat_mosi|wdata",
                                            "dat|data|dat_r|dat_miso|rdata", "sel"};
    struct wishbone *self = gs_sim_allocate(sim, sizeof *self);
    struct word_bus *bus = &self->bus;
    struct binding *binding = &bus->binding;
    enum gs_direction replies = opposite(requests);

    *binding = binding_open(sim, prefix, "stb", requests);
    self->strobe = binding_find(binding, "stb", requests, REQUIRED, 1);
    self->cycle = binding_find(binding, "cyc", requests, OPTIONAL, 1);
    self->ack = binding_find(binding, "ack", replies, REQUIRED, 1);
    self->error = binding_find(binding, "err", replies, OPTIONAL, 1);
    self->retry = binding_find(binding, "rty", replies, OPTIONAL, 1);
    self->stall = binding_find(binding, "stall", replies, OPTIONAL, 1);
    self->is_pipelined = self->stall.width || flags & GS_WISHBONE_PIPELINED;
    word_bus_bind(bus, &roles, requests);
    if (flags & GS_WISHBONE_WORD_ADDRESSES)
        bus->address.shift = (unsigned)__builtin_ctz(bus->data.width);
    binding_note(binding, requests == GS_INPUT ? "Wishbone manager" : "Wishbone memory",
                 "%s, %u bits, %s addresses", self->is_pipelined ? "pipelined" : "classic",
                 8 * bus->data.width, bus->address.shift ? "word" : "byte");
    gs_agent_attach(sim, agent, self, binding->clock);
    return self;
}

static void reset(void *context)
{
    struct wishbone *self = context;

    self->next = self->offered = NULL;
    self->is_holding = self->is_answering = self->has_ack_been_low = false;
    self->answers.head = self->answers.tail;
    g_queue_clear(&self->unanswered);
    manager_clear(&self->manager);
}

static void close_port(void *context)
{
    reset(context);
    g_free(((struct wishbone *)context)->answers.words);
}

// A block cycle is all reads or all writes.
static bool may_offer_next(struct wishbone *self)
{
    const struct transfer *oldest = g_queue_peek_head(&self->unanswered);

    if (!self->next)
        self->next = manager_next(&self->manager);
    return self->next && (!oldest || oldest->is_write == self->next->is_write) &&
           !sim_stalls(self->manager.sim, GS_INPUT);
}

static void drive_manager(void *context)
{
    struct wishbone *self = context;

    if (!self->offered) {
        if (may_offer_next(self))
            self->offered = g_steal_pointer(&self->next);
        word_bus_request(&self->bus, &self->manager, self->offered);
        if (self->offered && !self->offered->is_write)
            strobes_set(&self->bus.data, manager_lanes(&self->manager, self->offered));
    }
    gs_signal_set(&self->strobe, self->offered != NULL);
    gs_signal_set(&self->cycle, self->offered || self->unanswered.length);
}

// Which of ACK, ERR and RTY is high, if any.
static const struct gs_signal *termination(const struct wishbone *self)
{
    const struct gs_signal *all[] = {&self->ack, &self->error, &self->retry};
    const struct gs_signal *high = NULL;

    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        if (!gs_signal_get(all[i]))
            continue;
        if (high)
            gs_agent_fail(self->manager.sim, GS_PROTOCOL, all[i], "%s and %s are high together",
                          high->name, all[i]->name);
        high = all[i];
    }
    return high;
}

static void sample_manager(void *context)
{
    struct wishbone *self = context;
    const struct gs_signal *end = termination(self);

    if (self->offered && (self->is_pipelined ? !gs_signal_get(&self->stall) : end != NULL)) {
        g_queue_push_tail(&self->unanswered, g_steal_pointer(&self->offered));
        sim_progress(self->manager.sim);
    }

    // A classic subordinate with no wait states may tie ACK high.
    self->has_ack_been_low |= end != &self->ack;
    if (end && self->unanswered.length)
        word_bus_finish(&self->manager, g_queue_pop_head(&self->unanswered), end != &self->ack);
    else if (end && (self->is_pipelined || self->has_ack_been_low))
        gs_agent_fail(self->manager.sim, GS_PROTOCOL, end, "%s is high with no request to answer",
                      end->name);
}

static const char *manager_waiting(void *context)
{
    struct wishbone *self = context;

    if (!manager_is_busy(&self->manager))
        return NULL;
    return self->stall.width && !self->unanswered.length ? self->stall.name : self->ack.name;
}

struct gs_manager *gs_wishbone_manager_open(struct gs_sim *sim, const char *prefix, unsigned flags)
{
    static const struct gs_agent agent = {.drive = drive_manager,
                                          .sample = sample_manager,
                                          .waiting = manager_waiting,
                                          .reset = reset,
                                          .close = close_port};
    struct wishbone *self = open_port(sim, prefix, flags, GS_INPUT, &agent);

    self->manager = word_bus_manager(&self->bus, self->error);
    return &self->manager;
}

static void drive_subordinate(void *context)
{
    struct wishbone *self = context;
    struct gs_sim *sim = self->bus.binding.sim;
    const struct answer *oldest = (struct answer *)ring_entry(&self->answers, self->answers.head);
    size_t count = ring_count(&self->answers);

    self->is_answering = count && !sim_stalls(sim, self->is_pipelined ? GS_INPUT : GS_OUTPUT);

    bool is_error = self->is_answering && oldest->is_error && self->error.width;
    word_bus_reply(&self->bus, self->is_answering ? oldest : NULL);
    gs_signal_set(&self->ack, self->is_answering && !is_error);
    gs_signal_set(&self->error, is_error);
    gs_signal_set(&self->stall, count >= MOST_UNANSWERED || sim_stalls(sim, GS_OUTPUT));
}

static void check_request(const struct wishbone *self, bool in_cycle, bool has_strobe)
{
    struct gs_sim *sim = self->bus.binding.sim;
    const char *awaited = self->is_pipelined ? "its turn" : self->ack.name;

    if (has_strobe && !in_cycle)
        gs_agent_fail(sim, GS_PROTOCOL, &self->strobe, "%s is high while %s is low",
                      self->strobe.name, self->cycle.name);
    if (!self->is_holding || !in_cycle)
        return;
    if (!has_strobe)
        gs_agent_fail(sim, GS_PROTOCOL, &self->strobe, "%s fell before %s came", self->strobe.name,
                      awaited);
    word_bus_require_held(&self->bus, awaited);
}

static void sample_subordinate(void *context)
{
    struct wishbone *self = context;
    bool in_cycle = gs_signal_all(&self->cycle);
    bool has_strobe = gs_signal_get(&self->strobe);
    bool is_stalled = gs_signal_get(&self->stall);

    check_request(self, in_cycle, has_strobe);
    self->answers.head += self->is_answering;
    if (self->is_answering)
        sim_progress(self->bus.binding.sim);
    // Dropping CYC gives up whatever is unanswered.
    if (!in_cycle)
        self->answers.head = self->answers.tail;
    if (has_strobe && (self->is_pipelined ? !is_stalled : !self->is_holding))
        word_bus_serve(&self->bus, self->memory, strobes_get(&self->bus.data),
                       (struct answer *)ring_push(&self->answers));
    self->is_holding = has_strobe && (self->is_pipelined ? is_stalled : !self->is_answering);
    word_bus_hold(&self->bus);
}

void gs_wishbone_subordinate_open(struct gs_sim *sim, const char *prefix, struct gs_memory *memory,
                                  unsigned flags)
{
    static const struct gs_agent agent = {.drive = drive_subordinate,
                                          .sample = sample_subordinate,
                                          .reset = reset,
                                          .close = close_port};
    struct wishbone *self = open_port(sim, prefix, flags, GS_OUTPUT, &agent);

    self->memory = memory;
    ring_start(&self->answers, sizeof(struct answer) / sizeof(uint64_t));
    if (self->stall.width || !self->is_pipelined)
        gs_agent_has_ready(sim, true);
}
