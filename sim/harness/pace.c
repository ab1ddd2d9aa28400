#include "harness/pace.h"

#include <glib.h>
#include <goldstep/model.h>

enum { STREAM_STALLS = 1, STREAM_NOISE, STREAM_PHASES };

// A blocked phase ends here even if some input is still being accepted.
enum { LONGEST_BLOCK = 1 << 20, LONGEST_PATIENCE = 4096 };

// The first block comes early, while even a short test has beats left to fill a queue with.
static const enum phase turns[] = {PHASE_RANDOM, PHASE_FREE, PHASE_BLOCKED, PHASE_RANDOM,
                                   PHASE_RANDOM};

void pace_start(struct pace *pace, uint64_t seed, double chance)
{
    *pace = (struct pace){
        .chance = {MAX(chance, 0), MAX(chance, 0)},
        .stalls = gs_random_seeded(seed, STREAM_STALLS),
        .noise = gs_random_seeded(seed, STREAM_NOISE),
        .phases = gs_random_seeded(seed, STREAM_PHASES),
        .has_stalls = chance != 0,
        .phase = chance > 0 ? PHASE_RANDOM : PHASE_FREE,
        .next_change = chance < 0 ? 0 : INT64_MAX,
        .longest_gap = 16,
    };
}

void pace_stop(struct pace *pace)
{
    pace->chance[GS_INPUT] = pace->chance[GS_OUTPUT] = 0;
    pace->phase = PHASE_RANDOM;
    pace->next_change = INT64_MAX;
}

// The inputs have backed up once they have been still for longer than the design is just slow.
static int64_t patience(const struct pace *pace)
{
    return MIN(2 * pace->longest_gap, LONGEST_PATIENCE);
}

static double random_rate(struct pace *pace)
{
    static const double rates[] = {0.125, 0.5, 0.5, 0.875};

    return rates[gs_random_below(&pace->phases, G_N_ELEMENTS(rates))];
}

void pace_advance(struct pace *pace, int64_t cycle, int64_t last_progress)
{
    bool has_moved = last_progress >= pace->phase_began;
    bool is_filling = pace->phase == PHASE_BLOCKED && cycle - last_progress <= patience(pace) &&
                      cycle - pace->phase_began < LONGEST_BLOCK;

    if (is_filling) {
        pace->next_change = last_progress + patience(pace) + 1;
        return;
    }

    // Blocking a design that is already still would only keep the watchdog from seeing a hang.
    bool may_block = has_moved && pace->some_have_ready && !pace->some_lack_ready;
    int64_t longest = pace->turn < 2 ? 48 : 512;

    pace->phase = turns[pace->turn++ % G_N_ELEMENTS(turns)];
    if (pace->phase == PHASE_BLOCKED && !may_block)
        pace->phase = PHASE_RANDOM;
    pace->phase_began = cycle;
    pace->next_change = cycle + gs_random_between(&pace->phases, 16, longest);
    pace->chance[GS_INPUT] = pace->phase == PHASE_RANDOM ? random_rate(pace) : 0;
    pace->chance[GS_OUTPUT] =
        pace->phase == PHASE_RANDOM ? random_rate(pace) : pace->phase == PHASE_BLOCKED;
}
