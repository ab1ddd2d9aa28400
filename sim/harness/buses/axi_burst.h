// A burst that a design has asked for: whether it is legal, and where its beats fall.

#ifndef HARNESS_BUSES_AXI_BURST_H
#define HARNESS_BUSES_AXI_BURST_H

#include "harness/buses/axi_port.h"

struct axi_burst {
    uint64_t address;       // of the next beat
    uint64_t first, extent; // the bytes that it covers
    uint64_t due;           // the cycle from which it may be answered
    uint32_t id;
    unsigned beats, moved, beat_size, kind;
    enum gs_response response;
};

// Takes the burst that is on the channel. Fails unless it is legal.
struct axi_burst axi_burst_take(const struct axi_requests *requests, unsigned width);

// The lanes that the next beat may use, on a bus of that many bytes.
static inline lane_set axi_burst_lanes(const struct axi_burst *burst, unsigned width)
{
    return lanes_from(burst->address & (width - 1),
                      burst->beat_size - (burst->address & (burst->beat_size - 1)));
}

static inline void axi_burst_advance(struct axi_burst *burst)
{
    if (burst->kind != AXI_FIXED)
        burst->address = align_down(burst->address, burst->beat_size) + burst->beat_size;
    if (burst->address == burst->first + burst->extent)
        burst->address = burst->first;
}

#endif
