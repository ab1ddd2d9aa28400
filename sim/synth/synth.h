// Area, timing and structural faults of a design, from Yosys and nextpnr.

#ifndef SYNTH_SYNTH_H
#define SYNTH_SYNTH_H

#include "builder/build.h"

struct synth_request {
    bool wants_xilinx, wants_ice40;
    int64_t seed; // the placer's
    double mhz;   // that every clock must reach, or 0
};

// Reads the build's one model. A clock that it lists with a period must reach that period. Returns
// the report that docs/synthesis.md describes, or NULL with *error set.
json_t *synthesize(build *it, const struct synth_request *request, GError **error);

#endif
