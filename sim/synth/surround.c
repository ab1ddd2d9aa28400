#include "synth/surround.h"

// An edge of a clock net.
struct edge {
    unsigned net;
    bool is_falling;
};

struct surround {
    const netlist *mapped;
    json_t *cells, *ports;
    unsigned net_count; // with those that are added
    bool *is_clock;
    struct edge usual;       // for a port that no register of the design is tied to
    struct edge *taken_by;   // for each net, an edge that samples it, through any logic
    struct edge *changed_by; // and one that changes it
    bool *is_traced;         // for changed_by
};

static const struct clock_pin {
    const char *name;
    bool is_falling;
} clock_pins[] = {{"C", false}, {"RCLK", false}, {"RCLKN", true}, {"WCLK", false}, {"WCLKN", true}};

// The edge that times a pin; its net is NO_NET if the cell has no clock. The pins of a RAM start
// with R for its read side.
static struct edge edge_of(const struct cell *cell, const char *pin)
{
    for (size_t i = 0; i < G_N_ELEMENTS(clock_pins); i++) {
        const char *name = clock_pins[i].name;
        const json_t *bits = cell_pin(cell, name);

        if (bits && (*name == 'C' || (*name == 'R') == (*pin == 'R')))
            return (struct edge){net_of(json_array_get(bits, 0)),
                                 clock_pins[i].is_falling ||
                                     g_str_has_prefix(cell->type, "SB_DFFN")};
    }
    return (struct edge){NO_NET, false};
}

static bool is_logic(const struct cell *cell)
{
    return cell && (cell_is(cell, "SB_LUT4") || cell_is(cell, "SB_CARRY"));
}

// The driver of a pad. What it drives counts as an input, and what drives it as outputs.
static bool is_tristate(const struct cell *cell)
{
    return cell && cell_is(cell, "$_TBUF_");
}

static void mark_taken(struct surround *it, unsigned net, struct edge edge)
{
    const struct cell *driver = net_driver(it->mapped, net);

    if (it->taken_by[net].net != NO_NET)
        return;
    it->taken_by[net] = edge;
    for (guint i = 0; is_logic(driver) && i < driver->inputs->len; i++)
        mark_taken(it, net_at(driver->inputs, i), edge);
}

static void trace_clocks(struct surround *it, const struct cell *cell)
{
    const char *pin;
    json_t *bits;
    json_t *bit;
    size_t i;

    json_object_foreach (json_object_get(cell->json, "connections"), pin, bits) {
        struct edge edge = edge_of(cell, pin);

        if (edge.net == NO_NET ||
            json_says(json_object_get(cell->json, "port_directions"), pin, "output"))
            continue;
        it->is_clock[edge.net] = true;
        if (it->usual.net == NO_NET || edge.net < it->usual.net)
            it->usual = edge;
        json_array_foreach (bits, i, bit)
            mark_taken(it, net_of(bit), edge);
    }
}

static struct edge input_edge(const struct surround *it, unsigned net)
{
    return it->taken_by[net].net != NO_NET ? it->taken_by[net] : it->usual;
}

static struct edge changing_edge(struct surround *it, unsigned net)
{
    const struct cell *driver = net_driver(it->mapped, net);
    struct edge *edge = &it->changed_by[net];

    if (it->is_traced[net])
        return *edge;
    it->is_traced[net] = true;
    *edge = driver && !is_tristate(driver) ? edge_of(driver, "RDATA") : it->taken_by[net];
    for (guint i = 0; is_logic(driver) && edge->net == NO_NET && i < driver->inputs->len; i++)
        *edge = changing_edge(it, net_at(driver->inputs, i));
    return *edge;
}

// Takes the value.
static void set_numbered(json_t *object, char letter, unsigned number, json_t *value)
{
    g_autofree char *name = g_strdup_printf("%c%u", letter, number);

    json_object_set_new(object, name, value);
}

// Takes `d`. nextpnr would not time a register that had nothing on D, nor pack one without a Q.
static json_t *new_register(struct edge edge, json_t *d, unsigned q)
{
    return json_pack("{ss s{ss ss ss} s{s[i] s[o] s[i]}}", "type",
                     edge.is_falling ? "SB_DFFN" : "SB_DFF", "port_directions", "C", "input", "D",
                     "input", "Q", "output", "connections", "C", edge.net, "D", d, "Q", q);
}

static void add_pin(struct surround *it, unsigned net)
{
    set_numbered(it->ports, 'n', net, json_pack("{ss s[i]}", "direction", "input", "bits", net));
}

// An output that comes straight from a flip-flop or an input has no logic to time.
static void take_output(struct surround *it, unsigned net)
{
    const struct cell *driver = net_driver(it->mapped, net);

    if (!driver || is_tristate(driver) || g_str_has_prefix(driver->type, "SB_DFF"))
        return;

    struct edge edge = changing_edge(it, net);
    set_numbered(it->cells, 'o', net,
                 new_register(edge.net ? edge : it->usual, json_integer(net), it->net_count++));
}

static void replace_ports(struct surround *it)
{
    const netlist *mapped = it->mapped;
    g_autofree bool *is_read = g_new0(bool, mapped->net_count);

    for (unsigned i = 0; i < mapped->cell_count; i++) {
        const struct cell *cell = &mapped->cells[i];

        for (guint j = 0; j < cell->inputs->len; j++) {
            is_read[net_at(cell->inputs, j)] = true;
            if (is_tristate(cell))
                take_output(it, net_at(cell->inputs, j));
        }
        if (!is_tristate(cell))
            set_numbered(it->cells, 'c', i, json_incref(cell->json));
    }
    for (unsigned net = NO_NET + 1; net < mapped->net_count; net++) {
        const struct cell *driver = net_driver(mapped, net);
        bool is_from_outside = is_read[net] && (!driver || is_tristate(driver));

        if (is_from_outside && it->is_clock[net])
            add_pin(it, net);
        else if (is_from_outside)
            set_numbered(it->cells, 'i', net,
                         new_register(input_edge(it, net), json_string("1"), net));
        else if (mapped->nets[net].is_output)
            take_output(it, net);
    }
}

json_t *surround_with_registers(const netlist *mapped)
{
    unsigned count = mapped->net_count;
    struct surround it = {
        .mapped = mapped,
        .cells = json_object(),
        .ports = json_object(),
        .net_count = count,
        .is_clock = g_new0(bool, count),
        .taken_by = g_new0(struct edge, count),
        .changed_by = g_new0(struct edge, count),
        .is_traced = g_new0(bool, count),
    };
    json_t *names = json_object();

    for (unsigned i = 0; i < mapped->cell_count; i++)
        trace_clocks(&it, &mapped->cells[i]);
    if (it.usual.net == NO_NET) {
        it.usual.net = it.net_count++;
        add_pin(&it, it.usual.net);
    }
    replace_ports(&it);
    for (unsigned net = NO_NET + 1; net < it.net_count; net++)
        set_numbered(names, 'n', net, json_pack("{s[i]}", "bits", net));
    g_free(it.is_clock);
    g_free(it.taken_by);
    g_free(it.changed_by);
    g_free(it.is_traced);
    return json_pack("{s{s{s{si} so so so}}}", "modules", "top", "attributes", "top", 1, "ports",
                     it.ports, "cells", it.cells, "netnames", names);
}
