// When agents stall. Independent stalls never fill a deep queue, so by default a run goes through
// phases: none, random at several rates, and every output blocked until the inputs back up.

#ifndef HARNESS_PACE_H
#define HARNESS_PACE_H

#include <goldstep/random.h>

enum phase { PHASE_FREE, PHASE_RANDOM, PHASE_BLOCKED };

struct pace {
    double chance[2]; // of a stall, by the direction of the agent
    struct gs_random stalls, noise, phases;
    bool has_stalls;
    bool some_have_ready, some_lack_ready;

    enum phase phase;
    unsigned turn;
    int64_t phase_began, next_change;
    int64_t longest_gap; // between beats, with nothing stalled
};

// A negative chance asks for phases.
void pace_start(struct pace *pace, uint64_t seed, double chance);

// Call when the cycle reaches next_change.
void pace_advance(struct pace *pace, int64_t cycle, int64_t last_progress);

// No stalls from now on.
void pace_stop(struct pace *pace);

#endif
