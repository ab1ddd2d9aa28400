#include "built_in.h"

#include <glib.h>
#include <goldstep/signal.h>
#include <math.h>

enum { PLANETS = 9, MOONS = 3 }; // of each planet

// Short fractions make exact results and ties.
static float random_float(struct gs_random *random, int low, int high)
{
    float fraction = (float)(1 << 23 | gs_random_biased(random, 23)) * 0x1p-23F;

    return ldexpf(gs_random_chance(random, 0.2) ? -fraction : fraction,
                  (int)gs_random_between(random, low, high));
}

// Within a system, masses are alike, so that each term shows in the sum, or else of any size.
static float random_mass(struct gs_random *random, int centre, int spread)
{
    static const float corners[] = {0, 0, 0x1p-149F, 0x1.fffffep127F, INFINITY, NAN};

    if (spread && gs_random_chance(random, 0.01))
        return corners[gs_random_below(random, G_N_ELEMENTS(corners))];
    return random_float(random, centre - spread, centre + spread);
}

struct nbody_scaled nbody_corners(struct gs_random *random, size_t count)
{
    unsigned bits = gs_random_between(random, 2, 90);
    int centre = gs_random_between(random, -70, 64);
    int spread = gs_mask(gs_random_below(random, 7));
    struct nbody_scaled system = {
        .count = count,
        .bodies = g_new(struct nbody_point, count),
        .gravity = gs_random_chance(random, 0.8) ? random_float(random, -2, 2)
                                                 : random_mass(random, 0, 130),
        .softening = gs_random_chance(random, 0.4) ? 0 : random_float(random, (int)bits - 20, bits),
    };

    bits = MIN(bits, NBODY_COORDINATE_BITS);
    for (size_t i = 0; i < count; i++) {
        struct nbody_point *body = &system.bodies[i];
        bool is_twin = i && gs_random_chance(random, 0.2);

        for (size_t axis = 0; axis < 3; axis++)
            body->place[axis] = is_twin ? body[-1].place[axis]
                                        : gs_sign_extend(gs_random_biased(random, bits), bits);
        if (is_twin && gs_random_chance(random, 0.7))
            body->place[gs_random_below(random, 3)] ^= INT64_C(1)
                                                       << gs_random_below(random, bits - 1);
        body->mass = random_mass(random, centre, spread);
        body->weight = random_mass(random, centre, spread);
    }
    return system;
}

static double power_of_ten(struct gs_random *random, double low, double high)
{
    return pow(10, low + (high - low) * 0x1p-32 * (double)gs_random_bits(random, 32));
}

static struct nbody_body satellite(struct gs_random *random, const struct nbody_body *primary,
                                   double mass, double distance)
{
    double angle = (double)gs_random_bits(random, 16);
    double offset[3] = {cos(angle), sin(angle), 0.05 * sin(3 * angle)};
    struct nbody_body body = {.mass = mass};

    for (size_t axis = 0; axis < 3; axis++)
        body.place[axis] = primary->place[axis] + distance * offset[axis];
    return body;
}

struct nbody_system nbody_solar_system(struct gs_random *random)
{
    struct nbody_system system = {.count = 1 + PLANETS * (1 + MOONS), .gravity = 6.6743e-11};

    system.bodies = g_new(struct nbody_body, system.count);
    system.bodies[0] = (struct nbody_body){.mass = 2e30};
    for (size_t i = 1; i < system.count; i++) {
        size_t moon = (i - 1) % (1 + MOONS); // 0 for the planet
        double mass = moon ? power_of_ten(random, 15, 23) : power_of_ten(random, 23, 27);
        double distance = moon ? power_of_ten(random, 7, 9) : power_of_ten(random, 11, 13);

        system.bodies[i] = satellite(random, &system.bodies[moon ? i - moon : 0], mass, distance);
    }
    return system;
}
