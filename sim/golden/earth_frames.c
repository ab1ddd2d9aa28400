#include "golden/earth_frames.h"

#include <string.h>

void earth_frames_reset(struct earth_frames *frames, const struct earth_shape *shape)
{
    frames->shape = *shape;
    frames->used = frames->ready = 0;
    frames->fault = (struct earth_report){0};
    memset(frames->granules, 0, shape->granules * sizeof *frames->granules);
}

static bool is_current(const struct earth_frames *frames, struct earth_place place)
{
    return place.frame < frames->used && frames->granules[place.frame].is_live &&
           frames->granules[place.frame].generation == place.generation;
}

static bool is_count(int64_t number)
{
    return number >= 0 && number <= EARTH_MOST_COUNT;
}

struct effect {
    struct earth_slot slot;
    bool fires, is_bad;
};

static struct effect effect_of(struct earth_slot slot, const struct earth_command *command)
{
    int64_t count = command->number;

    if (command->step == EARTH_DECLARES)
        return (struct effect){.slot = {.count = count, .reset = count, .code = command->other}};
    if (command->step != EARTH_INITS && command->step != EARTH_CHANGES)
        return (struct effect){.slot = slot, .fires = command->step == EARTH_SPAWNS};

    if (command->step == EARTH_INITS)
        slot.reset = command->other;
    else
        count += slot.count;
    slot.count = (count ? count : slot.reset) & EARTH_MOST_COUNT;
    return (struct effect){slot, count == 0, !is_count(count) || !is_count(slot.reset)};
}

bool earth_frames_agree(const struct earth_frames *frames, const struct earth_command *command,
                        const struct earth_outcome *outcome)
{
    struct earth_place place = earth_place_of(command->sptr);

    if (command->step != outcome->step || command->sptr != outcome->sptr)
        return false;
    if (!is_current(frames, place))
        return true;

    struct effect effect = effect_of(frames->granules[place.frame + place.slot].slot, command);
    return effect.fires == outcome->fires &&
           (command->step >= EARTH_ENDS ||
            (effect.slot.count == outcome->count && effect.slot.code == outcome->code));
}

static void fire(struct earth_frames *frames, struct earth_granule *frame, struct earth_slot *slot)
{
    if (slot->pending++ == 0)
        slot->turn = ++frames->turns;
    frame->active++;
    frames->ready++;
}

void earth_frames_apply(struct earth_frames *frames, const struct earth_command *command)
{
    struct earth_place place = earth_place_of(command->sptr);

    frames->fault = (struct earth_report){EARTH_FREED_FRAME, place.frame, command->sptr};
    if (!is_current(frames, place))
        return;

    struct earth_granule *frame = &frames->granules[place.frame];
    struct effect effect = effect_of(frame[place.slot].slot, command);
    bool terminates = command->step == EARTH_TERMINATES;

    frames->fault.fault = effect.is_bad                      ? EARTH_BAD_COUNT
                          : terminates && frame->active != 1 ? EARTH_STILL_READY
                          : effect.fires && frame->active == frames->shape.most_firings
                              ? EARTH_TOO_MANY_FIRINGS
                              : EARTH_NO_FAULT;
    frame[place.slot].slot = effect.slot;
    if (effect.fires)
        fire(frames, frame, &frame[place.slot].slot);
    frame->active -= command->step >= EARTH_ENDS;
    frame->is_live = !terminates;
}

bool earth_frames_are_roomy(const struct earth_frames *frames)
{
    unsigned live = 0;

    for (unsigned i = 0; i < frames->used; i++)
        live += frames->granules[i].is_live << frames->granules[i].size;
    return live <= frames->shape.granules / 2;
}

// The size of the frame that a procedure must get, or EARTH_SIZES if there is none: a free one of
// its own size, or else a new one, or else the smallest free one that is larger.
static unsigned choose_size(const struct earth_frames *frames, unsigned size, bool *is_new)
{
    unsigned best = EARTH_SIZES;

    for (const struct earth_granule *it = frames->granules; it < frames->granules + frames->used;
         it++)
        if (it->is_frame && !it->is_live && it->size >= size && it->size < best)
            best = it->size;
    *is_new = best != size && frames->used + (1u << size) <= frames->shape.granules;
    return *is_new ? size : best;
}

// A generation comes back only after all the others.
static bool take_generation(struct earth_granule *frame, unsigned generation)
{
    if (!memchr(frame->generations_used + 1, false, EARTH_GENERATIONS - 1))
        memset(frame->generations_used, false, EARTH_GENERATIONS);
    if (!generation || generation == frame->generation || frame->generations_used[generation])
        return false;
    frame->generation = generation;
    frame->generations_used[generation] = true;
    return true;
}

const char *earth_frames_launch(struct earth_frames *frames, unsigned size,
                                const struct earth_outcome *outcome)
{
    struct earth_place place = earth_place_of(outcome->sptr);
    struct earth_granule *frame = &frames->granules[place.frame];
    bool is_new;

    size = choose_size(frames, size, &is_new);
    if (size == EARTH_SIZES) {
        frames->fault = (struct earth_report){EARTH_NO_FRAMES, place.frame, outcome->code};
        return NULL;
    }
    if (is_new ? place.frame != frames->used
               : place.frame >= frames->used || !frame->is_frame || frame->is_live ||
                     frame->size != size)
        return "a procedure got a frame that is in use, or of the wrong size";
    if (!take_generation(frame, place.generation))
        return "a frame got a generation that it has had lately";
    if (place.slot || !outcome->fires)
        return "a launch did not fire slot 0";

    frames->used += is_new << size;
    frame->is_frame = frame->is_live = true;
    frame->size = size;
    for (unsigned i = 0; i < 1u << size; i++)
        frame[i].slot = (struct earth_slot){0};
    frame->slot.code = outcome->code;
    fire(frames, frame, &frame->slot);
    return NULL;
}

const char *earth_frames_hand_out(struct earth_frames *frames, uint32_t code, uint32_t self)
{
    struct earth_place place = earth_place_of(self);
    struct earth_granule *frame = &frames->granules[place.frame];
    struct earth_slot *slot = NULL;

    if (place.node != frames->shape.node || place.slot || !is_current(frames, place))
        return "the core was given a frame that is not live";
    for (unsigned i = 0; i < 1u << frame->size; i++)
        if (frame[i].slot.pending && frame[i].slot.code == code)
            slot = &frame[i].slot;
    if (!slot)
        return "the core was given a fiber that is not ready";
    for (unsigned i = 0; i < frames->used; i++)
        if (frames->granules[i].slot.turn && frames->granules[i].slot.turn < slot->turn)
            return "a fiber passed one that was ready before it";

    slot->pending--;
    slot->turn = 0;
    frames->ready--;
    return NULL;
}
