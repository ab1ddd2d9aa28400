#include "expected.h"

#include <glib.h>
#include <math.h>
#include <time.h>

// Enough that reading the clock costs nothing beside the work.
enum { BLOCK_VALUES = 1 << 16 };

static uint32_t weigh(struct expected_query *query, const struct search *search,
                      const int32_t *source)
{
    size_t column = similarity_weigh(source, search->coefficients, search->dim, query->q);

    if (column < search->dim)
        return FAULT_VALUE | column;
    return similarity_norm(query->q, search->dim, &query->norm) ? 0 : FAULT_NORM;
}

struct expected *expected_new(const struct search *search, const int32_t *sources)
{
    struct expected *expected = g_new0(struct expected, 1);

    expected->search = search;
    expected->block_rows = MIN(divide_up(BLOCK_VALUES, search->dim), search->rows);
    expected->block = g_new(int32_t, expected->block_rows * search->dim);
    expected->scores = g_malloc_n(search->rows, sizeof *expected->scores);
    for (size_t i = 0; i < QUERIES; i++) {
        struct expected_query *query = &expected->queries[i];

        query->q = g_new(int32_t, search->dim);
        query->fault = weigh(query, search, &sources[i * search->dim]);
        query->list = (struct similarity_list){.hits = query->hits, .k = MIN(search->k, MAX_K)};
    }
    return expected;
}

void expected_free(struct expected *expected)
{
    for (size_t i = 0; i < QUERIES; i++)
        g_free(expected->queries[i].q);
    g_free(expected->block);
    g_free(expected->scores);
    g_free(expected);
}

static void score_row(struct expected *expected, size_t id, const int32_t *row)
{
    size_t dim = expected->search->dim;
    size_t unit = id / LANES % UNITS;
    float *scores = expected->scores[id];
    int64_t norm;

    if (!similarity_norm(row, dim, &norm)) {
        scores[0] = NAN;
        if (expected->overflows[unit]++ == 0)
            expected->first_overflow[unit] = id;
        return;
    }
    for (size_t i = 0; i < QUERIES; i++) {
        struct expected_query *query = &expected->queries[i];

        scores[i] = query->fault ? 0 : similarity_score(query->q, query->norm, row, norm, dim);
        if (!query->fault)
            similarity_offer(&query->list, (struct similarity_hit){id, scores[i]});
    }
}

static double processor_seconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void score_block(struct expected *expected)
{
    const struct search *search = expected->search;
    size_t first = expected->rows_done;
    size_t rows = MIN(expected->block_rows, search->rows - first);

    for (size_t i = 0; i < rows; i++)
        search->get_row(search->context, first + i, &expected->block[i * search->dim]);

    double began = processor_seconds();
    for (size_t i = 0; i < rows; i++)
        score_row(expected, first + i, &expected->block[i * search->dim]);
    expected->seconds += processor_seconds() - began;
    expected->rows_done += rows;
}

const float *expected_scores(struct expected *expected, size_t id)
{
    while (expected->rows_done <= id)
        score_block(expected);
    return isnan(expected->scores[id][0]) ? NULL : expected->scores[id];
}
