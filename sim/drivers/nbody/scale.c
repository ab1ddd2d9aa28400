#include "scale.h"

#include <glib.h>
#include <math.h>

// Each weight x mass stays below 2^126. Distances are 1 to 2^63, so a pair's force cannot overflow,
// and the heaviest body's, which every other must feel, is far from underflow.
enum { MASS_BITS = 126 };

// The power of two that brings the value's magnitude to just below 2^bits.
static int shift_to(double value, int bits)
{
    int exponent;

    frexp(value, &exponent);
    return bits - exponent;
}

struct nbody_scaled nbody_scale(const struct nbody_system *system, int *exponents)
{
    double extent = system->softening, heaviest = 0, runner_up = 0;

    for (size_t i = 0; i < system->count; i++) {
        const struct nbody_body *body = &system->bodies[i];

        for (size_t axis = 0; axis < 3; axis++)
            extent = fmax(extent, fabs(body->place[axis]));
        runner_up = fmax(runner_up, fmin(heaviest, body->mass));
        heaviest = fmax(heaviest, body->mass);
    }

    int length_shift = shift_to(extent, NBODY_COORDINATE_BITS - 1);
    int mass_shift = shift_to(heaviest, MASS_BITS);
    int gravity_shift = shift_to(system->gravity, 0);
    // The heaviest body feels only lighter ones, so its weight makes up the difference.
    int lead = CLAMP(shift_to(runner_up, MASS_BITS) - mass_shift, 0, MASS_BITS);
    struct nbody_scaled scaled = {
        .count = system->count,
        .bodies = g_new(struct nbody_point, system->count),
        .gravity = (float)ldexp(system->gravity, gravity_shift),
        .softening = (float)ldexp(system->softening, length_shift),
    };

    for (size_t i = 0; i < system->count; i++) {
        const struct nbody_body *body = &system->bodies[i];
        int weight_shift = shift_to(body->mass, body->mass == heaviest ? lead : 0);

        scaled.bodies[i].mass = (float)ldexp(body->mass, mass_shift);
        scaled.bodies[i].weight = (float)ldexp(body->mass, weight_shift);
        for (size_t axis = 0; axis < 3; axis++)
            scaled.bodies[i].place[axis] = llround(ldexp(body->place[axis], length_shift));
        exponents[i] = 2 * length_shift - mass_shift - weight_shift - gravity_shift;
    }
    return scaled;
}
