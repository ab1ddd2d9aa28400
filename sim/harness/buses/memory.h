// The memory as a subordinate sees it. `blame` is the signal that a failure should point at.

#ifndef HARNESS_BUSES_MEMORY_H
#define HARNESS_BUSES_MEMORY_H

#include "harness/buses/binding.h"

#include <goldstep/buses/memory.h>

// Call once for each read of the design's, with all the bytes that it covers. Fails if it would
// find only junk. Returns where they lie, or NULL unless they lie together and none is refused.
const uint8_t *memory_begin_read(struct gs_memory *memory, const struct gs_signal *blame,
                                 uint64_t address, size_t size);

// Counts bytes that the caller took from where memory_begin_read() said.
void memory_count_read(struct gs_memory *memory, size_t size);

// One beat, between those lanes of `word` and the memory. `address` is that of lane 0.
enum gs_response memory_load(struct gs_memory *memory, uint64_t address, uint8_t *word,
                             lane_set lanes);
enum gs_response memory_store(struct gs_memory *memory, const struct gs_signal *blame,
                              uint64_t address, const uint8_t *word, lane_set lanes);

#endif
