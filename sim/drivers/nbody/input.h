// The bodies and the constants that the options ask for.

#ifndef NBODY_INPUT_H
#define NBODY_INPUT_H

#include "golden/nbody.h"

#include <goldstep/formats/matrix.h>
#include <goldstep/formats/options.h>

typedef struct nbody_input {
    struct nbody_system system; // has no bodies for the built-in input
    struct gs_matrix *table;    // that they came from
    size_t x_column;
} nbody_input;

// Fills a zeroed input, which must be cleared even if this fails.
bool nbody_input_read(struct nbody_input *input, const struct gs_options *options, GError **error);

void nbody_input_clear(struct nbody_input *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(nbody_input, nbody_input_clear)

#endif
