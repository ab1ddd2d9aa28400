// Expected results, matched in order against the outputs. Any left over fails the sim.

#ifndef GOLDSTEP_SCOREBOARD_H
#define GOLDSTEP_SCOREBOARD_H

#include <goldstep/signal.h>

struct gs_scoreboard;

// For these outputs, or with NULL for all of them. The sim owns it.
struct gs_scoreboard *gs_scoreboard_open(struct gs_sim *sim, const struct gs_signal *outputs,
                                         size_t count);

// Queues a copy of a TOP_out. Bits set in `dont_care`, a TOP_out or NULL, are not compared.
// Abandons the run if a value does not fit its port.
void gs_scoreboard_expect(struct gs_scoreboard *scoreboard, const void *out, const void *dont_care);

// Compares dut->out with the oldest result. Fails if they differ, or if none is queued.
void gs_scoreboard_match(struct gs_scoreboard *scoreboard);

// Copies the oldest result to one TOP_out, and the bits of it that will be compared to another.
void gs_scoreboard_peek(const struct gs_scoreboard *scoreboard, void *out, void *compared);

size_t gs_scoreboard_pending(const struct gs_scoreboard *scoreboard);

#endif
