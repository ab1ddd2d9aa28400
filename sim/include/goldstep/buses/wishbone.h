// Wishbone B4, classic or pipelined. For prefixes, lanes and clocks see group.h.

#ifndef GOLDSTEP_BUSES_WISHBONE_H
#define GOLDSTEP_BUSES_WISHBONE_H

#include <goldstep/buses/manager.h>

// What the ports cannot show. Combine them with |, or give 0.
enum {
    GS_WISHBONE_PIPELINED = 1,      // though it has no STALL; a port that has one always is
    GS_WISHBONE_WORD_ADDRESSES = 2, // ADR counts words; one declared as [31:2] says so itself
};

// Drives the design's subordinate port. RTY counts as an error. The sim owns the manager.
struct gs_manager *gs_wishbone_manager_open(struct gs_sim *sim, const char *prefix, unsigned flags);

// Answers the design's manager port from the memory, a cycle after each request at the soonest.
void gs_wishbone_subordinate_open(struct gs_sim *sim, const char *prefix, struct gs_memory *memory,
                                  unsigned flags);

#endif
