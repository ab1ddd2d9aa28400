// Places and routes an iCE40 netlist on the HX8K, and reads its timing back in the source's terms.

#ifndef SYNTH_TIMING_H
#define SYNTH_TIMING_H

#include "synth/netlist.h"

#include <stdint.h>

// Returns the members that docs/synthesis.md lists for `ice40`, from `part` on; or NULL with *error
// set. A design that does not fit is no error.
json_t *timing_of(const netlist *mapped, const char *nextpnr, int64_t seed, GError **error);

#endif
