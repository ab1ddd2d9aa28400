// Random operands. Inline, so that the benchmark's hand-written peer can use the same ones.

#ifndef MATMUL_RANDOM_H
#define MATMUL_RANDOM_H

#include "../../golden/matmul.h"
#include "../../include/goldstep/random.h"

static inline int32_t matmul_random_value(struct gs_random *random, unsigned width)
{
    return (int32_t)(gs_random_biased(random, width) << (32 - width)) >> (32 - width);
}

// Fills both arrays. Where sums of full-range products could overflow, A and B take turns to be
// narrower, so that each still uses all of its bits.
static inline void matmul_randomize(const struct matmul_operands *operands, unsigned width,
                                    uint64_t seed)
{
    struct gs_random random = gs_random_seeded(seed, 0);
    unsigned narrow = 64 - width;

    for (size_t terms = 1; terms < operands->k; terms *= 2)
        narrow--;
    if (narrow > width)
        narrow = width;

    for (size_t k = 0; k < operands->k; k++) {
        for (size_t i = 0; i < operands->m; i++)
            operands->a[i * operands->k + k] = matmul_random_value(&random, k % 2 ? narrow : width);
        for (size_t j = 0; j < operands->n; j++)
            operands->b[k * operands->n + j] = matmul_random_value(&random, k % 2 ? width : narrow);
    }
}

#endif
