#include "synth/stand_in.h"

#include "builder/cache.h"
#include "synth/array_ports.h"
#include "synth/elaborate.h"

#include <stdio.h>

#define SWAP(type, a, b) \
    do {                 \
        type held = (a); \
        (a) = (b);       \
        (b) = held;      \
    } while (0)

static size_t bits_of(const design *it, const char *name)
{
    int index = design_find_port(it, name);
    const struct port *port = index < 0 ? NULL : design_port(it, (unsigned)index);
    g_autoptr(GPtrArray) elements = port ? port_elements(port, true) : NULL;

    return port ? elements->len * range_size(port->range) : 0;
}

// Verilator would connect ports of different widths with no more than a warning.
static bool compare_ports(const design *rtl, const design *synthesized, const design *listed,
                          GError **error)
{
    for (unsigned i = 0; i < listed->ports->len; i++) {
        const struct port *port = design_port(listed, i);

        if (bits_of(rtl, port->name) != bits_of(synthesized, port->name))
            return gs_error(error,
                            "%s: the port '%s' has %zu bits in simulation, but %zu in synthesis",
                            port->place, port->name, bits_of(rtl, port->name),
                            bits_of(synthesized, port->name));
    }
    return true;
}

workspace *stand_in_elaborate(const build *it, const design *model, GError **error)
{
    g_autoptr(workspace) space = workspace_open(error);
    g_autoptr(GPtrArray) defines = words_new();
    g_autoptr(GPtrArray) warnings = words_new();
    sources all = *it->sources;

    if (!space)
        return NULL;
    words_add_all(defines, all.defines);
    elaborate_add_macros(defines);
    all.defines = defines;

    g_autoptr(design) as_synthesized =
        design_read(it->tools, &all, model->name, model->top, model->overrides, error);
    if (!as_synthesized || !compare_ports(model, as_synthesized, model, error) ||
        !compare_ports(model, as_synthesized, as_synthesized, error) ||
        !elaborate(space, &all, as_synthesized, warnings, error))
        return NULL;
    for (guint i = 0; i < warnings->len; i++)
        fprintf(stderr, "warning: %s\n", (char *)warnings->pdata[i]);
    return g_steal_pointer(&space);
}

const char *stand_in_name(const design *model)
{
    return array_ports_exist(model) ? "goldstep_netlist" : model->top;
}

static bool add_shim(sources *all, const design *model, GError **error)
{
    g_autofree char *text = array_ports_shim(model, stand_in_name(model), error);
    g_autofree char *path = text ? cache_text("shim.sv", text, error) : NULL;

    words_add(all->verilog, path, NULL);
    return path;
}

bool stand_in_install(const build *it, design *model, const char *netlist, const char *beside,
                      GError **error)
{
    g_autoptr(sources) all = sources_new();
    g_autoptr(GPtrArray) no_parameters = words_new();

    words_add(all->verilog, netlist, beside, NULL);
    words_add(all->vflags, "-Wno-lint", "-Wno-UNOPTFLAT", "-Wno-MULTIDRIVEN", "-Wno-COMBDLY",
              "-Wno-INITIALDLY", "-Wno-SYMRSVDWORD", "--output-split-cfuncs", "500", NULL);
    if (array_ports_exist(model) && !add_shim(all, model, error))
        return false;

    g_autoptr(design) read =
        design_read(it->tools, all, model->name, model->top, no_parameters, error);
    if (!read || !compare_ports(model, read, model, error))
        return false;
    SWAP(GPtrArray *, model->command, read->command);
    SWAP(GPtrArray *, model->inputs, read->inputs);
    SWAP(GPtrArray *, model->overrides, read->overrides);
    SWAP(char *, model->sharing, read->sharing);
    return true;
}
