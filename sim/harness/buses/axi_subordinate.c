// A memory on a design's AXI4 manager port. It answers in order, and has no exclusive monitor.

#include "harness/buses/axi_burst.h"
#include "harness/buses/memory.h"

enum { DEFAULT_OUTSTANDING = 16, MOST_EARLY_BEATS = 256, PREFETCH_BYTES = 512 };

// Data may come before its address.
struct write_beat {
    uint64_t strobes[2];
    bool is_last;
    uint8_t word[WIDEST_WORD];
};

struct subordinate {
    struct axi_port port;
    struct gs_memory *memory;
    struct gs_axi_timing timing;
    uint64_t now; // in cycles of the port's clock

    struct ring reads;
    const uint8_t *direct; // the oldest read's next beat, if all its beats are plain copies
    struct flag rlast;

    struct ring writes, beats;
    size_t filling; // the position of the oldest write that lacks data
    const char *awaited_data, *awaited_address;
};

static struct axi_burst *burst_at(const struct ring *ring, size_t position)
{
    return (struct axi_burst *)ring_entry(ring, position);
}

static void begin_read(struct subordinate *self, const struct axi_burst *burst)
{
    unsigned width = self->port.data.width;
    const uint8_t *bytes =
        memory_begin_read(self->memory, &self->port.ar.address.signal, burst->first, burst->extent);
    bool is_plain = burst->kind == AXI_INCR && burst->extent == (uint64_t)burst->beats * width;

    self->direct = is_plain ? bytes : NULL;
    if (self->direct)
        memory_count_read(self->memory, burst->extent);
}

static void put_read_beat(struct subordinate *self, struct axi_burst *burst)
{
    struct axi_port *port = &self->port;
    uint8_t *word = bytes_of(&port->data.read_data);
    unsigned width = port->data.width;

    if (!burst->moved)
        begin_read(self, burst);
    if (self->direct) {
        memcpy(word, self->direct, width);
        self->direct += width;
        // Many ports make more streams than the host's own prefetcher follows.
        __builtin_prefetch(self->direct + PREFETCH_BYTES);
    } else {
        burst->response = memory_load(self->memory, align_down(burst->address, width), word,
                                      axi_burst_lanes(burst, width));
        axi_burst_advance(burst);
    }
    // Otherwise they are as the last beat left them.
    if (!burst->moved || !self->direct || port->r.channel.payload.noise) {
        gs_signal_set(&port->r.id, burst->id);
        gs_signal_set(&port->r.response, burst->response);
    }
    flag_set(self->rlast, burst->moved + 1 == burst->beats);
}

static void drive_reads(struct subordinate *self)
{
    struct axi_burst *oldest = burst_at(&self->reads, self->reads.head);
    size_t count = ring_count(&self->reads);

    channel_accept(&self->port.ar.channel, count < self->timing.outstanding);
    if (channel_offer(&self->port.r.channel, count && oldest->due <= self->now))
        put_read_beat(self, oldest);
}

static void sample_reads(struct subordinate *self)
{
    struct axi_port *port = &self->port;
    struct axi_burst *oldest = burst_at(&self->reads, self->reads.head);

    if (channel_gave(&port->r.channel))
        self->reads.head += ++oldest->moved == oldest->beats;
    if (channel_took(&port->ar.channel)) {
        struct axi_burst burst = axi_burst_take(&port->ar, port->data.width);

        // AXI4-Lite reads whole words, whatever the low bits of the address.
        if (!port->ar.size.width && !port->ar.length.width) {
            burst.address = burst.first = align_down(burst.address, port->data.width);
            burst.extent = port->data.width;
        }
        burst.due = self->now + self->timing.latency;
        *(struct axi_burst *)ring_push(&self->reads) = burst;
    }
}

// While shy, each of AWREADY and WREADY also waits for the other channel's valid, as it may.
static void drive_writes(struct subordinate *self)
{
    struct axi_port *port = &self->port;
    const struct axi_burst *oldest = burst_at(&self->writes, self->writes.head);
    bool has_address = port->aw.channel.is_holding || self->filling != self->writes.tail;
    bool has_data = port->w.is_holding || ring_count(&self->beats);

    channel_accept(&port->aw.channel, ring_count(&self->writes) < self->timing.outstanding &&
                                          (has_data || !port->aw.channel.is_shy));
    channel_accept(&port->w,
                   ring_count(&self->beats) < MOST_EARLY_BEATS && (has_address || !port->w.is_shy));
    if (channel_offer(&port->b.channel,
                      self->writes.head != self->filling && oldest->due <= self->now)) {
        gs_signal_set(&port->b.id, oldest->id);
        gs_signal_set(&port->b.response, oldest->response);
    }
}

static void store_beat(struct subordinate *self, struct axi_burst *burst,
                       const struct write_beat *beat)
{
    const struct axi_port *port = &self->port;
    const struct gs_signal *strobes = &port->data.strobes;
    lane_set allowed = axi_burst_lanes(burst, port->data.width);
    lane_set lanes = allowed;
    bool is_last = ++burst->moved == burst->beats;

    if (strobes->width)
        memcpy(&lanes, beat->strobes, sizeof lanes);
    if (port->wlast.width && beat->is_last != is_last)
        gs_agent_fail(port->binding.sim, GS_PROTOCOL, &port->wlast, "%s is %d on beat %u of %u",
                      port->wlast.name, beat->is_last, burst->moved, burst->beats);
    if (lanes & ~allowed)
        gs_agent_fail(port->binding.sim, GS_PROTOCOL, strobes,
                      "%s picks a byte outside the %u-byte beat at 0x%" PRIx64, strobes->name,
                      burst->beat_size, burst->address);

    enum gs_response response =
        memory_store(self->memory, &port->aw.address.signal,
                     align_down(burst->address, port->data.width), beat->word, lanes);
    burst->response = MAX(burst->response, response);
    burst->due = self->now + self->timing.latency;
    axi_burst_advance(burst);
    self->filling += is_last;
}

static void sample_writes(struct subordinate *self)
{
    struct axi_port *port = &self->port;

    self->writes.head += channel_gave(&port->b.channel);
    if (channel_took(&port->aw.channel))
        *(struct axi_burst *)ring_push(&self->writes) = axi_burst_take(&port->aw, port->data.width);
    if (channel_took(&port->w)) {
        struct write_beat *beat = (struct write_beat *)ring_push(&self->beats);
        lane_set strobes = strobes_get(&port->data);

        memcpy(beat->strobes, &strobes, sizeof strobes);
        memcpy(beat->word, bytes_of(&port->data.write_data), port->data.width);
        beat->is_last = gs_signal_get(&port->wlast);
        gs_agent_checked(port->binding.sim, &port->data.write_data, 0);
        sim_progress(port->binding.sim);
    }
    while (ring_count(&self->beats) && self->filling != self->writes.tail)
        store_beat(self, burst_at(&self->writes, self->filling),
                   (struct write_beat *)ring_entry(&self->beats, self->beats.head++));
}

static void drive(void *context)
{
    struct subordinate *self = context;

    if (self->port.reads)
        drive_reads(self);
    if (self->port.writes)
        drive_writes(self);
}

static void sample(void *context)
{
    struct subordinate *self = context;

    if (self->port.writes)
        sample_writes(self);
    if (self->port.reads)
        sample_reads(self);
    self->now++;
}

// Not for bursts that are merely in flight, or a processor's sim could never be closed.
static const char *waiting(void *context)
{
    const struct subordinate *self = context;
    const struct axi_port *port = &self->port;
    bool lacks_data = self->filling != self->writes.tail || port->aw.channel.is_holding;
    bool lacks_address = ring_count(&self->beats) || port->w.is_holding;

    if (port->r.channel.is_holding)
        return channel_awaited(&port->r.channel);
    if (port->b.channel.is_holding)
        return channel_awaited(&port->b.channel);
    if (lacks_data == lacks_address)
        return NULL;
    return lacks_data ? self->awaited_data : self->awaited_address;
}

static void reset(void *context)
{
    struct subordinate *self = context;

    axi_port_reset(&self->port);
    self->reads.head = self->reads.tail;
    self->beats.head = self->beats.tail;
    self->writes.head = self->filling = self->writes.tail;
}

static void close_subordinate(void *context)
{
    struct subordinate *self = context;

    g_free(self->reads.words);
    g_free(self->writes.words);
    g_free(self->beats.words);
}

static const char *must_not_wait(const struct channel *one, const struct channel *other)
{
    return sim_keep(one->sim,
                    g_strdup_printf("%s, which must not wait for %s or %s", one->valid_signal.name,
                                    one->ready_signal.name, other->ready_signal.name));
}

void gs_axi_subordinate_open(struct gs_sim *sim, const char *prefix, struct gs_memory *memory,
                             struct gs_axi_timing timing)
{
    static const struct gs_agent agent = {.drive = drive,
                                          .sample = sample,
                                          .waiting = waiting,
                                          .reset = reset,
                                          .close = close_subordinate};
    struct subordinate *self = gs_sim_allocate(sim, sizeof *self);
    struct axi_port *port = &self->port;

    axi_port_bind(port, sim, prefix, GS_OUTPUT);
    self->memory = memory;
    self->timing.latency = MAX(timing.latency, 1);
    self->timing.outstanding = timing.outstanding ? timing.outstanding : DEFAULT_OUTSTANDING;
    self->rlast = flag_of(sim, &port->rlast);
    ring_start(&self->reads, sizeof(struct axi_burst) / sizeof(uint64_t));
    ring_start(&self->writes, sizeof(struct axi_burst) / sizeof(uint64_t));
    ring_start(&self->beats, sizeof(struct write_beat) / sizeof(uint64_t));
    if (port->writes) {
        self->awaited_data = must_not_wait(&port->w, &port->aw.channel);
        self->awaited_address = must_not_wait(&port->aw.channel, &port->w);
    }

    g_autofree char *details = g_strdup_printf(", latency %u, %u outstanding", self->timing.latency,
                                               self->timing.outstanding);
    axi_port_note(port, "memory", details);
    gs_agent_attach(sim, &agent, self, port->binding.clock);
}
