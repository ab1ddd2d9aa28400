// What the tests of the similarity engine share.

#ifndef SIMILARITY_SUPPORT_H
#define SIMILARITY_SUPPORT_H

#include "support/command.h"

#include <math.h>

// The engine of the built-in input, so that the quick tests share one build.
#define SMALL_ENGINE "-G Units=2 -G Channels=2 -G Queries=2 -G Width=32"

#define MIN32 "-2147483648"

// A search of the small engine, in rows that are given as the text of their file.
static inline struct outcome search(const char *rows, const char *options)
{
    return goldstep("sim similarity " SMALL_ENGINE " --db %s %s", scratch_write("db.csv", rows),
                    options);
}

static inline size_t hit_count(struct outcome outcome, size_t query)
{
    return json_array_size(field(outcome, formatted("results.%zu", query)));
}

static inline size_t hit_id(struct outcome outcome, size_t query, size_t rank)
{
    return (size_t)field_number(outcome, formatted("results.%zu.%zu.id", query, rank));
}

static inline double hit_score(struct outcome outcome, size_t query, size_t rank)
{
    return field_number(outcome, formatted("results.%zu.%zu.score", query, rank));
}

// `expected` is like "3:1.000 0:-0.500".
static inline void assert_hits(struct outcome outcome, size_t query, const char *expected)
{
    g_autoptr(GString) hits = g_string_new(NULL);

    for (size_t rank = 0; rank < hit_count(outcome, query); rank++)
        g_string_append_printf(hits, "%s%zu:%.3f", rank ? " " : "", hit_id(outcome, query, rank),
                               hit_score(outcome, query, rank));
    cr_assert_str_eq(hits->str, expected);
}

#endif
