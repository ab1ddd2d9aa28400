// What the driver knows of the EARTH units, from their traces: their frames and slots, how busy
// they kept their cores, and their faults.

#ifndef SOC_UNITS_H
#define SOC_UNITS_H

#include "drivers/soc/mesh.h"

// As in rtl/soc/soc_pkg.sv.
struct __attribute__((may_alias)) unit_trace {
    uint8_t step : 4, fault : 4;
    uint8_t core_waits : 1, is_idle : 1, has_stolen : 1, fires : 1;
    uint16_t fault_frame;
    uint32_t place, count, code, fault_value;
};

// Once the mesh is loaded. Sets mesh->units, which the caller must units_close().
void units_open(struct mesh *mesh, unsigned frame_kib, unsigned token_words);
void units_close(struct units *units);

// For each node on each cycle. `step` is what its core did. Fails the run on a fault.
void units_follow(struct units *units, struct node *node, const struct soc_step *step,
                  const struct unit_trace *trace, uint64_t cycle);

// For when nothing moves. Lists the slots that still wait.
_Noreturn void units_fail_deadlock(struct units *units);

#endif
