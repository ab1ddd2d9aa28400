// The ports around a failure as a small table of text, for where there is no wave viewer.

#include "harness/verdict.h"

#include <goldstep/formats/integer.h>
#include <goldstep/history.h>

enum { CYCLES_BEFORE = 5, CYCLES_BEYOND = 2, MOST_PORTS = 16 };
enum { WIDEST_DECIMAL = 16, LONGEST_VALUE = 18, DIGITS_KEPT = 7 };

struct row {
    struct gs_signal signal;
    bool is_blamed, is_busy; // by the failure; ever other than 0
    json_t *values;
};

struct excerpt {
    GArray *rows;
    json_t *cycles, *expected;
    bool has_expected;
};

static json_t *value_text(struct gs_signal signal, const void *ports)
{
    g_autofree uint64_t *value = g_new0(uint64_t, (signal.width + 63) / 64);

    signal = gs_signal_within(signal, ports);
    gs_signal_read(&signal, value);

    bool is_decimal = signal.width <= (signal.is_signed ? 32 : WIDEST_DECIMAL);
    g_autofree char *text = is_decimal ? gs_integer_decimal(value, signal.width, signal.is_signed)
                                       : gs_integer_hex(value, signal.width);
    size_t length = strlen(text);
    return length <= LONGEST_VALUE
               ? json_string(text)
               : json_sprintf("%.*s..%s", 2 + DIGITS_KEPT, text, text + length - DIGITS_KEPT);
}

static void add_column(const struct gs_cycle *cycle, void *context)
{
    struct excerpt *excerpt = context;

    json_array_append_new(excerpt->cycles, json_sprintf("%" G_GINT64_FORMAT, cycle->number));
    for (guint i = 0; i < excerpt->rows->len; i++) {
        struct row *row = &g_array_index(excerpt->rows, struct row, i);
        bool is_input = row->signal.direction == GS_INPUT;
        struct gs_signal seen = gs_signal_within(row->signal, is_input ? cycle->in : cycle->out);
        struct gs_signal compared = gs_signal_within(row->signal, cycle->compared);

        json_array_append_new(row->values, value_text(seen, seen.words));
        row->is_busy |= gs_signal_any(&seen);
        if (row->is_blamed && !is_input) {
            bool is_compared = gs_signal_any(&compared);

            excerpt->has_expected |= is_compared;
            json_array_append_new(excerpt->expected, is_compared ? value_text(seen, cycle->expected)
                                                                 : json_string(""));
        }
    }
}

static void add_row(struct excerpt *excerpt, struct gs_signal signal, bool is_blamed)
{
    struct row row = {signal, is_blamed, .values = json_pack("[s]", signal.name)};

    g_array_append_val(excerpt->rows, row);
}

static void add_rows(struct excerpt *excerpt, struct gs_sim *sim, const struct gs_port *blamed)
{
    for (enum gs_direction direction = GS_INPUT; direction <= GS_OUTPUT; direction++) {
        size_t count;
        const struct gs_signal *ports = gs_signal_list(sim, direction, &count);

        for (size_t i = 0; i < count; i++)
            if (ports[i].port != blamed)
                add_row(excerpt, ports[i], false);
    }
    if (blamed)
        add_row(excerpt, gs_signal_of(sim, blamed), true);
}

json_t *excerpt_around(struct gs_sim *sim, int64_t cycle, const struct gs_port *blamed)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(struct row));
    struct excerpt excerpt = {rows, json_pack("[s]", "cycle"), json_pack("[s]", "expected"), false};
    json_t *table = json_pack("[o]", excerpt.cycles);

    add_rows(&excerpt, sim, blamed);
    gs_history_visit(sim, MAX(cycle - CYCLES_BEFORE, MIN(cycle, 0)), cycle + CYCLES_BEYOND,
                     add_column, &excerpt);
    for (guint i = 0; i < rows->len; i++) {
        const struct row *row = &g_array_index(rows, struct row, i);
        bool has_room = json_array_size(table) < MOST_PORTS;

        if (row->is_blamed || (has_room && (row->is_busy || rows->len <= MOST_PORTS)))
            json_array_append(table, row->values);
        json_decref(row->values);
    }
    if (excerpt.has_expected)
        json_array_append(table, excerpt.expected);
    json_decref(excerpt.expected);
    if (json_array_size(excerpt.cycles) == 1)
        json_array_clear(table);
    return table;
}
