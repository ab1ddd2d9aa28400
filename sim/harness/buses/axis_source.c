#include "harness/buses/axis_port.h"

struct gs_axis_source {
    struct axis_port port;
};

static void mark_low_bytes(struct gs_signal mask, size_t count)
{
    gs_signal_fill(&mask, false);
    mask.width = (uint32_t)MIN(mask.width, count);
    gs_signal_fill(&mask, true);
}

static void drive(void *context)
{
    struct axis_port *port = context;

    if (!channel_offer(&port->channel, port->packets.length))
        return;

    struct queued_packet *queued = g_queue_peek_head(&port->packets);
    const struct gs_packet *packet = &queued->packet;
    size_t count = MIN(port->width, packet->size - queued->done);

    if (count)
        memcpy(bytes_of(&port->data), (const uint8_t *)packet->bytes + queued->done, count);
    queued->done += count;
    mark_low_bytes(port->keep, count);
    mark_low_bytes(port->strobes, count);
    gs_signal_set(&port->last, queued->done == packet->size);
    gs_signal_set(&port->id, packet->id);
    gs_signal_set(&port->dest, packet->dest);
    gs_signal_set(&port->user, user_on_beat(queued, queued->done == packet->size));
    queued->has_begun = true;
}

static void sample(void *context)
{
    struct axis_port *port = context;
    const struct queued_packet *queued = g_queue_peek_head(&port->packets);

    if (channel_gave(&port->channel) && queued->done == queued->packet.size)
        g_free(g_queue_pop_head(&port->packets));
}

static const char *waiting(void *context)
{
    const struct axis_port *port = context;

    if (!port->packets.length)
        return NULL;
    return port->channel.ready_signal.width ? port->channel.awaited : port->binding.name;
}

struct gs_axis_source *gs_axis_source_open(struct gs_sim *sim, const char *prefix)
{
    static const struct gs_agent agent = {.drive = drive,
                                          .sample = sample,
                                          .waiting = waiting,
                                          .reset = axis_port_reset,
                                          .close = axis_port_reset};
    struct gs_axis_source *source = gs_sim_allocate(sim, sizeof *source);

    axis_port_bind(&source->port, sim, prefix, GS_INPUT);
    gs_agent_attach(sim, &agent, &source->port, source->port.binding.clock);
    return source;
}

void gs_axis_send(struct gs_axis_source *source, struct gs_packet packet)
{
    axis_port_queue(&source->port, packet);
}
