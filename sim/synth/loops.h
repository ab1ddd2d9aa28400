// Finds a cycle in a netlist, and names it.

#ifndef SYNTH_LOOPS_H
#define SYNTH_LOOPS_H

#include "synth/netlist.h"

// Searches back from each net marked in `is_start`. Returns a fault for the first loop, or NULL.
json_t *loop_find(const netlist *it, const bool *is_start,
                  bool (*passes_through)(const struct cell *));

#endif
