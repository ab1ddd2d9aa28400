// The force on one body from a set of them: k m m' offset / (|offset|^2 + softening^2)^(3/2),
// summed over the bodies that are not at its own place.

#ifndef GOLDEN_NBODY_H
#define GOLDEN_NBODY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NBODY_MAX_BODIES = 1 << 16, NBODY_COORDINATE_BITS = 62 };

// In the user's units.
struct nbody_system {
    size_t count;
    struct nbody_body {
        double mass, place[3];
    } * bodies;
    double gravity, softening;
};

// In the array's formats. A body's mass is `weight` as it is pulled, and `mass` as it pulls.
struct nbody_scaled {
    size_t count;
    struct nbody_point {
        int64_t place[3];
        float mass, weight;
    } * bodies;
    float gravity, softening;
};

struct nbody_force {
    float value[3]; // times 2^nbody_exponent(scale)
    int scale[3];
    bool overflow; // then the rest means nothing, except for is_coincident
    bool is_coincident;
};

static inline int nbody_exponent(int scale)
{
    return 8 * scale - 166;
}

// With the array's roundings: float32 for each pair, and block floating point for the sum.
struct nbody_force nbody_reference(const struct nbody_scaled *system, size_t body);

// How far `force` is from one found in at least double precision, relative to the sum of the pair
// forces' sizes. 0 if there is no force to find, and none is given.
double nbody_error(const struct nbody_system *system, size_t body, const double force[3]);

#endif
