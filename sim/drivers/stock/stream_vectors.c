// A stream's golden says what a result is, and not when. So the vectors of a failure expect the
// result only on a cycle where a correct design, too, must show it.

#include "drivers/stock/stream_rows.h"

// Cycles to wait for a result that never came, at least; and for one that may have come too soon.
enum { SHORTEST_WAIT = 2, SLACK = 1 };

// The row on which the oldest result is due from a pipeline, added if need be.
static struct vector_row *row_when_due(const struct stream_rows *it, GArray *rows)
{
    int64_t due = g_array_index(it->origins, int64_t, it->taken) + it->timing.latency;
    int64_t ticks = 0;

    for (guint i = (guint)it->first_cycle;; i++) {
        struct vector_row *row = &g_array_index(rows, struct vector_row, MIN(i, rows->len - 1));

        if (i == rows->len) {
            row = vector_rows_repeat(it->sim, rows);
            set_level(it->in.valid, row->in, false);
            set_level(it->out.ready, row->in, true);
        }
        if (is_high(it->out.ready, row->in) && ticks++ == due) {
            g_array_set_size(rows, i + 1);
            return row;
        }
    }
}

// With its output blocked, a design that fills holds the result for as long as it takes.
static struct vector_row *row_after_waiting(const struct stream_rows *it, GArray *rows,
                                            int64_t cycles)
{
    struct vector_row *row = NULL;

    for (int64_t i = 0; i < cycles; i++) {
        row = vector_rows_repeat(it->sim, rows);
        set_level(it->in.valid, row->in, gs_source_pending(it->source));
    }
    for (guint i = (guint)(it->last_taken + 1); i < rows->len; i++) {
        row = &g_array_index(rows, struct vector_row, i);
        set_level(it->out.ready, row->in, false);
        memset(row->compared, 0, gs_sim_model(it->sim)->out_size);
    }
    return row;
}

static bool is_patient(const struct stream_rows *it)
{
    return gs_options_get(gs_request(), "patient") && it->out.ready.width &&
           !gs_signal_is_reserved(it->sim, &it->out.ready);
}

// Where the failure is to show, or NULL if there is no telling.
static struct vector_row *decisive_row(const struct stream_rows *it, GArray *rows, bool is_owed,
                                       bool is_late)
{
    bool is_pipeline = !it->timing.fills_when_blocked && it->timing.latency >= 0;

    if (is_owed && !is_late && is_patient(it))
        return row_after_waiting(it, rows, SLACK);
    if (is_owed && is_pipeline && it->taken < it->origins->len)
        return row_when_due(it, rows);
    if (is_late)
        return is_owed && it->timing.fills_when_blocked
                   ? row_after_waiting(it, rows, MAX(it->timing.longest_wait, SHORTEST_WAIT))
                   : NULL;
    return &g_array_index(rows, struct vector_row, rows->len - 1);
}

void stream_rows_write_vectors(const struct stream_rows *it, int64_t cycle)
{
    bool is_owed = gs_sink_pending(it->golden->sink);
    bool is_late = cycle < gs_sim_cycle(it->sim); // a hang, or a result that never came
    g_autoptr(GArray) rows = vector_rows_of(it->sim, is_late ? it->last_moved : cycle);
    bool is_shown = is_high(it->out.valid, gs_sim_ports(it->sim, GS_OUTPUT));
    struct vector_row *row = rows && rows->len ? decisive_row(it, rows, is_owed, is_late) : NULL;

    if (!row)
        return;
    if (is_owed && (is_late || is_shown || it->is_holding)) {
        if (!gs_options_get(gs_request(), "valid-only"))
            gs_sink_peek(it->golden->sink, row->expected, row->compared);
        set_level(it->out.valid, row->expected, true);
        set_level(it->out.valid, row->compared, true);
    } else {
        // Nothing may be shown here; or the design failed by itself, and something must be
        // compared.
        row = is_owed ? &g_array_index(rows, struct vector_row, 0) : row;
        set_level(it->out.valid, row->expected, false);
        set_level(it->out.valid, row->compared, true);
    }
    vector_rows_write(it->sim, rows);
    gs_report("trusts_timing", json_boolean(is_owed && !is_late && !is_patient(it)));
}
