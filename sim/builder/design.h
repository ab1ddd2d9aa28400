// A top module at one set of parameters: its ports, as Verilator elaborates them.

#ifndef BUILDER_DESIGN_H
#define BUILDER_DESIGN_H

#include "builder/json.h"
#include "builder/sources.h"
#include "builder/toolchain.h"

#include <goldstep/model.h>

struct range {
    int left, right;
};

// A struct field or a packed element, at any depth.
struct part {
    char *path; // after the port's name: ".kind", "[2]"
    unsigned lowest_bit;
    struct range range;
    bool is_signed;
};

struct port {
    char *name;
    char *member; // its name in C
    char *place;  // FILE:LINE
    enum gs_direction direction;
    bool is_inout;
    GArray *dimensions; // of ranges, for an unpacked array
    struct range range; // of one element
    bool is_signed;
    GArray *parts;
};

struct clock {
    unsigned port;
    uint64_t period_ps;
};

struct reset {
    unsigned port;
    bool is_active_low;
};

typedef struct design {
    char *name; // the prefix of its C names
    char *top;
    GPtrArray *overrides; // of parameters, each NAME=VERILOG_LITERAL
    json_t *parameters;   // every whole-number one, by name
    GArray *ports, *clocks, *resets;

    char *sharing;      // see sharing.h
    GPtrArray *command; // Verilator's, as far as reading the sources
    GPtrArray *inputs;  // the files that it read, and those that could take their place
} design;

// `name` and `top` may be NULL, for the only top module. `parameters` are NAME=VALUE, as -G takes
// them. Returns NULL with *error set. The design has no clocks or resets yet.
design *design_read(const toolchain *tools, const sources *all, const char *name, const char *top,
                    const GPtrArray *parameters, GError **error);

void design_free(design *it);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(design, design_free)

// Takes the clocks (NAME[=PERIOD]) and resets ([!]NAME) listed, passing over those that it has no
// port for; for an empty list it goes by the usual names, and for "none" takes none.
bool design_choose_clocks(design *it, const GPtrArray *clocks, const GPtrArray *resets,
                          GError **error);

// Its index, or -1.
int design_find_port(const design *it, const char *name);

static inline struct port *design_port(const design *it, unsigned index)
{
    return &g_array_index(it->ports, struct port, index);
}

// Among the design's clocks, or -1.
int design_clock_index(const design *it, unsigned port);
bool design_is_reset(const design *it, unsigned port);

static inline unsigned range_size(struct range range)
{
    return (unsigned)ABS(range.left - range.right) + 1;
}

// What follows an array port's name for each element, in C's order: as Verilog indexes it, or from
// 0 as C does. A plain port has the one suffix "".
GPtrArray *port_elements(const struct port *port, bool as_in_c);

// ports.c: fills in `ports` from the syntax tree's summary.
bool design_add_ports(design *it, const json_t *summary, GError **error);
void port_clear(void *port);

// A legal C identifier that is close to the name. The caller must g_free() it.
char *c_identifier(const char *name);

#endif
