// Puts Verilog that Yosys wrote in place of a design's RTL. The design keeps the ports, parameters
// and clocks that were read from the RTL, so its header and its checks stay as they are.

#ifndef SYNTH_STAND_IN_H
#define SYNTH_STAND_IN_H

#include "builder/build.h"
#include "synth/workspace.h"

// Returns a workspace that holds the model's design.il, or NULL with *error set. Prints Yosys's
// warnings.
workspace *stand_in_elaborate(const build *it, const design *model, GError **error);

// What the netlist's top module must be called.
const char *stand_in_name(const design *model);

// `netlist` is a file. `beside` is a further one, or NULL.
bool stand_in_install(const build *it, design *model, const char *netlist, const char *beside,
                      GError **error);

#endif
