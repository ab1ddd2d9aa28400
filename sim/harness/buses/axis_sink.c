#include "harness/buses/axis_port.h"

// A packet on its way to the driver's function.
struct arrival {
    uint64_t id, dest;
    GByteArray *bytes;
};

struct gs_axis_sink {
    struct axis_port port;
    uint8_t *bytes; // this beat's data bytes, side by side
    void (*arrived)(void *context, struct gs_packet packet);
    void *context;
    GArray *arrivals;
};

static bool is_marked(const struct gs_signal *mask, unsigned lane)
{
    return !mask->width || gs_bits_get(mask->words, mask->bit + lane, 1);
}

// Leaves out null and position bytes, and returns how many are left.
static size_t gather(struct gs_axis_sink *sink)
{
    const struct axis_port *port = &sink->port;
    const uint8_t *data = bytes_of(&port->data);
    size_t count = 0;

    if (gs_signal_all(&port->keep) && gs_signal_all(&port->strobes)) {
        memcpy(sink->bytes, data, port->width);
        return port->width;
    }
    for (unsigned lane = 0; lane < port->width; lane++) {
        bool is_kept = is_marked(&port->keep, lane), is_data = is_marked(&port->strobes, lane);

        if (port->strobes.width && is_data && !is_kept)
            gs_agent_fail(port->binding.sim, GS_PROTOCOL, &port->strobes,
                          "%s is high and %s low for byte %u, which is reserved",
                          port->strobes.name, port->keep.name, lane);
        if (is_kept && is_data)
            sink->bytes[count++] = data[lane];
    }
    return count;
}

static void compare_number(const struct axis_port *port, const struct gs_signal *signal,
                           uint64_t expected, const struct queued_packet *queued)
{
    if (!output_holds(port->binding.sim, signal, expected))
        fail_mismatch(port->binding.sim, signal, expected, gs_signal_get(signal),
                      "%s is %" PRIu64 " in packet %" PRIu64 ", expected %" PRIu64, signal->name,
                      gs_signal_get(signal), queued->number, expected);
    gs_agent_checked(port->binding.sim, signal, 0);
}

// The oldest packet of this beat's stream.
static struct queued_packet *expected_packet(struct axis_port *port)
{
    struct queued_packet *queued = g_queue_peek_head(&port->packets);

    if (!queued)
        gs_agent_fail(port->binding.sim, GS_MISMATCH, &port->channel.valid_signal,
                      "%s began packet %" PRIu64 ", which nobody expects", port->binding.name,
                      port->queued);
    for (const GList *it = port->packets.head; it; it = it->next) {
        struct queued_packet *other = it->data;

        if (output_holds(port->binding.sim, &port->id, other->packet.id) &&
            output_holds(port->binding.sim, &port->dest, other->packet.dest)) {
            queued = other;
            break;
        }
    }
    compare_number(port, &port->id, queued->packet.id, queued);
    compare_number(port, &port->dest, queued->packet.dest, queued);
    return queued;
}

static void compare_bytes(const struct axis_port *port, struct queued_packet *queued,
                          const uint8_t *bytes, size_t count)
{
    const uint8_t *expected = queued->packet.bytes;

    for (size_t i = 0; i < count; i++, queued->done++)
        if (bytes[i] != expected[queued->done])
            fail_mismatch(port->binding.sim, &port->data, expected[queued->done], bytes[i],
                          "byte %zu of packet %" PRIu64 " on %s is 0x%02x, expected 0x%02x",
                          queued->done, queued->number, port->binding.name, bytes[i],
                          expected[queued->done]);
    gs_agent_checked(port->binding.sim, &port->data, count);
}

// Returns how many of the bytes belong to the packet: all of them, if the port has TLAST.
static size_t match(struct axis_port *port, const uint8_t *bytes, size_t count)
{
    struct queued_packet *queued = expected_packet(port);
    size_t size = queued->packet.size;
    size_t own = MIN(count, size - queued->done);
    bool is_last = port->last.width ? gs_signal_get(&port->last) : queued->done + own == size;

    compare_bytes(port, queued, bytes, own);
    if (port->last.width && (own < count || (is_last && queued->done < size)))
        fail_mismatch(port->binding.sim, &port->last, size, queued->done + count - own,
                      "packet %" PRIu64 " on %s %s %zu bytes, expected %zu", queued->number,
                      port->binding.name, is_last ? "ends after" : "goes on after",
                      queued->done + count - own, size);
    compare_number(port, &port->user, user_on_beat(queued, is_last), queued);
    queued->has_begun = true;
    if (is_last) {
        g_queue_remove(&port->packets, queued);
        g_free(queued);
    }
    return own;
}

static void collect(struct gs_axis_sink *sink, size_t count)
{
    const struct axis_port *port = &sink->port;
    struct arrival wanted = {gs_signal_get(&port->id), gs_signal_get(&port->dest), NULL};
    guint index = 0;

    for (; index < sink->arrivals->len; index++) {
        const struct arrival *it = &g_array_index(sink->arrivals, struct arrival, index);

        if (it->id == wanted.id && it->dest == wanted.dest)
            break;
    }
    if (index == sink->arrivals->len) {
        wanted.bytes = g_byte_array_new();
        g_array_append_val(sink->arrivals, wanted);
    }

    GByteArray *bytes = g_array_index(sink->arrivals, struct arrival, index).bytes;
    g_byte_array_append(bytes, sink->bytes, (guint)count);
    gs_agent_checked(port->binding.sim, &port->data, 0);
    if (gs_signal_all(&port->last)) {
        sink->arrived(sink->context,
                      (struct gs_packet){bytes->data, bytes->len, wanted.id, wanted.dest,
                                         gs_signal_get(&port->user), GS_LAST_BEAT});
        g_array_remove_index(sink->arrivals, index);
    }
}

static void drive(void *context)
{
    channel_accept(&((struct gs_axis_sink *)context)->port.channel, true);
}

static void sample(void *context)
{
    struct gs_axis_sink *sink = context;
    struct axis_port *port = &sink->port;

    if (!channel_took(&port->channel))
        return;

    size_t count = gather(sink), done = 0;
    if (!count && !gs_signal_get(&port->last))
        return;
    sim_progress(port->binding.sim);
    if (sink->arrived) {
        collect(sink, count);
        return;
    }
    do
        done += match(port, sink->bytes + done, count - done);
    while (done < count);
}

static const char *waiting(void *context)
{
    struct gs_axis_sink *sink = context;
    struct axis_port *port = &sink->port;
    const struct queued_packet *oldest = g_queue_peek_head(&port->packets);

    if (!oldest)
        return sink->arrivals->len ? port->last.name : NULL;
    return oldest->has_begun && oldest->done == oldest->packet.size
               ? port->last.name
               : channel_awaited(&port->channel);
}

static void reset(void *context)
{
    struct gs_axis_sink *sink = context;

    axis_port_reset(&sink->port);
    g_array_set_size(sink->arrivals, 0);
}

static void close_sink(void *context)
{
    reset(context);
    g_array_unref(((struct gs_axis_sink *)context)->arrivals);
}

static void clear_arrival(void *arrival)
{
    g_byte_array_unref(((struct arrival *)arrival)->bytes);
}

struct gs_axis_sink *gs_axis_sink_open(struct gs_sim *sim, const char *prefix)
{
    static const struct gs_agent agent = {
        .drive = drive, .sample = sample, .waiting = waiting, .reset = reset, .close = close_sink};
    struct gs_axis_sink *sink = gs_sim_allocate(sim, sizeof *sink);

    axis_port_bind(&sink->port, sim, prefix, GS_OUTPUT);
    sink->bytes = gs_sim_allocate(sim, sink->port.width);
    sink->arrivals = g_array_new(FALSE, FALSE, sizeof(struct arrival));
    g_array_set_clear_func(sink->arrivals, clear_arrival);
    gs_agent_attach(sim, &agent, sink, sink->port.binding.clock);
    return sink;
}

static void require_one_way(bool has_both, const struct gs_axis_sink *sink)
{
    if (has_both)
        gs_abandon("%s cannot both expect packets and hand them to a function",
                   sink->port.binding.name);
}

void gs_axis_expect(struct gs_axis_sink *sink, struct gs_packet packet)
{
    require_one_way(sink->arrived, sink);
    axis_port_queue(&sink->port, packet);
}

void gs_axis_on_packet(struct gs_axis_sink *sink,
                       void (*arrived)(void *context, struct gs_packet packet), void *context)
{
    require_one_way(sink->port.packets.length, sink);
    sink->arrived = arrived;
    sink->context = context;
}
