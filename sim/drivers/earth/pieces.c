#include "pieces.h"

#include <glib.h>

unsigned some_node(struct stimulus *it)
{
    return one_in(it, 2) ? shape_of(it)->node : below(it, shape_of(it)->nodes);
}

uint32_t near_slot(struct stimulus *it)
{
    const struct earth_frames *frames = &it->earth->frames;
    struct earth_place place = {.node = frames->shape.node};

    if (it->aim == EARTH_FREED_FRAME && one_in(it, 8)) {
        place.generation = 1;
        place.frame = frames->used + below(it, EARTH_MOST_GRANULES - frames->used);
        return it->dead && !one_in(it, 4) ? it->dead : earth_sptr_of(place);
    }
    for (unsigned tries = 0; tries < 16 && frames->ready < it->most_ready; tries++) {
        const struct earth_granule *frame =
            &frames->granules[place.frame = below(it, frames->used)];

        place.generation = frame->generation;
        place.slot = 0;
        if (!frame->is_live || it->closed[place.frame] == earth_sptr_of(place))
            continue;
        place.slot = below(it, MIN(1 << frame->size, EARTH_SLOTS));
        if (frame[place.slot].slot.count)
            return earth_sptr_of(place);
    }
    return 0;
}

uint32_t some_slot(struct stimulus *it)
{
    uint32_t near = one_in(it, 3) ? 0 : near_slot(it);
    uint32_t far = below(it, (uint64_t)shape_of(it)->nodes << EARTH_NODE_SHIFT);

    return near ? near : is_near(it, far) ? 0 : far;
}

// Only a slot that nothing else is bound for is brought to zero, or out of range.
static int32_t amount_for(struct stimulus *it, struct earth_place place)
{
    int32_t count = (int32_t)it->earth->frames.granules[place.frame + place.slot].slot.count;

    if (earth_concerns(it->earth, place.frame))
        return count < EARTH_MOST_COUNT / 2 ? (int32_t)below(it, 2) : 0;
    if (it->aim != EARTH_BAD_COUNT)
        return 1 - count; // rounded, this leaves 0, 1 or 2

    place.slot = 0;
    it->closed[place.frame] = earth_sptr_of(place);
    return one_in(it, 3)   ? (int32_t)gs_random_biased(it->random, 32)
           : one_in(it, 2) ? -count - 1
                           : EARTH_MOST_COUNT - count + 1;
}

int32_t some_amount(struct stimulus *it, uint32_t sptr, bool is_odd)
{
    struct earth_place place = earth_place_of(sptr);
    int32_t amount = is_near(it, sptr) && place.frame < it->earth->frames.used
                         ? amount_for(it, place)
                         : (int32_t)gs_random_biased(it->random, 32);

    amount = (amount & ~1) | is_odd;
    return amount == -1 ? 1 : amount;
}

static uint32_t address_within(struct stimulus *it, unsigned node, unsigned half, unsigned bytes)
{
    const struct earth_shape *shape = shape_of(it);
    bool is_own = node == shape->node;
    uint32_t size = is_own ? earth_frame_offset(shape, 0) / 2 : shape->ram_bytes;
    uint32_t offset = one_in(it, 8) ? below(it, 2) * (size - bytes) : below(it, size - bytes + 1);

    return node << EARTH_NODE_SHIFT | (shape->ram + is_own * half * size + offset);
}

uint32_t some_source(struct stimulus *it, unsigned node, unsigned bytes)
{
    return address_within(it, node, 0, bytes);
}

uint32_t some_target(struct stimulus *it, unsigned node, unsigned bytes)
{
    return address_within(it, node, 1, bytes);
}

unsigned some_length(struct stimulus *it)
{
    return 1 + below(it, one_in(it, 8) ? LONGEST_BLOCK : 12);
}

void some_words(struct stimulus *it, uint32_t *words, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        words[i] = i ? (uint32_t)gs_random_next(it->random) : ++it->serial % 256 * 0x01010101;
}

uint32_t some_code(struct stimulus *it, bool is_first)
{
    return shape_of(it)->ram | (++it->serial * 0x9e375 * 8 & EARTH_OFFSETS) | is_first * 4;
}

static unsigned instances(const struct earth *earth)
{
    unsigned count = earth->token_count;

    for (unsigned i = 0; i < earth->frames.used; i++)
        count += earth->frames.granules[i].is_live;
    for (unsigned i = 0; i < earth->debt_count; i++)
        count += earth->debts[i].kind == EARTH_OWES_LAUNCH;
    return count;
}

unsigned some_procedure(struct stimulus *it, uint32_t *words)
{
    unsigned sizes = g_bit_storage(shape_of(it)->granules);
    unsigned size = it->aim == EARTH_NO_FRAMES ? below(it, one_in(it, 16) ? EARTH_SIZES : sizes)
                    : one_in(it, 16)           ? below(it, sizes - 2)
                                               : below(it, MIN(3, sizes - 4));
    unsigned arguments = below(it, 1 + (one_in(it, 3) ? MIN(8u << size, EARTH_MOST_WORDS) : 4));

    if (it->aim != EARTH_NO_FRAMES && it->aim != EARTH_NO_TOKENS &&
        instances(it->earth) >= it->most_instances)
        return 0;
    words[0] = (arguments << 4 | size) << EARTH_ABOVE_CODE | some_code(it, true);
    for (unsigned i = 1; i <= arguments; i++)
        words[i] = (uint32_t)gs_random_next(it->random);
    return 1 + arguments;
}
