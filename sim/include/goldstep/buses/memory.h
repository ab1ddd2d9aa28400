// The bytes behind a subordinate: a sparse 64-bit space, which any number of ports may share.
//
// A byte that was never written holds junk, which changes with the seed. A design fails if it makes
// a read that finds nothing else.

#ifndef GOLDSTEP_BUSES_MEMORY_H
#define GOLDSTEP_BUSES_MEMORY_H

#include <goldstep/sim.h>

// As AXI encodes them. APB and Wishbone have one kind of error, which stands for either.
enum gs_response { GS_OKAY = 0, GS_SLVERR = 2, GS_DECERR = 3 };

struct gs_memory;

// The sim owns the memory. A reset leaves its contents alone.
struct gs_memory *gs_memory_open(struct gs_sim *sim);

// The driver's own way in, which takes no simulated time. Reading or expecting a byte that was
// never written fails the sim.
void gs_memory_write(struct gs_memory *memory, uint64_t address, const void *bytes, size_t size);
void gs_memory_read(struct gs_memory *memory, uint64_t address, void *bytes, size_t size);
void gs_memory_expect(struct gs_memory *memory, uint64_t address, const void *bytes, size_t size);

// Makes the caller's buffer that range of the memory, without a copy. It must last until the sim is
// closed. Where ranges overlap, the latest wins. A design that writes to a constant one fails.
void gs_memory_map(struct gs_memory *memory, uint64_t address, void *bytes, size_t size);
void gs_memory_map_constant(struct gs_memory *memory, uint64_t address, const void *bytes,
                            size_t size);

// Has every beat that touches the range answered with an error, and not carried out.
// GS_OKAY lifts that again.
void gs_memory_respond(struct gs_memory *memory, uint64_t address, uint64_t size,
                       enum gs_response response);

// For a design that prefetches: lets it read nothing but junk.
void gs_memory_allow_unwritten(struct gs_memory *memory);

// The bytes that designs have read and written so far, through all ports.
uint64_t gs_memory_bytes_read(const struct gs_memory *memory);
uint64_t gs_memory_bytes_written(const struct gs_memory *memory);

#endif
