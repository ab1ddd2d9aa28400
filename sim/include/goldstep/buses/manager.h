// Reads and writes a design's registers or memory, over AXI4, AXI4-Lite, APB or Wishbone. Each
// bus's header has the call that opens one. Addresses count bytes, and words are little-endian.

#ifndef GOLDSTEP_BUSES_MANAGER_H
#define GOLDSTEP_BUSES_MANAGER_H

#include <goldstep/buses/memory.h>

struct gs_manager;

// These come after all that was posted, step until the design has answered, and fail on an error
// response. A word is aligned, and as wide as the data bus, but at most 64 bits.
void gs_manager_write(struct gs_manager *manager, uint64_t address, uint64_t word);
uint64_t gs_manager_read(struct gs_manager *manager, uint64_t address);
void gs_manager_expect(struct gs_manager *manager, uint64_t address, uint64_t word);

// The same for any alignment and length, split into as few legal bursts as will do.
void gs_manager_write_bytes(struct gs_manager *manager, uint64_t address, const void *bytes,
                            size_t size);
void gs_manager_read_bytes(struct gs_manager *manager, uint64_t address, void *bytes, size_t size);
void gs_manager_expect_bytes(struct gs_manager *manager, uint64_t address, const void *bytes,
                             size_t size);

// As AXI4 defines them. Other buses make the same beats one by one.
enum gs_burst { GS_INCR, GS_FIXED, GS_WRAP };

// Any read or write. Bytes are in the order in which they cross the bus.
struct gs_access {
    uint64_t address;
    size_t size;        // in bytes
    const void *write;  // the bytes to write, or NULL for a read
    const void *expect; // what a read must return, or NULL
    void *read;         // where a read's bytes go, or NULL; must last until they have come
    enum gs_burst burst;
    unsigned beat_size; // bytes a beat, a power of two; 0 for the whole data bus
    unsigned id;
    enum gs_response response; // the one that must come
};

// Queues the access, with copies of `write` and `expect`, and returns at once. Accesses overlap on
// the bus, but one waits for those before it that touch the same bytes, unless both are reads.
void gs_manager_post(struct gs_manager *manager, struct gs_access access);

// Steps until everything posted has been answered.
void gs_manager_wait(struct gs_manager *manager);

// Posts and waits, but returns the response, the worst if there are several, and does not check it.
enum gs_response gs_manager_try(struct gs_manager *manager, struct gs_access access);

struct gs_ram_test {
    uint64_t address;
    size_t size;
    uint64_t accesses;
    bool no_fixed, no_wrap, no_narrow; // for a design that has the signals, but not the feature
};

// Checks that a range behaves as RAM: fills it, makes random, overlapping reads and writes of every
// kind that the port has signals for, and reads it all back. Steps until that is done.
void gs_manager_test_ram(struct gs_manager *manager, struct gs_ram_test test);

#endif
