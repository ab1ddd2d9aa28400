// The product of two integer matrices, in 64 bits.

#ifndef GOLDEN_MATMUL_H
#define GOLDEN_MATMUL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Row-major: a is m x k, and b is k x n.
struct matmul_operands {
    size_t m, n, k;
    int32_t *a, *b;
};

// Fills the m x n arrays c and overflow. An element overflows if any of its partial sums, taken in
// order of k, lies outside int64_t, even if later terms bring it back. c holds sums modulo 2^64.
void matmul_reference(const struct matmul_operands *in, int64_t *c, bool *overflow);

// The same in Cannon's order: k goes in blocks, and element (i, j) starts each at its (i + j)th
// term, counting round. Only the overflows can differ.
void matmul_reference_by_blocks(const struct matmul_operands *in, size_t block, int64_t *c,
                                bool *overflow);

#endif
