// What every bus model does with ports: finds them, moves bytes through them, and blames them.

#ifndef HARNESS_BUSES_BINDING_H
#define HARNESS_BUSES_BINDING_H

#include "harness/beats.h"

#include <goldstep/group.h>
#include <inttypes.h>

enum { WIDEST_WORD = 128 }; // bytes

// Binding takes an OPTIONAL or REQUIRED output off the list of those never compared. A SIDEBAND,
// which is optional, stays on it, and so does DATA, which is required, until the bus uses it.
enum need { OPTIONAL, REQUIRED, SIDEBAND, DATA };

struct binding {
    struct gs_sim *sim;
    const struct gs_group *group;
    const char *name;
    unsigned clock;
    const char *optional_roles; // those found, for the note
};

struct binding binding_open(struct gs_sim *sim, const char *spec, const char *key_role,
                            enum gs_direction key_direction);

// Abandons the run if the signal is wider than `widest`, or is an input that --set holds.
struct gs_signal binding_find(struct binding *binding, const char *role,
                              enum gs_direction direction, enum need need, unsigned widest);

// Tells the run's report what was bound. `what` is as in "APB manager".
void binding_note(const struct binding *binding, const char *what, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

static inline enum gs_direction opposite(enum gs_direction direction)
{
    return direction == GS_INPUT ? GS_OUTPUT : GS_INPUT;
}

// For a signal of whole bytes.
static inline uint8_t *bytes_of(const struct gs_signal *signal)
{
    return (uint8_t *)signal->words + signal->bit / 8;
}

// The bytes in a data signal. Abandons the run unless they are whole, and `mask`, if there is one,
// has a bit for each.
unsigned byte_lanes(const struct gs_signal *data, const struct gs_signal *mask);

// Whether an output of up to 64 bits has that value, on the bits that --ignore leaves.
bool output_holds(struct gs_sim *sim, const struct gs_signal *output, uint64_t value);

_Noreturn void fail_mismatch(struct gs_sim *sim, const struct gs_signal *signal, uint64_t expected,
                             uint64_t actual, const char *format, ...) G_GNUC_PRINTF(5, 6);

// The signals of a bus that carries addresses. A data signal is absent if its direction is.
struct word_port {
    struct gs_signal write_data, read_data, strobes;
    unsigned width; // in bytes
};

// Sets the width. Abandons the run unless the signals agree on a power of two.
void word_port_measure(struct word_port *port);

// A bit for each byte lane.
typedef __uint128_t lane_set;

// `count` is at least 1.
static inline lane_set lanes_from(unsigned first, unsigned count)
{
    return ~(lane_set)0 >> (WIDEST_WORD - count) << first;
}

struct stretch {
    unsigned first, count;
};

static inline unsigned lowest_lane(lane_set lanes)
{
    uint64_t low = (uint64_t)lanes, high = (uint64_t)(lanes >> 64);

    return low ? __builtin_ctzll(low) : high ? 64 + __builtin_ctzll(high) : WIDEST_WORD;
}

// Takes the lowest neighbouring lanes out of a set that is not empty.
static inline struct stretch take_stretch(lane_set *lanes)
{
    unsigned first = lowest_lane(*lanes);
    unsigned count = lowest_lane(~(*lanes >> first));

    *lanes ^= lanes_from(first, count);
    return (struct stretch){first, count};
}

// All the lanes, if the port has no strobes.
lane_set strobes_get(const struct word_port *port);
void strobes_set(const struct word_port *port, lane_set lanes);

// An address signal, which may lack the low bits, as one declared [31:2] does.
struct address {
    struct gs_signal signal;
    unsigned shift;
};

struct address address_of(struct gs_signal signal);

static inline uint64_t address_get(const struct address *address)
{
    return gs_signal_get(&address->signal) << address->shift;
}

static inline void address_set(const struct address *address, uint64_t value)
{
    gs_signal_set(&address->signal, value >> address->shift);
}

// `size` is a power of two.
static inline uint64_t align_down(uint64_t address, uint64_t size)
{
    return address & -size;
}

static inline bool is_power_of_two(uint64_t value)
{
    return value && !(value & (value - 1));
}

#endif
