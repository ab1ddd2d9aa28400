// AXI4 and AXI4-Lite, which is AXI4 without the optional signals. A port may have just its read or
// just its write channels, and 8 to 1,024 bits of data. For prefixes, lanes and clocks see group.h.

#ifndef GOLDSTEP_BUSES_AXI_H
#define GOLDSTEP_BUSES_AXI_H

#include <goldstep/buses/manager.h>

// Drives the design's subordinate port. The sim owns the manager.
struct gs_manager *gs_axi_manager_open(struct gs_sim *sim, const char *prefix);

// Members left at 0 take their defaults.
struct gs_axi_timing {
    // Cycles from a read's address to its first beat, and from a write's last beat to its response.
    // The default, and the least, is 1.
    unsigned latency;
    // Bursts accepted and not yet answered in full, for reads and writes each. The default is 16.
    unsigned outstanding;
};

// Answers the design's manager port from the memory, at one beat a cycle when nothing stalls.
void gs_axi_subordinate_open(struct gs_sim *sim, const char *prefix, struct gs_memory *memory,
                             struct gs_axi_timing timing);

#endif
