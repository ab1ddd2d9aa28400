// A search as the engine sees it, all integers, and the sizes of the engine at hand.

#ifndef SIMILARITY_SEARCH_H
#define SIMILARITY_SEARCH_H

#include "similarity.h"

enum {
    UNITS = similarity_param_Units,
    CHANNELS = similarity_param_Channels,
    WIDTH = similarity_param_Width,
    QUERIES = similarity_param_Queries,
    MAX_K = similarity_param_MaxK,

    WORD_BYTES = 64,
    SLICE_BYTES = 8, // one row's share of a word
    SLICES = WORD_BYTES / SLICE_BYTES,
    PORTS = UNITS * CHANNELS,
    LANES = CHANNELS * SLICES, // of one unit
    PAGE_BYTES = 4096,
};

struct search {
    size_t rows, dim, k, queries;
    const int32_t *sources; // queries x dim
    const int32_t *coefficients;

    // Rows are made on demand, so that a large search starts at once.
    void (*get_row)(const void *context, size_t id, int32_t *row);
    const void *context;
};

static inline size_t divide_up(size_t dividend, size_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

#endif
