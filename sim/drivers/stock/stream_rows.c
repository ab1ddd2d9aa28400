#include "drivers/stock/stream_rows.h"

#include <goldstep/agent.h>

struct capture {
    struct stream_rows *rows;
    GByteArray *bytes;
    gs_word *row, *note;
    bool has_note, is_offering, was_blocked_and_empty;
    int64_t still_cycles;
    guint bytes_until_still;
};

static void learn_timing(struct capture *capture, const struct gs_cycle *cycle)
{
    struct stream_rows *it = capture->rows;
    bool is_valid = is_high(it->out.valid, cycle->out);
    bool is_accepted = is_high(it->in.valid, cycle->in) && is_high(it->in.ready, cycle->out);

    it->timing.fills_when_blocked |= is_valid && capture->was_blocked_and_empty;
    capture->was_blocked_and_empty = !is_valid && !is_high(it->out.ready, cycle->in);
    if (is_valid)
        it->timing.longest_wait = MAX(it->timing.longest_wait, capture->still_cycles + 1);
    capture->still_cycles = is_valid || is_accepted ? 0 : capture->still_cycles + 1;
}

static void capture_row(const struct gs_cycle *cycle, void *context)
{
    struct capture *capture = context;
    struct stream_rows *it = capture->rows;
    size_t size = gs_sim_model(it->sim)->in_size;
    bool is_valid = is_high(it->in.valid, cycle->in);
    bool is_new = is_valid && !capture->is_offering;

    if (cycle->note) {
        memcpy(capture->note, cycle->note, size);
        capture->has_note = true;
    }
    memcpy(capture->row, is_new && capture->has_note ? capture->note : cycle->in, size);
    if (capture->is_offering)
        memset(capture->row, 0, size);
    capture->has_note &= !is_new;
    capture->is_offering = is_valid && !is_high(it->in.ready, cycle->out);
    set_level(it->in.valid, capture->row, is_new);
    set_level(it->out.ready, capture->row, is_high(it->out.ready, cycle->in));
    gs_sim_tidy_inputs(it->sim, capture->row);
    g_byte_array_append(capture->bytes, (guint8 *)capture->row, (guint)size);
    learn_timing(capture, cycle);
    if (is_high(it->out.valid, cycle->out) && is_high(it->out.ready, cycle->in) &&
        cycle->number < gs_sim_cycle(it->sim))
        it->last_taken = cycle->number;
    if (is_new || (is_valid && !capture->is_offering) || it->last_taken == cycle->number) {
        it->last_moved = cycle->number;
        capture->bytes_until_still = capture->bytes->len;
    }
}

static bool is_role(struct gs_signal signal, struct gs_signal role)
{
    return role.width && signal.bit == role.bit;
}

// What frames a packet is left alone. So is ready, where the result would wait for it.
static GArray *fields_of(const struct stream_rows *it)
{
    GArray *fields = g_array_new(FALSE, FALSE, sizeof(struct gs_signal));
    size_t count;
    const struct gs_signal *payload = gs_source_payload(it->source, &count);

    g_array_append_val(fields, it->in.valid);
    for (size_t i = 0; i < count; i++)
        if (!is_role(payload[i], it->in.last) && !is_role(payload[i], it->in.keep) &&
            !is_role(payload[i], it->in.strobe))
            g_array_append_val(fields, payload[i]);
    if (it->timing.fills_when_blocked)
        g_array_append_val(fields, it->out.ready);
    return fields;
}

static void save_stimulus(struct stream_rows *it, int64_t last)
{
    size_t size = gs_sim_model(it->sim)->in_size;
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    struct capture capture = {it, bytes, .row = gs_sim_allocate(it->sim, size),
                              .note = gs_sim_allocate(it->sim, size)};

    gs_history_visit(it->sim, it->first_cycle, last, capture_row, &capture);

    g_autoptr(GArray) fields = fields_of(it);
    rows_save(g_byte_array_append(
        rows_begin(it->sim, (void *)fields->data, fields->len, it->timing), bytes->data,
        last < gs_sim_cycle(it->sim) ? capture.bytes_until_still : bytes->len));
}

static void failed(void *self, int64_t cycle)
{
    save_stimulus(self, cycle);
    stream_rows_write_vectors(self, cycle);
}

struct stream_rows *stream_rows_open(struct gs_sim *sim, struct gs_golden *golden,
                                     struct gs_source *source)
{
    static const struct gs_agent agent = {.failed = failed};
    struct stream_rows *it = gs_sim_allocate(sim, sizeof *it);

    *it = (struct stream_rows){
        .sim = sim,
        .golden = golden,
        .source = source,
        .in = gs_source_roles(source),
        .out = gs_sink_roles(golden->sink),
        .first_cycle = gs_sim_cycle(sim) + 1,
        .last_taken = gs_sim_cycle(sim),
        .timing.latency = GS_LATENCY_UNKNOWN,
    };
    // A row is a cycle of one clock.
    if (rows_are_wanted(sim) && gs_sim_model(sim)->clock_count == 1)
        gs_agent_attach(sim, &agent, it, 0);
    return it;
}
