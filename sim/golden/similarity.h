// The cosine similarity of integer vectors, as a float, and a list of the most similar rows.

#ifndef GOLDEN_SIMILARITY_H
#define GOLDEN_SIMILARITY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Sets q[j] = source[j] x coefficients[j]. Returns the first j at which that is outside int32_t,
// or dim if there is none.
size_t similarity_weigh(const int32_t *source, const int32_t *coefficients, size_t dim, int32_t *q);

// The sum of the squares. Returns false if it is outside int64_t.
bool similarity_norm(const int32_t *x, size_t dim, int64_t *norm);

// From -1 to 1, and 0 if either vector is zero. The norms are those of similarity_norm().
float similarity_score(const int32_t *q, int64_t q_norm, const int32_t *x, int64_t x_norm,
                       size_t dim);

struct similarity_hit {
    uint32_t id;
    float score;
};

// The best hits so far: by score, then by the lower id. `hits` has room for k.
struct similarity_list {
    struct similarity_hit *hits;
    size_t k, count;
};

void similarity_offer(struct similarity_list *list, struct similarity_hit hit);

#endif
