#include "harness/buses/axis_port.h"

void axis_port_bind(struct axis_port *port, struct gs_sim *sim, const char *spec,
                    enum gs_direction direction)
{
    struct binding *binding = &port->binding;
    struct channel *channel = &port->channel;

    *binding = binding_open(sim, spec, "tvalid|t_valid|valid", direction);
    channel_bind(channel, binding, "t|t_|", direction, OPTIONAL);
    port->data = channel_field(channel, binding, "data", DATA, UINT32_MAX);
    port->keep = channel_field(channel, binding, "keep", OPTIONAL, UINT32_MAX);
    port->strobes = channel_field(channel, binding, "strb", OPTIONAL, UINT32_MAX);
    port->last = channel_field(channel, binding, "last", OPTIONAL, 1);
    port->id = channel_field(channel, binding, "id", SIDEBAND, 64);
    port->dest = channel_field(channel, binding, "dest", SIDEBAND, 64);
    port->user = channel_field(channel, binding, "user", SIDEBAND, 64);
    port->width = byte_lanes(&port->data, &port->keep);
    byte_lanes(&port->data, &port->strobes);
    binding_note(binding, direction == GS_INPUT ? "AXI4-Stream source" : "AXI4-Stream sink",
                 "%u bits", port->data.width);
}

static void require_fit(const struct gs_signal *signal, uint64_t value)
{
    if (signal->width && value > gs_mask(signal->width))
        gs_abandon("%" PRIu64 " does not fit the %u bits of %s", value, signal->width,
                   signal->name);
}

void axis_port_queue(struct axis_port *port, struct gs_packet packet)
{
    bool has_whole_beats = packet.size && packet.size % port->width == 0;
    bool may_share_a_beat = port->data.direction == GS_OUTPUT && !port->last.width;

    if (!packet.size && !port->last.width)
        return;
    if (!has_whole_beats && !may_share_a_beat && !port->keep.width && !port->strobes.width)
        gs_abandon("%s has no tkeep, so a packet must fill beats of %u bytes; this one has %zu",
                   port->binding.name, port->width, packet.size);
    require_fit(&port->id, packet.id);
    require_fit(&port->dest, packet.dest);
    require_fit(&port->user, packet.user);

    struct queued_packet *queued = g_malloc(sizeof *queued + packet.size);
    if (packet.size)
        packet.bytes = memcpy(queued + 1, packet.bytes, packet.size);
    *queued = (struct queued_packet){.packet = packet, .number = port->queued++};
    g_queue_push_tail(&port->packets, queued);
}

void axis_port_reset(void *port)
{
    struct axis_port *self = port;

    channel_reset(&self->channel);
    g_queue_clear_full(&self->packets, g_free);
}
