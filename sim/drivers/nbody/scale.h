// Fits a system into the array's formats, by powers of two alone.

#ifndef NBODY_SCALE_H
#define NBODY_SCALE_H

#include "golden/nbody.h"

// The force on body i is then 2^exponents[i] times the array's. The caller must g_free() the
// result's bodies.
struct nbody_scaled nbody_scale(const struct nbody_system *system, int *exponents);

#endif
