// The built-in input. The caller must g_free() the bodies of what these return.

#ifndef NBODY_BUILT_IN_H
#define NBODY_BUILT_IN_H

#include "golden/nbody.h"

#include <goldstep/random.h>

// Bodies that reach the corners of the array's formats. They may coincide, and overflow.
struct nbody_scaled nbody_corners(struct gs_random *random, size_t count);

// A star, its planets and their moons, in SI units.
struct nbody_system nbody_solar_system(struct gs_random *random);

#endif
