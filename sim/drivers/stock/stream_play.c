// Plays the rows that a shrinker gives, and times the results.

#include "drivers/stock/stream_rows.h"

#include <goldstep/agent.h>

// These run after the sink's own.
static void drive(void *self)
{
    const struct stream_rows *it = self;

    if (!gs_signal_is_reserved(it->sim, &it->out.ready))
        gs_signal_set(&it->out.ready, it->is_ready);
}

static void sample(void *self)
{
    struct stream_rows *it = self;
    const void *in = gs_sim_ports(it->sim, GS_INPUT);
    const void *out = gs_sim_ports(it->sim, GS_OUTPUT);
    bool is_ready = is_high(it->out.ready, in);
    bool is_taken = is_ready && is_high(it->out.valid, out);

    if (is_high(it->in.valid, in) && is_high(it->in.ready, out))
        while (it->origins->len < it->taken + is_taken + gs_sink_pending(it->golden->sink))
            g_array_append_val(it->origins, it->ticks);
    if (is_taken) {
        int64_t latency = it->taken < it->origins->len
                              ? it->ticks - g_array_index(it->origins, int64_t, it->taken)
                              : GS_LATENCY_VARIES;
        bool is_steady = it->timing.latency == GS_LATENCY_UNKNOWN || it->timing.latency == latency;

        it->timing.latency = is_steady ? latency : GS_LATENCY_VARIES;
        it->taken++;
    }
    it->is_holding = !is_ready && is_high(it->out.valid, out);
    it->ticks += is_ready;
}

static void close_rows(void *self)
{
    g_array_unref(((struct stream_rows *)self)->origins);
}

// `raw` is the beat before the constraint. Returns whether the beat ends its packet.
static bool send(const struct stream_rows *it, const void *raw, void *beat)
{
    memcpy(beat, raw, gs_sim_model(it->sim)->in_size);
    stock_constrain(it->sim, it->golden, beat);
    gs_source_send(it->source, beat);
    return is_high(it->in.last, beat);
}

bool stream_rows_play(struct stream_rows *it)
{
    static const struct gs_agent agent = {.drive = drive, .sample = sample, .close = close_rows};
    struct rows given = rows_given(it->sim);
    size_t size = gs_sim_model(it->sim)->in_size;
    void *in = gs_sim_ports(it->sim, GS_INPUT);
    void *beat = gs_sim_allocate(it->sim, size);
    g_autofree void *raw = NULL;
    GQueue waiting = G_QUEUE_INIT;
    bool is_whole = true;

    if (!given.file)
        return false;
    it->timing = given.file->timing;
    it->origins = g_array_new(FALSE, FALSE, sizeof(int64_t));
    gs_agent_attach(it->sim, &agent, it, 0);
    while (rows_next(&given, it->sim, in)) {
        if (is_high(it->in.valid, in))
            g_queue_push_tail(&waiting, g_memdup2(in, size));
        if (waiting.length && !gs_source_pending(it->source)) {
            g_free(raw);
            is_whole = send(it, raw = g_queue_pop_head(&waiting), beat);
        }
        it->is_ready = is_high(it->out.ready, in);
        gs_signal_set(&it->in.valid, false);
        gs_sim_step(it->sim);
    }
    g_queue_clear_full(&waiting, g_free);
    it->is_ready = true;

    // A design may keep a partial packet to itself.
    if (!is_whole) {
        while (gs_source_pending(it->source))
            gs_sim_step(it->sim);
        set_level(it->in.last, raw, true);
        send(it, raw, beat);
    }
    return true;
}
