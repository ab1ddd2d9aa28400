// From Verilog to the RTLIL that every later step of synthesis starts from.

#ifndef SYNTH_ELABORATE_H
#define SYNTH_ELABORATE_H

#include "builder/design.h"
#include "synth/workspace.h"

// Verilator finds the top and the modules, so it must be given these to see what Yosys will.
void elaborate_add_macros(GPtrArray *defines);

// Writes design.il, whose top module is named `top`, into the workspace, and adds Yosys's warnings
// to the list. `all` and `top` are what Verilator has read.
bool elaborate(workspace *space, const sources *all, const design *top, GPtrArray *warnings,
               GError **error);

#endif
