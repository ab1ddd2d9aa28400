// The grid and the steps that --grid and --steps give.

#ifndef HEAT_INPUT_H
#define HEAT_INPUT_H

#include <goldstep/formats/matrix.h>
#include <goldstep/formats/options.h>
#include <math.h>

enum { HEAT_MAX_POINTS = 1 << 24, HEAT_MAX_STEPS = 10000000 };

// How far a result may lie from that of double precision, as a part of the grid's range.
#define HEAT_TOLERANCE 1e-4

typedef struct heat_input {
    struct gs_matrix *grid; // NULL for the built-in input
    int64_t steps;
    double lowest, range;
} heat_input;

// Fills a zeroed input, which must be cleared even if this fails.
bool heat_input_read(heat_input *input, const struct gs_options *options, GError **error);

void heat_input_clear(heat_input *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(heat_input, heat_input_clear)

// The worst error with points of `width` bits, as a part of the range. That spans at least half of
// the codes, each step rounds by half a code, and no step magnifies an earlier error.
static inline double heat_error_bound(int64_t steps, unsigned width)
{
    return ldexp((double)steps + 3, -(int)width);
}

#endif
