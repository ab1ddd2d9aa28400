#include "harness/beats.h"

#include <goldstep/source.h>
#include <goldstep/stimulus.h>

enum { MEAN_PACKET_BEATS = 8 };

struct gs_source {
    struct gs_sim *sim;
    struct flag valid, ready;
    bool is_used, is_offering;
    struct ring queue;
    struct slices slices;
    struct gs_random *noise;
    struct callback refill, offered, moved;
    struct gs_stimulus *stimulus;
    struct stream stream;
    const char *waiting_for;
};

static bool has_beat(struct gs_source *source)
{
    if (!ring_count(&source->queue) && source->refill.call)
        source->refill.call(source->refill.context);
    return ring_count(&source->queue);
}

SPECIALIZED void put_payload(const struct gs_source *source, size_t count)
{
    const uint64_t *beat = ring_entry(&source->queue, source->queue.head);
    const struct slice *slices = source->slices.at;
    struct gs_random *noise = source->is_offering ? NULL : source->noise;
    gs_word *in = source->sim->in;

    for (size_t i = 0; i < count; i++) {
        uint64_t bits = noise ? gs_random_next(noise) : beat[i];
        in[slices[i].word] ^= (in[slices[i].word] ^ bits) & slices[i].mask;
    }
}

static void drive(void *self)
{
    struct gs_source *source = self;

    if (source->is_offering || (has_beat(source) && !sim_stalls(source->sim, GS_INPUT))) {
        bool is_new = !source->is_offering;

        source->is_offering = true;
        FOR_SLICES(source->slices, put_payload, source);
        flag_set(source->valid, true);
        if (is_new && source->offered.call)
            source->offered.call(source->offered.context);
    } else if (source->is_used) {
        if (source->noise)
            FOR_SLICES(source->slices, put_payload, source);
        flag_set(source->valid, false);
    }
}

static void sample(void *self)
{
    struct gs_source *source = self;

    if (!(flag_get(source->valid) & flag_get(source->ready)))
        return;
    source->queue.head += source->is_offering;
    source->is_offering = false;
    sim_progress(source->sim);
    if (source->moved.call)
        source->moved.call(source->moved.context);
}

static const char *waiting(void *self)
{
    struct gs_source *source = self;

    return has_beat(source) ? source->waiting_for : NULL;
}

static void reset(void *self)
{
    struct gs_source *source = self;

    source->queue.head = source->queue.tail;
    source->is_offering = false;
}

static void close_source(void *self)
{
    g_free(((struct gs_source *)self)->queue.words);
}

static const struct gs_agent agent = {
    .drive = drive, .sample = sample, .waiting = waiting, .reset = reset, .close = close_source};

static bool is_same(const struct gs_signal *one, const struct gs_signal *other)
{
    return other->width && one->bit == other->bit;
}

// The payload, less the signals that frame packets.
static struct gs_stimulus *open_stimulus(struct gs_sim *sim, const struct stream *stream)
{
    g_autofree struct gs_signal *plain = g_new(struct gs_signal, stream->payload_count + 1);
    size_t count = 0;

    for (const struct gs_signal *it = stream->payload; it < stream->payload + stream->payload_count;
         it++)
        if (!is_same(it, &stream->last) && !is_same(it, &stream->keep) &&
            !is_same(it, &stream->strobe))
            plain[count++] = *it;
    return gs_stimulus_open(sim, plain, count);
}

struct gs_source *gs_source_open(struct gs_sim *sim, const char *prefix)
{
    struct gs_source *source = gs_sim_allocate(sim, sizeof *source);
    struct stream *stream = &source->stream;

    *stream = stream_bind(sim, prefix, GS_INPUT);
    if (gs_signal_is_reserved(sim, &stream->valid))
        gs_abandon("--set cannot hold %s: the stream drives it", stream->valid.name);
    source->sim = sim;
    source->valid = flag_of(sim, &stream->valid);
    source->ready = flag_of(sim, &stream->ready);
    source->slices =
        slices_of(sim, mask_of(sim, stream->payload, stream->payload_count, GS_INPUT), GS_INPUT);
    source->noise = gs_agent_noise(sim);
    source->stimulus = open_stimulus(sim, stream);
    source->waiting_for = sim_keep(sim, g_strdup_printf("%s to accept a beat", stream->name));
    ring_start(&source->queue, source->slices.count);
    gs_agent_attach(sim, &agent, source, stream->clock);
    return source;
}

SPECIALIZED void queue_beat(struct gs_source *source, const gs_word *beat, size_t count)
{
    uint64_t *entry = ring_push(&source->queue);

    for (size_t i = 0; i < count; i++)
        entry[i] = beat[source->slices.at[i].word];
}

void gs_source_send(struct gs_source *source, const void *beat)
{
    FOR_SLICES(source->slices, queue_beat, source, beat);
    source->is_used = true;
}

static void keep_low_bytes(struct gs_signal keep, void *beat, uint32_t bytes)
{
    keep = gs_signal_within(keep, beat);
    gs_signal_fill(&keep, false);
    keep.width = MIN(keep.width, bytes);
    gs_signal_fill(&keep, true);
}

G_GNUC_NO_INLINE static void frame_randomly(const struct stream *stream, struct gs_random *random,
                                            void *beat)
{
    uint32_t bytes = UINT32_MAX;
    if (stream->last.width) {
        bool is_last = gs_random_below(random, MEAN_PACKET_BEATS) == 0;

        gs_bits_set(beat, stream->last.bit, 1, is_last);
        if (is_last && stream->keep.width)
            bytes = 1 + (uint32_t)gs_random_below(random, stream->keep.width);
    }
    if (stream->keep.width)
        keep_low_bytes(stream->keep, beat, bytes);
    if (stream->strobe.width)
        keep_low_bytes(stream->strobe, beat, bytes);
}

void gs_source_randomize(struct gs_source *source, void *beat)
{
    const struct stream *stream = &source->stream;

    gs_stimulus_next(source->stimulus, beat);
    if (stream->last.width | stream->keep.width | stream->strobe.width)
        frame_randomly(stream, &source->sim->random, beat);
}

void gs_source_on_empty(struct gs_source *source, void (*refill)(void *context), void *context)
{
    source->refill = (struct callback){refill, context};
}

void gs_source_on_offer(struct gs_source *source, void (*offered)(void *context), void *context)
{
    source->offered = (struct callback){offered, context};
}

void gs_source_on_beat(struct gs_source *source, void (*moved)(void *context), void *context)
{
    source->moved = (struct callback){moved, context};
}

size_t gs_source_pending(const struct gs_source *source)
{
    return ring_count(&source->queue);
}

const struct gs_signal *gs_source_payload(const struct gs_source *source, size_t *count)
{
    *count = source->stream.payload_count;
    return source->stream.payload;
}

struct gs_roles gs_source_roles(const struct gs_source *source)
{
    return stream_roles(&source->stream);
}
