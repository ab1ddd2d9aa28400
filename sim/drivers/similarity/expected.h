// What the golden says of one pass over the rows, worked out a block of rows at a time.

#ifndef SIMILARITY_EXPECTED_H
#define SIMILARITY_EXPECTED_H

#include "golden/similarity.h"
#include "registers.h"
#include "search.h"

struct expected_query {
    int32_t *q;
    int64_t norm;
    uint32_t fault; // as its register shows it
    struct similarity_hit hits[MAX_K];
    struct similarity_list list;
};

struct expected {
    const struct search *search;
    struct expected_query queries[QUERIES];
    uint32_t overflows[UNITS], first_overflow[UNITS];
    double seconds; // of processor time in the golden

    size_t rows_done, block_rows;
    int32_t *block;
    float (*scores)[QUERIES];
};

// For QUERIES sources. The caller must expected_free() it.
struct expected *expected_new(const struct search *search, const int32_t *sources);
void expected_free(struct expected *expected);

// The row's score for each sound query, or NULL if its norm overflows. The lists and the counts of
// overflows are final once the last row has been asked for.
const float *expected_scores(struct expected *expected, size_t id);

#endif
