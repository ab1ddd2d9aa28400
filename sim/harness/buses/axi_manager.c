// Drives a design's AXI4 subordinate port. Answers with different IDs may come in any order.

#include "harness/buses/axi_port.h"
#include "harness/buses/manager.h"

struct axi_manager {
    struct gs_manager manager;
    struct axi_port port;
    GQueue ar, aw, w; // transfers that have yet to cross each channel
};

static void offer_request(const struct axi_requests *requests, const struct transfer *transfer)
{
    static const unsigned codes[] = {
        [GS_INCR] = AXI_INCR, [GS_FIXED] = AXI_FIXED, [GS_WRAP] = AXI_WRAP};

    address_set(&requests->address, transfer->address);
    gs_signal_set(&requests->id, transfer->id);
    gs_signal_set(&requests->length, transfer->beats - 1);
    gs_signal_set(&requests->size, (unsigned)__builtin_ctz(transfer->beat_size));
    gs_signal_set(&requests->burst, codes[transfer->burst]);
}

static void drive_requests(struct axi_requests *requests, GQueue *queue)
{
    if (channel_offer(&requests->channel, queue->length))
        offer_request(requests, g_queue_peek_head(queue));
}

static void sample_requests(struct axi_requests *requests, GQueue *queue)
{
    if (channel_gave(&requests->channel))
        ((struct transfer *)g_queue_pop_head(queue))->is_addressed = true;
}

static void drive(void *context)
{
    struct axi_manager *self = context;
    struct axi_port *port = &self->port;

    for (struct transfer *next; (next = manager_next(&self->manager));) {
        g_queue_push_tail(next->is_write ? &self->aw : &self->ar, next);
        if (next->is_write)
            g_queue_push_tail(&self->w, next);
    }
    if (port->reads) {
        drive_requests(&port->ar, &self->ar);
        channel_accept(&port->r.channel, true);
    }
    if (port->writes) {
        drive_requests(&port->aw, &self->aw);
        channel_accept(&port->b.channel, true);
        if (channel_offer(&port->w, self->w.length)) {
            struct transfer *transfer = g_queue_peek_head(&self->w);

            manager_put_beat(&self->manager, transfer);
            gs_signal_set(&port->wlast, transfer->moved + 1 == transfer->beats);
        }
    }
}

// The transfer that the channel is answering. Fails unless its request was over before this cycle.
static struct transfer *answered(struct axi_manager *self, const struct axi_responses *responses,
                                 bool is_write)
{
    const struct gs_signal *valid = &responses->channel.valid_signal;
    uint64_t id = gs_signal_get(&responses->id);
    bool has_other_id = false;

    for (const GList *it = self->manager.transfers.head; it; it = it->next) {
        struct transfer *transfer = it->data;

        if (transfer->is_write != is_write || !transfer->is_addressed)
            continue;
        if (responses->id.width && transfer->id != id) {
            has_other_id = true;
            continue;
        }
        if (is_write && transfer->moved < transfer->beats)
            gs_agent_fail(self->manager.sim, GS_PROTOCOL, valid,
                          "%s rose before the last beat of the write at 0x%" PRIx64 " was taken",
                          valid->name, transfer->address);
        return transfer;
    }
    if (has_other_id)
        gs_agent_fail(self->manager.sim, GS_PROTOCOL, &responses->id,
                      "%s is %" PRIu64 ", and no outstanding %s has that ID", responses->id.name,
                      id, is_write ? "write" : "read");
    gs_agent_fail(self->manager.sim, GS_PROTOCOL, valid, "%s is high with no %s outstanding",
                  valid->name, is_write ? "write" : "read");
}

// Returns the transfer for which a beat moved, or NULL.
static struct transfer *sample_responses(struct axi_manager *self, struct axi_responses *responses,
                                         bool is_write)
{
    bool has_moved = channel_took(&responses->channel);

    if (!flag_get(responses->channel.valid))
        return NULL;

    struct transfer *transfer = answered(self, responses, is_write);
    uint64_t response = gs_signal_get(&responses->response);

    if (response == AXI_EXOKAY)
        gs_agent_fail(self->manager.sim, GS_PROTOCOL, &responses->response,
                      "%s is EXOKAY for an access that is not exclusive", responses->response.name);
    if (!has_moved)
        return NULL;
    manager_take(&self->manager, transfer, (enum gs_response)response);
    return transfer;
}

static void sample_reads(struct axi_manager *self)
{
    struct axi_port *port = &self->port;
    struct transfer *transfer = sample_responses(self, &port->r, false);

    if (transfer) {
        bool is_last = ++transfer->moved == transfer->beats;

        if (port->rlast.width && gs_signal_get(&port->rlast) != is_last)
            gs_agent_fail(self->manager.sim, GS_PROTOCOL, &port->rlast, "%s is %d on beat %u of %u",
                          port->rlast.name, !is_last, transfer->moved, transfer->beats);
        if (is_last)
            manager_finish(&self->manager, transfer);
    }
    sample_requests(&port->ar, &self->ar);
}

static void sample_writes(struct axi_manager *self)
{
    struct axi_port *port = &self->port;
    struct transfer *transfer = sample_responses(self, &port->b, true);

    if (transfer)
        manager_finish(&self->manager, transfer);
    sample_requests(&port->aw, &self->aw);
    if (channel_gave(&port->w)) {
        transfer = g_queue_peek_head(&self->w);
        if (++transfer->moved == transfer->beats)
            g_queue_pop_head(&self->w);
    }
}

static void sample(void *context)
{
    struct axi_manager *self = context;

    if (self->port.reads)
        sample_reads(self);
    if (self->port.writes)
        sample_writes(self);
}

static const char *waiting(void *context)
{
    struct axi_manager *self = context;
    const struct axi_port *port = &self->port;
    const struct transfer *oldest = g_queue_peek_head(&self->manager.transfers);

    if (!oldest)
        return manager_is_busy(&self->manager) ? self->manager.name : NULL;
    if (!oldest->is_write)
        return channel_awaited(oldest->is_addressed ? &port->r.channel : &port->ar.channel);
    if (!oldest->is_addressed)
        return channel_awaited(&port->aw.channel);
    return channel_awaited(oldest->moved < oldest->beats ? &port->w : &port->b.channel);
}

static void reset(void *context)
{
    struct axi_manager *self = context;

    axi_port_reset(&self->port);
    g_queue_clear(&self->ar);
    g_queue_clear(&self->aw);
    g_queue_clear(&self->w);
    manager_clear(&self->manager);
}

// Narrows the reach to what these two channels can express.
static void limit(struct reach *reach, const struct axi_requests *requests,
                  const struct axi_responses *responses)
{
    const struct address *address = &requests->address;

    reach->address_bits = MIN(reach->address_bits, address->signal.width + address->shift);
    reach->id_bits = MIN(reach->id_bits, MIN(requests->id.width, responses->id.width));
    reach->longest_burst = MIN(reach->longest_burst, 1U << requests->length.width);
    reach->has_sizes &= requests->size.width > 0;
    reach->has_burst_types &= requests->burst.width == 2;
}

struct gs_manager *gs_axi_manager_open(struct gs_sim *sim, const char *prefix)
{
    static const struct gs_agent agent = {
        .drive = drive, .sample = sample, .waiting = waiting, .reset = reset, .close = reset};
    struct axi_manager *self = gs_sim_allocate(sim, sizeof *self);
    struct axi_port *port = &self->port;
    struct reach reach = {UINT32_MAX, UINT32_MAX, UINT32_MAX, true, true, true};

    axi_port_bind(port, sim, prefix, GS_INPUT);
    if (port->reads)
        limit(&reach, &port->ar, &port->r);
    if (port->writes)
        limit(&reach, &port->aw, &port->b);
    self->manager = (struct gs_manager){.sim = sim,
                                        .name = port->binding.name,
                                        .data = port->data,
                                        .reach = reach,
                                        .read_response = port->r.response,
                                        .write_response = port->b.response};
    axi_port_note(port, "manager", "");
    gs_agent_attach(sim, &agent, self, port->binding.clock);
    return &self->manager;
}
