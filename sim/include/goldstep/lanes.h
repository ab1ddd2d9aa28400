// A flat port as lanes of equal width, lane 0 in the low bits. These take the address of a member
// of any type, so one driver serves a port that is a uint8_t at one size and an array at another:
//
//     gs_lane_set(&beat.a_i, mac_param_Width, row, value);
//
// A lane is 1 to 64 bits wide. With a constant width, each call is a load or a store.

#ifndef GOLDSTEP_LANES_H
#define GOLDSTEP_LANES_H

#include <goldstep/signal.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "lanes are addressed by byte");

static inline uint64_t gs_lane(const void *port, unsigned width, size_t lane)
{
    const uint8_t *bytes = (const uint8_t *)port + lane * width / 8;
    unsigned shift = lane * width % 8;
    uint64_t value = 0;

    if (width % 8 == 0) {
        memcpy(&value, bytes, width / 8);
        return value;
    }
    value = *bytes++ >> shift;
    for (unsigned done = 8 - shift; done < width; done += 8)
        value |= (uint64_t)*bytes++ << done;
    return value & gs_mask(width);
}

static inline int64_t gs_lane_signed(const void *port, unsigned width, size_t lane)
{
    return gs_sign_extend(gs_lane(port, width, lane), width);
}

// Keeps the low `width` bits of the value.
static inline void gs_lane_set(void *port, unsigned width, size_t lane, uint64_t value)
{
    uint8_t *bytes = (uint8_t *)port + lane * width / 8;
    unsigned shift = lane * width % 8;
    uint64_t mask = gs_mask(width);

    if (width % 8 == 0) {
        memcpy(bytes, &value, width / 8);
        return;
    }
    value &= mask;
    *bytes = (uint8_t)((*bytes & ~(mask << shift)) | value << shift);
    for (unsigned done = 8 - shift; done < width; done += 8) {
        bytes++;
        *bytes = (uint8_t)((*bytes & ~(mask >> done)) | value >> done);
    }
}

#endif
