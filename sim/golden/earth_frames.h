// The frames and sync slots of one node. The unit chooses where a frame goes, and is checked.

#ifndef GOLDEN_EARTH_FRAMES_H
#define GOLDEN_EARTH_FRAMES_H

#include "golden/earth_codes.h"

#include <stdbool.h>

enum { EARTH_MOST_GRANULES = 16384, EARTH_SIZES = 16 };

struct earth_shape {
    unsigned node, nodes;
    uint32_t ram, ram_bytes;
    unsigned granules, token_words, most_firings;
};

// `number` is an amount, a count or a size; `other` a reset or a fiber's code.
struct earth_command {
    enum earth_step step;
    uint32_t sptr;
    int32_t number;
    uint32_t other;
};

// A step, as the unit shows it.
struct earth_outcome {
    enum earth_step step;
    uint32_t sptr, count, code;
    bool fires;
};

struct earth_report {
    enum earth_fault fault;
    unsigned frame;
    uint32_t value;
};

struct earth_slot {
    uint32_t count, reset, code, pending;
    uint64_t turn; // when it joined the ready queue, if that is known, or 0
};

// A frame is the record of its first granule, and slot s that of granule s.
struct earth_granule {
    bool is_frame, is_live;
    unsigned size, generation, active;
    bool generations_used[EARTH_GENERATIONS];
    struct earth_slot slot;
};

struct earth_frames {
    struct earth_shape shape;
    unsigned used, ready; // granules that were ever in a frame; firings not yet handed out
    uint64_t turns;
    struct earth_report fault; // that the latest step must raise
    struct earth_granule granules[EARTH_MOST_GRANULES];
};

void earth_frames_reset(struct earth_frames *frames, const struct earth_shape *shape);

// Whether the command would have that outcome.
bool earth_frames_agree(const struct earth_frames *frames, const struct earth_command *command,
                        const struct earth_outcome *outcome);

// For any command but a launch.
void earth_frames_apply(struct earth_frames *frames, const struct earth_command *command);

// Whether at most half of the granules are in live frames.
bool earth_frames_are_roomy(const struct earth_frames *frames);

// These return NULL, or what is wrong.
const char *earth_frames_launch(struct earth_frames *frames, unsigned size,
                                const struct earth_outcome *outcome);
const char *earth_frames_hand_out(struct earth_frames *frames, uint32_t code, uint32_t self);

// The offset of a frame in the RAM.
static inline uint32_t earth_frame_offset(const struct earth_shape *shape, unsigned frame)
{
    return shape->ram_bytes - (shape->granules - frame) * EARTH_GRANULE_BYTES;
}

#endif
