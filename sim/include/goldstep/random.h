// Seeded random numbers, the same on every machine.

#ifndef GOLDSTEP_RANDOM_H
#define GOLDSTEP_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

struct gs_random {
    uint64_t state;
};

// A Weyl sequence, scrambled by folding one wide product, as in wyrand.
static inline uint64_t gs_random_next(struct gs_random *random)
{
    uint64_t state = random->state += UINT64_C(0xa0761d6478bd642f);
    __uint128_t product = (__uint128_t)state * (state ^ UINT64_C(0xe7037ed1a0b428db));

    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

// Neighbouring seeds, and different streams of one seed, give unrelated sequences.
static inline struct gs_random gs_random_seeded(uint64_t seed, uint64_t stream)
{
    struct gs_random random = {seed};

    random.state = gs_random_next(&random) + stream;
    random.state = gs_random_next(&random);
    return random;
}

// From 0 to limit - 1.
static inline uint64_t gs_random_below(struct gs_random *random, uint64_t limit)
{
    return (uint64_t)((__uint128_t)gs_random_next(random) * limit >> 64);
}

// From low to high, both included, which must not span all 64 bits.
static inline int64_t gs_random_between(struct gs_random *random, int64_t low, int64_t high)
{
    return (int64_t)((uint64_t)low + gs_random_below(random, (uint64_t)high - (uint64_t)low + 1));
}

static inline bool gs_random_chance(struct gs_random *random, double chance)
{
    return (double)(int64_t)(gs_random_next(random) >> 11) < chance * 9007199254740992.0;
}

// Uniform over `width` bits, from 1 to 64.
static inline uint64_t gs_random_bits(struct gs_random *random, unsigned width)
{
    return gs_random_next(random) >> (64 - width);
}

// 0, 1, all ones, a signed extreme, one bit set, one bit clear, or a value of fewer bits.
static inline uint64_t gs_random_corner(struct gs_random *random, unsigned width)
{
    uint64_t choice = gs_random_next(random);
    unsigned position = (unsigned)((choice >> 32) * width >> 32);
    uint64_t ones = UINT64_MAX >> (64 - width);
    uint64_t bit = UINT64_C(1) << position;
    uint64_t narrow = gs_random_bits(random, width) >> position;
    // A table, because a switch would mispredict.
    uint64_t corners[] = {0, 1, ones, ones >> 1, ones ^ ones >> 1, bit, ones ^ bit, narrow};

    return corners[choice % 8];
}

// As gs_random_bits(), but one value in four is a corner.
static inline uint64_t gs_random_biased(struct gs_random *random, unsigned width)
{
    uint64_t bits = gs_random_next(random);
    uint64_t choice = width <= 62 ? bits : gs_random_next(random);

    return choice % 4 ? bits >> (64 - width) : gs_random_corner(random, width);
}

#endif
