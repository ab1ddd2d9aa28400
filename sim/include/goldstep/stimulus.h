// Random values for a set of inputs, biased to corner values. A one-bit input changes its odds in
// phases of very different lengths, so that a `push` outruns a `pop` for long enough to fill a
// queue.

#ifndef GOLDSTEP_STIMULUS_H
#define GOLDSTEP_STIMULUS_H

#include <goldstep/signal.h>

struct gs_stimulus;

// For these inputs, or with NULL for all of them, less clocks, resets and what --set holds.
// The sim owns it.
struct gs_stimulus *gs_stimulus_open(struct gs_sim *sim, const struct gs_signal *inputs,
                                     size_t count);

// Writes the next values into a TOP_in, such as dut->in, and leaves its other members alone.
void gs_stimulus_next(struct gs_stimulus *stimulus, void *in);

#endif
