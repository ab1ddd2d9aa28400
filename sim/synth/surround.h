// Surrounds an iCE40 netlist with registers in place of its ports, so that it needs pins only for
// its clocks, and so that paths from inputs and to outputs are timed as they would be in a larger
// design.
//
// This comes after synthesis, and nextpnr removes nothing. So no logic can be lost, and the
// registers need no chain to feed or drain them that could itself be the critical path.

#ifndef SYNTH_SURROUND_H
#define SYNTH_SURROUND_H

#include "synth/netlist.h"

// Returns a netlist for nextpnr, in which net N is named nN, and cell N is named cN. The register
// that takes the output N is named oN. A design without a clock gets one, numbered past its nets.
json_t *surround_with_registers(const netlist *mapped);

#endif
