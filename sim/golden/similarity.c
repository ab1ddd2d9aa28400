#include "similarity.h"

#include <math.h>

size_t similarity_weigh(const int32_t *source, const int32_t *coefficients, size_t dim, int32_t *q)
{
    size_t j = 0;

    while (j < dim && !__builtin_mul_overflow(source[j], coefficients[j], &q[j]))
        j++;
    return j;
}

bool similarity_norm(const int32_t *x, size_t dim, int64_t *norm)
{
    // Two halves, which cannot overflow, so that the loop has no test and is vectorized.
    uint64_t high = 0, low = 0;

    for (size_t j = 0; j < dim; j++) {
        uint64_t square = (uint64_t)((int64_t)x[j] * x[j]);

        high += square >> 32;
        low += square & UINT32_MAX;
    }
    *norm = (int64_t)((high << 32) + low);
    return high + (low >> 32) <= INT32_MAX;
}

float similarity_score(const int32_t *q, int64_t q_norm, const int32_t *x, int64_t x_norm,
                       size_t dim)
{
    int64_t dot = 0; // fits, as both norms do: the Cauchy-Schwarz inequality

    if (q_norm == 0 || x_norm == 0)
        return 0;
    for (size_t j = 0; j < dim; j++)
        dot += (int64_t)q[j] * x[j];

    float score = (float)dot / (sqrtf((float)x_norm) * sqrtf((float)q_norm));
    return score > 1 ? 1 : score < -1 ? -1 : score;
}

static bool is_better(struct similarity_hit a, struct similarity_hit b)
{
    return a.score > b.score || (a.score == b.score && a.id < b.id);
}

void similarity_offer(struct similarity_list *list, struct similarity_hit hit)
{
    size_t place = list->count;

    for (; place > 0 && is_better(hit, list->hits[place - 1]); place--)
        if (place < list->k)
            list->hits[place] = list->hits[place - 1];
    if (place < list->k)
        list->hits[place] = hit;
    if (list->count < list->k)
        list->count++;
}
