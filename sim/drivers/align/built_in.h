// The built-in input: many small searches, each with its own scoring.

#ifndef ALIGN_BUILT_IN_H
#define ALIGN_BUILT_IN_H

#include "input.h"

#include <goldstep/random.h>

// Replaces the input by a search for an array of this size. Unless it `must_fit`, it may overflow.
void align_randomize(struct align_input *input, struct gs_random *random, size_t cells,
                     unsigned width, size_t letters, bool must_fit);

#endif
