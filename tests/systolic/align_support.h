// What the quick and the slow tests of the aligner share.

#ifndef SYSTOLIC_ALIGN_SUPPORT_H
#define SYSTOLIC_ALIGN_SUPPORT_H

#include "support/block_fault.h"

#include <goldstep/formats/fasta.h>
#include <goldstep/formats/table.h>

// An array that is cheap to build, and overflows at 64.
#define SMALL_ALIGNER "-G Cells=3 -G Width=8 -G Letters=8"

#define SEQUENCES "../shared/data/sequences/"

// The options for two files, given as their text.
static inline const char *sequences(const char *query, const char *db)
{
    return formatted("--query %s --db %s", scratch_write("query.fa", query),
                     scratch_write("db.fa", db));
}

static inline size_t index_named(const GArray *records, const char *name)
{
    size_t index = 0;

    while (strcmp(g_array_index(records, struct gs_sequence, index).name, name) != 0)
        cr_assert_lt(++index, records->len, "%s", name);
    return index;
}

// The table's rows are query, target, their lengths, local score and global score.
static inline void assert_published_scores(const char *query, const char *db, const char *scoring,
                                           const char *published, size_t count)
{
    enum { LOCAL_COLUMN = 4 };

    if (!g_file_test(published, G_FILE_TEST_EXISTS))
        cr_skip_test("%s is absent", published);

    g_autoptr(GArray) queries = gs_fasta_read(query, NULL, NULL);
    g_autoptr(GArray) targets = gs_fasta_read(db, NULL, NULL);
    for (int is_global = 0; is_global < 2; is_global++) {
        struct outcome outcome = assert_passes(goldstep("sim align --query %s --db %s %s %s", query,
                                                        db, scoring, is_global ? "--global" : ""));
        struct gs_table *table = gs_table_open(published, NULL);
        size_t compared = 0;

        gs_table_next(table, NULL);
        for (const struct gs_row *row; (row = gs_table_next(table, NULL)); compared++) {
            const char *score = formatted("scores.%zu.%zu", index_named(queries, row->cells[0]),
                                          index_named(targets, row->cells[1]));

            cr_assert_eq(field_number(outcome, score),
                         g_ascii_strtod(row->cells[LOCAL_COLUMN + is_global], NULL), "%s", score);
        }
        gs_table_close(table);
        cr_assert_eq(compared, count);
    }
}

#endif
