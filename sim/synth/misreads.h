// Verilog that Yosys reads without complaint, but as a different circuit.

#ifndef SYNTH_MISREADS_H
#define SYNTH_MISREADS_H

#include "synth/workspace.h"

// Fails, naming the place, if what elaboration wrote, or its warnings, show such a misreading.
bool refuse_misreads(const workspace *space, const GPtrArray *files, const GPtrArray *warnings,
                     GError **error);

#endif
