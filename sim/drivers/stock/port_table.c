#include "drivers/stock/port_table.h"

#include <goldstep/formats/integer.h>
#include <goldstep/formats/table.h>
#include <goldstep/report.h>

enum { MOST_TITLE_ROWS = 100 };

struct port_table {
    struct gs_sim *sim;
    const char *path;
    struct gs_table *file;
    const struct gs_signal *payload; // NULL for vectors
    size_t payload_count;

    GArray *columns; // of signals; width 0 under an empty heading
    uint64_t *value;
    gs_word *expected, *dont_care;

    const struct gs_row *ahead; // read, and not yet played
    size_t idle_rows;           // of bare separators, that come before it
    size_t line, first_idle_line;
};

static const struct gs_row *read_row(struct port_table *table)
{
    GError *error = NULL;
    const struct gs_row *row = gs_table_next(table->file, &error);

    gs_abandon_on(error);
    return row;
}

static bool is_dont_care(const char *cell)
{
    return (cell[0] == 'x' || cell[0] == 'X') && !cell[1];
}

static bool is_blank(const struct gs_row *row)
{
    for (size_t i = 0; i < row->count; i++)
        if (*row->cells[i])
            return false;
    return true;
}

static bool looks_like_values(const struct gs_row *row)
{
    for (size_t i = 0; i < row->count; i++) {
        const char *cell = row->cells[i];
        if (*cell && !is_dont_care(cell) && !g_ascii_isdigit(cell[strchr("+-", *cell) ? 1 : 0]))
            return false;
    }
    return !is_blank(row);
}

static bool overlap(const struct gs_signal *one, const struct gs_signal *other)
{
    return one->direction == other->direction && one->bit < other->bit + other->width &&
           other->bit < one->bit + one->width;
}

static struct gs_signal find_column(const struct port_table *table, const char *heading)
{
    struct gs_signal signal = gs_signal_find(table->sim, heading);
    bool is_allowed = !table->payload;

    for (size_t i = 0; !is_allowed && i < table->payload_count; i++)
        is_allowed = overlap(&signal, &table->payload[i]);
    if (!is_allowed)
        signal.width = 0;
    return signal;
}

static const char *column_choices(const struct port_table *table)
{
    size_t input_count;
    size_t output_count;

    if (table->payload)
        return gs_signal_names(table->sim, table->payload, table->payload_count);

    const struct gs_signal *inputs = gs_signal_list(table->sim, GS_INPUT, &input_count);
    const struct gs_signal *outputs = gs_signal_list(table->sim, GS_OUTPUT, &output_count);
    return g_strdup_printf("inputs %s; outputs %s",
                           gs_signal_names(table->sim, inputs, input_count),
                           gs_signal_names(table->sim, outputs, output_count));
}

static void add_column(struct port_table *table, struct gs_signal signal, size_t line)
{
    const struct gs_model *model = gs_sim_model(table->sim);

    for (guint i = 0; i < table->columns->len; i++) {
        const struct gs_signal *earlier = &g_array_index(table->columns, struct gs_signal, i);
        if (overlap(&signal, earlier))
            gs_abandon("%s:%zu: the columns %s and %s give the same bits twice", table->path, line,
                       earlier->name, signal.name);
    }
    for (size_t i = 0; signal.width && i < model->clock_count; i++)
        if (strcmp(signal.name, model->clocks[i].name) == 0)
            gs_abandon(
                "%s:%zu: %s is a clock, and each row is a whole cycle of it; remove the column",
                table->path, line, signal.name);
    g_array_append_val(table->columns, signal);
}

// What a row would be as the header.
struct candidate {
    size_t line, cells, known;
    char *unknown; // its first word that names no signal, or NULL
};

static struct candidate weigh_as_header(const struct port_table *table, const struct gs_row *row)
{
    struct candidate it = {.line = row->line};

    for (size_t i = 0; i < row->count; i++) {
        it.cells += *row->cells[i] != '\0';
        if (find_column(table, row->cells[i]).width)
            it.known++;
        else if (*row->cells[i] && !it.unknown)
            it.unknown = g_strdup(row->cells[i]);
    }
    return it;
}

// Rows above the header are titles. If there is no header, the one that came closest is blamed.
static void read_header(struct port_table *table)
{
    struct candidate closest = {0};
    const struct gs_row *row = NULL;

    for (int i = 0; i < MOST_TITLE_ROWS && (row = read_row(table)); i++) {
        struct candidate it = weigh_as_header(table, row);

        if (it.known && !it.unknown) {
            for (size_t j = 0; j < row->count; j++)
                add_column(table, find_column(table, row->cells[j]), row->line);
            g_free(closest.unknown);
            return;
        }
        if (it.unknown && it.known >= closest.known && !looks_like_values(row)) {
            g_free(closest.unknown);
            closest = it;
            continue;
        }
        g_free(it.unknown);

        // Beats need no header. But a row as wide as they are is one, or a bad beat, and no title.
        if (table->payload && looks_like_values(row)) {
            if (closest.known || closest.cells == it.cells)
                break;
            g_array_append_vals(table->columns, table->payload, (guint)table->payload_count);
            table->ahead = row;
            g_free(closest.unknown);
            return;
        }
    }
    if (closest.unknown)
        gs_abandon("%s:%zu: unknown column '%s'; the choices are %s%s", table->path, closest.line,
                   closest.unknown, column_choices(table),
                   closest.known ? "" : ". A title may start with #");
    gs_abandon("%s: no %s; the columns can be %s", table->path,
               table->payload ? "rows of values" : "header that names the ports",
               column_choices(table));
}

struct port_table *port_table_open_beats(struct gs_sim *sim, const char *path,
                                         const struct gs_signal *payload, size_t count)
{
    const struct gs_model *model = gs_sim_model(sim);
    struct port_table *table = g_new(struct port_table, 1);
    GError *error = NULL;

    *table = (struct port_table){
        .sim = sim,
        .path = path,
        .file = gs_table_open(path, &error),
        .payload = payload,
        .payload_count = count,
        .columns = g_array_new(FALSE, FALSE, sizeof(struct gs_signal)),
        .value = gs_sim_allocate(sim, MAX(model->in_size, model->out_size)),
        .expected = gs_sim_allocate(sim, model->out_size),
        .dont_care = gs_sim_allocate(sim, model->out_size),
    };
    gs_abandon_on(error);
    read_header(table);
    return table;
}

struct port_table *port_table_open_vectors(struct gs_sim *sim, const char *path)
{
    return port_table_open_beats(sim, path, NULL, 0);
}

void port_table_close(struct port_table *table)
{
    if (table) {
        gs_table_close(table->file);
        g_array_unref(table->columns);
    }
    g_free(table);
}

static void read_cell(struct port_table *table, const struct gs_signal *column, const char *cell,
                      void *in)
{
    bool is_input = column->direction == GS_INPUT;

    if (!is_input && is_dont_care(cell))
        return;
    // Where points mark thousands, spreadsheets separate cells by semicolons.
    if (gs_table_separator(table->file) == ';' && g_str_has_suffix(cell, ".000"))
        gs_abandon("%s:%zu: in '%s', under %s, the point could mark thousands or decimals; write "
                   "it without",
                   table->path, table->line, cell, column->name);
    switch (gs_integer_parse(cell, column->width, column->is_signed, table->value)) {
    case GS_INTEGER_OK:
        break;
    case GS_INTEGER_TOO_WIDE:
        gs_abandon("%s:%zu: %s is too wide for %s, which has %u %sbit%s", table->path, table->line,
                   cell, column->name, column->width, column->is_signed ? "signed " : "",
                   column->width == 1 ? "" : "s");
    default:
        gs_abandon("%s:%zu: '%s', under %s, is not a whole number in decimal, 0x or 0b with all "
                   "its digits",
                   table->path, table->line, cell, column->name);
    }

    struct gs_signal target = gs_signal_within(*column, is_input ? in : table->expected);
    gs_signal_write(&target, table->value);
    if (!is_input) {
        target = gs_signal_within(*column, table->dont_care);
        gs_signal_fill(&target, false);
    }
}

static void play(struct port_table *table, const struct gs_row *row, void *in)
{
    const struct gs_signal *columns = (const struct gs_signal *)(void *)table->columns->data;

    table->line = row->line;
    for (size_t i = 0; i < MAX(row->count, table->columns->len); i++) {
        bool is_named = i < table->columns->len && columns[i].width;

        if (i >= row->count ? is_named : !is_named && *row->cells[i])
            gs_abandon("%s:%zu: this row has %zu cell%s, and each must give %s", table->path,
                       row->line, row->count, row->count == 1 ? "" : "s",
                       table->columns->len == 1 ? "one value" : "one for each named column");
        if (is_named && *row->cells[i])
            read_cell(table, &columns[i], row->cells[i], in);
    }
}

// A row of bare separators is a cycle in which every input holds, unless only such rows follow.
// Among beats it is nothing.
bool port_table_next(struct port_table *table, void *in)
{
    memset(table->dont_care, 0xff, gs_sim_model(table->sim)->out_size);
    while (!table->ahead) {
        const struct gs_row *row = read_row(table);

        if (!row)
            return false;
        if (!is_blank(row)) {
            table->ahead = row;
        } else if (!table->payload) {
            table->idle_rows++;
            table->line = row->line;
            table->first_idle_line = table->first_idle_line ? table->first_idle_line : row->line;
        }
    }
    if (table->idle_rows)
        table->idle_rows--;
    else
        play(table, g_steal_pointer(&table->ahead), in);
    return true;
}

const void *port_table_expected(const struct port_table *table)
{
    return table->expected;
}

const void *port_table_dont_care(const struct port_table *table)
{
    return table->dont_care;
}

bool port_table_has_column(const struct port_table *table, const char *port)
{
    for (guint i = 0; i < table->columns->len; i++)
        if (g_strcmp0(g_array_index(table->columns, struct gs_signal, i).name, port) == 0)
            return true;
    return false;
}

void port_table_refuse_held(const struct port_table *table)
{
    const char *setting;

    for (size_t i = 0; (setting = gs_options_nth(gs_request(), "set", i)); i++) {
        g_autofree char *name = g_strndup(setting, (size_t)(strrchr(setting, '=') - setting));
        struct gs_signal held = gs_signal_find(table->sim, name);

        for (guint j = 0; j < table->columns->len; j++)
            if (overlap(&held, &g_array_index(table->columns, struct gs_signal, j)))
                gs_abandon("%s has a column for %s, which --set holds", table->path, name);
    }
}

char *port_table_explain(void *table)
{
    const struct port_table *it = table;

    if (it->first_idle_line)
        return g_strdup_printf("%s:%zu; line %zu has only separators, and counted as a cycle",
                               it->path, it->line, it->first_idle_line);
    return it->line ? g_strdup_printf("%s:%zu", it->path, it->line) : NULL;
}
