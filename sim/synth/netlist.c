#include "synth/netlist.h"

static const json_t *attribute(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "attributes"), name);
}

static const char *src_of(const json_t *object)
{
    return json_text(json_object_get(object, "attributes"), "src");
}

// Every net belongs to some wire, if only to one that Yosys made up.
static unsigned count_nets(json_t *wires)
{
    unsigned highest = NO_NET;
    const char *name;
    json_t *wire;
    json_t *bit;
    size_t i;

    json_object_foreach (wires, name, wire)
        json_array_foreach (json_object_get(wire, "bits"), i, bit)
            highest = MAX(highest, net_of(bit));
    return highest + 1;
}

// Of a net's many names, the lowest in rank is the register that holds it, or else a port, or else
// the one nearest the top.
static size_t rank(const netlist *it, const char *name, const json_t *wire)
{
    enum { LEVEL = 1 << 10 };
    const json_t *port = json_object_get(json_object_get(it->module, "ports"), name);
    size_t levels = json_says(port, "direction", "input") ? 1 : port ? 2 : 3;

    for (const char *dot = name; (dot = strchr(dot, '.')); dot++)
        levels++;
    return (attribute(wire, "goldstep_register") ? 0 : levels * LEVEL) + strlen(name);
}

// Yosys starts its own names, at any level, with a dollar, and puts one in a function's variables.
static bool is_made_up(const char *name)
{
    return *name == '$' || strstr(name, ".$") || strstr(name, "$func$");
}

static void name_nets(netlist *it)
{
    const char *name;
    json_t *wire;
    json_t *bit;
    size_t i;

    json_object_foreach (json_object_get(it->module, "netnames"), name, wire) {
        if (is_made_up(name))
            continue;
        json_array_foreach (json_object_get(wire, "bits"), i, bit) {
            struct net *net = &it->nets[net_of(bit)];

            if (net_of(bit) == NO_NET ||
                (net->wire && rank(it, net->wire_name, net->wire) <= rank(it, name, wire)))
                continue;
            net->wire_name = name;
            net->wire = wire;
            net->position = (unsigned)i;
        }
    }
}

static void mark_ports(netlist *it)
{
    const char *name;
    json_t *port;
    json_t *bit;
    size_t i;

    json_object_foreach (json_object_get(it->module, "ports"), name, port) {
        json_array_foreach (json_object_get(port, "bits"), i, bit) {
            it->nets[net_of(bit)].is_input |= !json_says(port, "direction", "output");
            it->nets[net_of(bit)].is_output |= !json_says(port, "direction", "input");
        }
    }
}

static void add_cell(netlist *it, const char *name, json_t *json)
{
    struct cell *cell = &it->cells[it->cell_count++];
    const char *pin;
    json_t *bits;
    json_t *bit;
    size_t i;

    *cell = (struct cell){name, json_text(json, "type"), json,
                          g_array_new(FALSE, FALSE, sizeof(unsigned)),
                          g_array_new(FALSE, FALSE, sizeof(unsigned))};
    json_object_foreach (json_object_get(json, "connections"), pin, bits) {
        bool is_output = json_says(json_object_get(json, "port_directions"), pin, "output");

        json_array_foreach (bits, i, bit) {
            unsigned net = net_of(bit);

            if (net == NO_NET)
                continue;
            g_array_append_val(is_output ? cell->outputs : cell->inputs, net);
            if (is_output)
                it->nets[net].drivers = g_slist_append(it->nets[net].drivers, cell);
            else
                it->nets[net].readers = g_slist_prepend(it->nets[net].readers, cell);
        }
    }
}

json_t *netlist_load_modules(const char *path, GError **error)
{
    json_error_t problem = {0};
    g_autoptr(json_t) root = json_load_file(path, 0, &problem);
    json_t *modules = json_object_get(root, "modules");

    if (json_object_get(modules, "top"))
        return json_incref(modules);
    (void)gs_error(error, "Yosys wrote a netlist that cannot be read: %s", problem.text);
    return NULL;
}

netlist *netlist_read(const workspace *space, const char *file, GError **error)
{
    g_autofree char *path = g_build_filename(space->folder, file, NULL);
    g_autoptr(json_t) modules = netlist_load_modules(path, error);

    return modules ? netlist_new(space, json_object_get(modules, "top")) : NULL;
}

netlist *netlist_new(const workspace *space, json_t *module)
{
    json_t *cells = json_object_get(module, "cells");
    netlist *it = g_new(netlist, 1);
    const char *name;
    json_t *cell;

    *it = (netlist){space, json_incref(module), g_new(struct cell, json_object_size(cells)),
                    .net_count = count_nets(json_object_get(module, "netnames"))};
    it->nets = g_new0(struct net, it->net_count);
    json_object_foreach (cells, name, cell)
        add_cell(it, name, cell);
    name_nets(it);
    mark_ports(it);
    return it;
}

void netlist_free(netlist *it)
{
    for (unsigned i = 0; i < it->cell_count; i++) {
        g_array_unref(it->cells[i].inputs);
        g_array_unref(it->cells[i].outputs);
    }
    for (unsigned i = 0; i < it->net_count; i++) {
        g_slist_free(it->nets[i].drivers);
        g_slist_free(it->nets[i].readers);
    }
    json_decref(it->module);
    g_free(it->cells);
    g_free(it->nets);
    g_free(it);
}

char *net_name(const netlist *it, unsigned net)
{
    const struct net *named = &it->nets[net];
    json_int_t width = (json_int_t)json_array_size(json_object_get(named->wire, "bits"));
    json_int_t index =
        json_whole(named->wire, "upto") ? width - 1 - named->position : named->position;

    if (width <= 1)
        return g_strdup(named->wire_name);
    return g_strdup_printf("%s[%lld]", named->wire_name, json_whole(named->wire, "offset") + index);
}

char *net_place(const netlist *it, unsigned net)
{
    return workspace_place(it->space, src_of(it->nets[net].wire));
}

char *cell_place(const netlist *it, const struct cell *cell)
{
    return workspace_place(it->space, src_of(cell->json));
}

const struct cell *net_driver(const netlist *it, unsigned net)
{
    return it->nets[net].drivers ? it->nets[net].drivers->data : NULL;
}

json_t *cell_pin(const struct cell *cell, const char *pin)
{
    return json_object_get(json_object_get(cell->json, "connections"), pin);
}
