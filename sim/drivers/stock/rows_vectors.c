// A sim's history as a file for --vectors.

#include "drivers/stock/rows.h"

#include <csv.h>
#include <goldstep/formats/integer.h>

enum { WIDEST_DECIMAL = 16 };

struct collector {
    struct gs_sim *sim;
    GArray *rows;
};

static gs_word *copy_ports(struct gs_sim *sim, const void *ports, size_t size)
{
    gs_word *copy = gs_sim_allocate(sim, size);

    return ports ? memcpy(copy, ports, size) : copy;
}

static void collect(const struct gs_cycle *cycle, void *context)
{
    const struct collector *it = context;
    const struct gs_model *model = gs_sim_model(it->sim);
    struct vector_row row = {copy_ports(it->sim, cycle->in, model->in_size),
                             copy_ports(it->sim, cycle->expected, model->out_size),
                             copy_ports(it->sim, cycle->compared, model->out_size)};

    g_array_append_val(it->rows, row);
}

GArray *vector_rows_of(struct gs_sim *sim, int64_t last)
{
    if (!gs_options_get(gs_request(), "write-vectors"))
        return NULL;

    struct collector collector = {sim, g_array_new(FALSE, FALSE, sizeof(struct vector_row))};
    gs_history_visit(sim, 0, last, collect, &collector);
    return collector.rows;
}

static struct vector_row *row_at(const GArray *rows, guint index)
{
    return &g_array_index(rows, struct vector_row, index);
}

struct vector_row *vector_rows_repeat(struct gs_sim *sim, GArray *rows)
{
    collect(&(struct gs_cycle){.in = row_at(rows, rows->len - 1)->in},
            &(struct collector){sim, rows});
    return row_at(rows, rows->len - 1);
}

// The cell's bits, or a signal of width 0 if the row leaves them open.
static struct gs_signal cell_of(struct gs_signal column, const struct vector_row *row)
{
    struct gs_signal compared = gs_signal_within(column, row->compared);

    if (column.direction == GS_INPUT)
        return gs_signal_within(column, row->in);
    return gs_signal_all(&compared) ? gs_signal_within(column, row->expected)
                                    : (struct gs_signal){0};
}

// A reset has a column only if a row asserts it, since a column takes the place of the usual reset.
static bool needs_column(const struct gs_model *model, struct gs_signal port, const GArray *rows)
{
    const struct gs_reset *reset = NULL;

    for (size_t i = 0; i < model->clock_count; i++)
        if (strcmp(model->clocks[i].name, port.name) == 0)
            return false;
    for (size_t i = 0; i < model->reset_count; i++)
        reset = strcmp(model->resets[i].name, port.name) == 0 ? &model->resets[i] : reset;
    for (guint i = 0; i < rows->len; i++) {
        struct gs_signal cell = cell_of(port, row_at(rows, i));

        if (cell.width && (!reset || gs_signal_get(&cell) != reset->active_low))
            return true;
    }
    return false;
}

// For a port that the last row expects in part: a column for each run of bits.
static void add_slices(GArray *columns, struct gs_sim *sim, const struct gs_port *port,
                       const gs_word *compared)
{
    int step = port->left >= port->right ? 1 : -1;

    for (uint32_t low = 0, end; low < port->width; low = end + 1) {
        for (end = low; end < port->width && gs_bits_get(compared, port->bit + end, 1);)
            end++;
        if (end > low) {
            g_autofree char *name =
                g_strdup_printf("%s[%d:%d]", port->name, port->right + step * (int)(end - 1),
                                port->right + step * (int)low);
            struct gs_signal slice = gs_signal_require(sim, name, GS_OUTPUT);
            g_array_append_val(columns, slice);
        }
    }
}

static GArray *columns_for(struct gs_sim *sim, const GArray *rows)
{
    const struct gs_model *model = gs_sim_model(sim);
    const gs_word *last_compared = row_at(rows, rows->len - 1)->compared;
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(struct gs_signal));

    for (enum gs_direction direction = GS_INPUT; direction <= GS_OUTPUT; direction++) {
        for (size_t i = 0; i < model->port_count; i++) {
            struct gs_signal port = gs_signal_of(sim, &model->ports[i]);
            struct gs_signal compared = gs_signal_within(port, last_compared);

            if (!port.port->stored || port.direction != direction)
                continue;
            if (direction == GS_OUTPUT && gs_signal_any(&compared) && !gs_signal_all(&compared))
                add_slices(columns, sim, port.port, last_compared);
            else if (needs_column(model, port, rows))
                g_array_append_val(columns, port);
        }
    }
    return columns;
}

static char *cell_text(struct gs_signal cell)
{
    g_autofree uint64_t *value = g_new0(uint64_t, cell.width / 64 + 1);

    if (!cell.width)
        return g_strdup("x");
    gs_signal_read(&cell, value);
    return cell.width <= (cell.is_signed ? 64 : WIDEST_DECIMAL)
               ? gs_integer_decimal(value, cell.width, cell.is_signed)
               : gs_integer_hex(value, cell.width);
}

void vector_rows_write(struct gs_sim *sim, const GArray *rows)
{
    FILE *file = rows->len ? fopen(gs_options_get(gs_request(), "write-vectors"), "we") : NULL;

    if (!file)
        return;

    g_autoptr(GArray) columns = columns_for(sim, rows);
    for (guint line = 0; line <= rows->len; line++) {
        for (guint i = 0; i < columns->len; i++) {
            struct gs_signal column = g_array_index(columns, struct gs_signal, i);
            g_autofree char *text =
                line ? cell_text(cell_of(column, row_at(rows, line - 1))) : g_strdup(column.name);

            if (strpbrk(text, ",\""))
                csv_fwrite(file, text, strlen(text));
            else
                fputs(text, file);
            fputc(i + 1 < columns->len ? ',' : '\n', file);
        }
    }
    if (fclose(file) != 0)
        remove(gs_options_get(gs_request(), "write-vectors"));
}
