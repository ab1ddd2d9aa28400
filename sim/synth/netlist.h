// A flat netlist, from the JSON that Yosys writes. A net is one bit, known by Yosys's number for
// it.

#ifndef SYNTH_NETLIST_H
#define SYNTH_NETLIST_H

#include "builder/json.h"
#include "synth/workspace.h"

// Yosys leaves this number unused. Here it stands for any constant.
enum { NO_NET = 0 };

struct cell {
    const char *name, *type;
    json_t *json;
    GArray *inputs, *outputs; // of nets, without the constants
};

struct net {
    GSList *drivers, *readers; // of cells
    bool is_input, is_output;

    // The wire of the source that names it best, if any does.
    const char *wire_name;
    const json_t *wire;
    unsigned position;
};

typedef struct netlist {
    const workspace *space;
    json_t *module;
    struct cell *cells;
    struct net *nets;
    unsigned cell_count, net_count;
} netlist;

// Reads the module `top` from a file in the workspace. Returns NULL with *error set.
netlist *netlist_read(const workspace *space, const char *file, GError **error);

// For a design that is not flat: the modules of a file by name, or NULL with *error set; and the
// netlist of one, in which an instance is a cell like any other.
json_t *netlist_load_modules(const char *path, GError **error);
netlist *netlist_new(const workspace *space, json_t *module);

void netlist_free(netlist *it);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(netlist, netlist_free)

// The name of its wire, without the bit.
static inline const char *net_signal(const netlist *it, unsigned net)
{
    return it->nets[net].wire ? it->nets[net].wire_name : "(unnamed)";
}

// As the source has it, such as u_fifo.count_q[3], or NULL if it has no name there.
// The caller must g_free() the strings that these return.
char *net_name(const netlist *it, unsigned net);

// FILE:LINE, or NULL: where the net is declared, and where the cell comes from.
char *net_place(const netlist *it, unsigned net);
char *cell_place(const netlist *it, const struct cell *cell);

// The first, or NULL.
const struct cell *net_driver(const netlist *it, unsigned net);

// A pin's bits, each a net's number or a constant's text; NULL if the cell has no such pin.
json_t *cell_pin(const struct cell *cell, const char *pin);

static inline unsigned net_of(const json_t *bit)
{
    return (unsigned)json_integer_value(bit);
}

static inline unsigned net_at(const GArray *nets, unsigned index)
{
    return g_array_index(nets, unsigned, index);
}

static inline bool cell_is(const struct cell *cell, const char *type)
{
    return strcmp(cell->type, type) == 0;
}

#endif
