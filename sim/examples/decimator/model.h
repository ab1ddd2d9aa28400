// The filter as its designer thinks of it: in double precision, and with no word of hardware.

#ifndef MODEL_H
#define MODEL_H

#include <stdbool.h>

enum { MODEL_TAPS = 8, MODEL_FACTOR = 4 };

// Starts zeroed, but for the taps.
struct model {
    double taps[MODEL_TAPS];
    double samples[MODEL_TAPS]; // the newest first
    unsigned count;
};

// Returns true if this sample completes a result.
bool model_push(struct model *model, double sample, double *result);

#endif
