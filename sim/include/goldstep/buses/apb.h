// APB3 and APB4. For prefixes and clocks see group.h.

#ifndef GOLDSTEP_BUSES_APB_H
#define GOLDSTEP_BUSES_APB_H

#include <goldstep/buses/manager.h>

// Drives the design's subordinate port. The sim owns the manager.
struct gs_manager *gs_apb_manager_open(struct gs_sim *sim, const char *prefix);

// Answers the design's manager port from the memory. Stalls are wait states.
void gs_apb_subordinate_open(struct gs_sim *sim, const char *prefix, struct gs_memory *memory);

#endif
