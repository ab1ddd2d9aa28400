#include "matmul.h"

#include <stdlib.h>
#include <string.h>

static void multiply_row(const int32_t *a, const int32_t *b, size_t n, size_t depth, uint64_t *c)
{
    memset(c, 0, n * sizeof *c);
    for (size_t k = 0; k < depth; k++)
        for (size_t j = 0; j < n; j++)
            c[j] += (uint64_t)((int64_t)a[k] * b[k * n + j]);
}

static bool overflows(const struct matmul_operands *in, size_t block, size_t i, size_t j)
{
    int64_t sum = 0;

    for (size_t first = 0; first < in->k; first += block) {
        for (size_t turn = 0; turn < block; turn++) {
            size_t k = first + (i + j + turn) % block;

            if (k < in->k && __builtin_add_overflow(
                                 sum, (int64_t)in->a[i * in->k + k] * in->b[k * in->n + j], &sum))
                return true;
        }
    }
    return false;
}

static int64_t largest_magnitude(const int32_t *values, size_t count, size_t stride)
{
    int64_t largest = 0;

    for (size_t i = 0; i < count; i++)
        if (llabs(values[i * stride]) > largest)
            largest = llabs(values[i * stride]);
    return largest;
}

// Bounds every partial sum at once, which spares most products the slow search.
static bool may_overflow(const struct matmul_operands *in)
{
    int64_t bound = 0;

    for (size_t k = 0; k < in->k; k++) {
        int64_t a = largest_magnitude(&in->a[k], in->m, in->k);
        int64_t b = largest_magnitude(&in->b[k * in->n], in->n, 1);

        if (__builtin_add_overflow(bound, a * b, &bound))
            return true;
    }
    return false;
}

void matmul_reference_by_blocks(const struct matmul_operands *in, size_t block, int64_t *c,
                                bool *overflow)
{
    bool is_at_risk = may_overflow(in);

    for (size_t i = 0; i < in->m; i++) {
        multiply_row(&in->a[i * in->k], in->b, in->n, in->k, (uint64_t *)&c[i * in->n]);
        for (size_t j = 0; j < in->n; j++)
            overflow[i * in->n + j] = is_at_risk && overflows(in, block, i, j);
    }
}

void matmul_reference(const struct matmul_operands *in, int64_t *c, bool *overflow)
{
    matmul_reference_by_blocks(in, 1, c, overflow);
}
