#include "harness/beats.h"

#include <goldstep/sink.h>

struct gs_sink {
    struct gs_sim *sim;
    struct flag valid, ready;
    bool drives_ready, is_expecting;
    bool is_holding;   // a beat was offered and not taken
    uint64_t *offered; // that beat, by slice
    struct slices slices;
    struct gs_scoreboard *scoreboard;
    struct callback moved;
    struct stream stream;
    gs_word *dropped; // scratch, like TOP_out
};

static void drive(void *self)
{
    struct gs_sink *sink = self;

    if (sink->drives_ready)
        flag_set(sink->ready, !sim_stalls(sink->sim, GS_OUTPUT));
}

G_GNUC_NO_INLINE static _Noreturn void fail_unsteady(struct gs_sink *sink)
{
    const struct stream *stream = &sink->stream;
    struct gs_sim *sim = sink->sim;
    gs_word *before = sim->expected;
    const struct gs_signal *changed = stream->payload;

    if (!flag_get(sink->valid))
        gs_agent_fail(sim, GS_PROTOCOL, &stream->valid, "%s fell before %s took the beat",
                      stream->valid.name, stream->ready.name);

    for (size_t i = 0; i < sink->slices.count; i++) {
        struct slice slice = sink->slices.at[i];

        before[slice.word] = sink->offered[i];
        sim->care[slice.word] =
            (sink->offered[i] ^ sim->out[slice.word]) & ~sim->ignored[slice.word];
    }
    for (;; changed++) {
        struct gs_signal changes = gs_signal_within(*changed, sim->care);
        if (gs_signal_any(&changes))
            break;
    }

    g_autofree char *was = compare_value_words(*changed, before);
    g_autofree char *is = compare_value_words(*changed, sim->out);
    gs_agent_fail(sim, GS_PROTOCOL, changed, "%s changed from %s to %s before %s took the beat",
                  changed->name, was, is, stream->ready.name);
}

SPECIALIZED void require_steady(struct gs_sink *sink, size_t count)
{
    const struct gs_sim *sim = sink->sim;
    uint64_t changes = !flag_get(sink->valid);

    for (size_t i = 0; i < count; i++) {
        struct slice slice = sink->slices.at[i];
        changes |=
            (sim->out[slice.word] ^ sink->offered[i]) & slice.mask & ~sim->ignored[slice.word];
    }
    if (G_UNLIKELY(changes))
        fail_unsteady(sink);
}

SPECIALIZED void remember_offer(struct gs_sink *sink, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sink->offered[i] = sink->sim->out[sink->slices.at[i].word];
}

__attribute__((flatten)) static void sample(void *self)
{
    struct gs_sink *sink = self;

    if (sink->is_holding)
        FOR_SLICES(sink->slices, require_steady, sink);
    if (!flag_get(sink->valid))
        return;
    sink->is_holding = !flag_get(sink->ready);
    if (sink->is_holding) {
        FOR_SLICES(sink->slices, remember_offer, sink);
        return;
    }
    sim_progress(sink->sim);
    if (sink->is_expecting || !sink->moved.call)
        gs_scoreboard_match(sink->scoreboard);
    if (sink->moved.call)
        sink->moved.call(sink->moved.context);
}

static void reset(void *self)
{
    ((struct gs_sink *)self)->is_holding = false;
}

static const struct gs_agent agent = {.drive = drive, .sample = sample, .reset = reset};

struct gs_sink *gs_sink_open(struct gs_sim *sim, const char *prefix)
{
    struct gs_sink *sink = gs_sim_allocate(sim, sizeof *sink);
    struct stream *stream = &sink->stream;

    *stream = stream_bind(sim, prefix, GS_OUTPUT);
    sink->sim = sim;
    sink->valid = flag_of(sim, &stream->valid);
    sink->ready = flag_of(sim, &stream->ready);
    sink->drives_ready = stream->ready.width && !stream->is_ready_held;
    sink->slices =
        slices_of(sim, mask_of(sim, stream->payload, stream->payload_count, GS_OUTPUT), GS_OUTPUT);
    sink->offered = gs_sim_allocate(sim, sink->slices.count * sizeof *sink->offered);
    sink->dropped = sim_new_ports(sim, GS_OUTPUT);
    sink->scoreboard = gs_scoreboard_open(sim, stream->payload, stream->payload_count);
    scoreboard_name(sink->scoreboard, stream->name);
    gs_agent_attach(sim, &agent, sink, stream->clock);
    return sink;
}

// The bits already waived, and the bytes that the beat's keep drops.
G_GNUC_NO_INLINE static const void *without_dropped_bytes(struct gs_sink *sink, const void *beat,
                                                          const gs_word *waived)
{
    struct gs_signal keep = gs_signal_within(sink->stream.keep, beat);
    struct gs_signal byte = gs_signal_within(sink->stream.data, sink->dropped);

    if (gs_signal_all(&keep))
        return waived;
    for (size_t i = 0; i < sink->slices.count; i++) {
        size_t word = sink->slices.at[i].word;
        sink->dropped[word] = sink->sim->ignored[word] | (waived ? waived[word] : 0);
    }

    // A bit of keep that is not compared drops nothing, or ignoring keep would ignore the data.
    byte.width /= keep.width;
    for (uint32_t i = 0; i < keep.width; i++, byte.bit += byte.width)
        if (!gs_bits_get(keep.words, keep.bit + i, 1) &&
            !gs_bits_get(sink->dropped, keep.bit + i, 1))
            gs_signal_fill(&byte, true);
    return sink->dropped;
}

void gs_sink_expect_masked(struct gs_sink *sink, const void *beat, const void *dont_care)
{
    if (sink->stream.keep.width)
        dont_care = without_dropped_bytes(sink, beat, dont_care);
    gs_scoreboard_expect(sink->scoreboard, beat, dont_care);
    sink->is_expecting = true;
}

void gs_sink_expect(struct gs_sink *sink, const void *beat)
{
    gs_sink_expect_masked(sink, beat, NULL);
}

void gs_sink_on_beat(struct gs_sink *sink, void (*moved)(void *context), void *context)
{
    sink->moved = (struct callback){moved, context};
}

size_t gs_sink_pending(const struct gs_sink *sink)
{
    return gs_scoreboard_pending(sink->scoreboard);
}

void gs_sink_peek(const struct gs_sink *sink, void *beat, void *compared)
{
    gs_scoreboard_peek(sink->scoreboard, beat, compared);
}

const struct gs_signal *gs_sink_payload(const struct gs_sink *sink, size_t *count)
{
    *count = sink->stream.payload_count;
    return sink->stream.payload;
}

struct gs_roles gs_sink_roles(const struct gs_sink *sink)
{
    return stream_roles(&sink->stream);
}
