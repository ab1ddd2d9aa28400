// --netlist: a build's checks, on the gates that Yosys makes of its designs.

#ifndef SYNTH_GATES_H
#define SYNTH_GATES_H

#include "builder/build.h"

// Reads the designs, synthesizes each, and has the build simulate the gates.
bool gates_replace_rtl(build *it, GError **error);

#endif
