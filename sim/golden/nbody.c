#include "nbody.h"

#include <float.h>
#include <math.h>
#include <string.h>

struct sum {
    int64_t units;
    int scale;
};

// A scale covers eight exponents. What is less than a unit is rounded down, but a sum that is
// outgrown by eight scales is dropped.
static void add(struct sum *sum, float term)
{
    int scale = fabsf(term) < FLT_MIN ? 0 : (ilogbf(term) + 127) / 8;

    if (scale > sum->scale) {
        sum->units = scale - sum->scale < 8 ? sum->units >> 8 * (scale - sum->scale) : 0;
        sum->scale = scale;
    }
    sum->units += (int64_t)floor(ldexp(term, -nbody_exponent(sum->scale)));
}

struct nbody_force nbody_reference(const struct nbody_scaled *system, size_t body)
{
    const struct nbody_point *self = &system->bodies[body];
    float softening = system->softening * system->softening;
    float weight = system->gravity * self->weight;
    struct nbody_force force = {.overflow = !(softening < 0x1p127F)};
    struct sum sums[3] = {0};

    for (size_t i = 0; i < system->count; i++) {
        const struct nbody_point *other = &system->bodies[i];
        float offset[3];

        if (memcmp(other->place, self->place, sizeof self->place) == 0) {
            force.is_coincident |= i != body;
            continue;
        }
        for (size_t axis = 0; axis < 3; axis++)
            offset[axis] = (float)(other->place[axis] - self->place[axis]);

        float square =
            (offset[0] * offset[0] + offset[1] * offset[1]) + (offset[2] * offset[2] + softening);
        float pull = weight * other->mass / square / sqrtf(square);

        for (size_t axis = 0; axis < 3; axis++) {
            float term = pull * offset[axis];

            force.overflow |= !isfinite(term);
            if (!force.overflow)
                add(&sums[axis], term);
        }
    }
    for (size_t axis = 0; axis < 3; axis++) {
        force.value[axis] = (float)sums[axis].units;
        force.scale[axis] = sums[axis].scale;
    }
    return force;
}

static long double squared(const long double vector[3])
{
    return vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2];
}

// In long double for its range, so that no underflow here can hide one in the result.
double nbody_error(const struct nbody_system *system, size_t body, const double force[3])
{
    const struct nbody_body *self = &system->bodies[body];
    long double softening = system->softening;
    long double weight = (long double)system->gravity * self->mass;
    long double error[3] = {force[0], force[1], force[2]};
    long double sizes = 0;

    for (size_t i = 0; i < system->count; i++) {
        const struct nbody_body *other = &system->bodies[i];
        long double offset[3];

        for (size_t axis = 0; axis < 3; axis++)
            offset[axis] = (long double)other->place[axis] - self->place[axis];
        if (squared(offset) == 0)
            continue;

        long double square = squared(offset) + softening * softening;
        long double pull = weight * other->mass / (square * sqrtl(square));

        for (size_t axis = 0; axis < 3; axis++)
            error[axis] -= pull * offset[axis];
        sizes += fabsl(pull) * sqrtl(squared(offset));
    }
    return squared(error) == 0 ? 0 : (double)(sqrtl(squared(error)) / sizes);
}
