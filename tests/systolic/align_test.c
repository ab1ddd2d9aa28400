#include "golden/align.h"
#include "systolic/align_support.h"

#include <goldstep/random.h>

static const char *scores_of(const char *options)
{
    struct outcome outcome = assert_passes(goldstep("sim align " SMALL_ALIGNER " %s", options));

    return kept(json_dumps(field(outcome, "scores"), JSON_COMPACT));
}

// The definition itself: tries every alignment of the rest of each, after a step of kind `last`.
static int32_t best_alignment(const struct align_scoring *scoring, const char *query,
                              const char *target, char last)
{
    int32_t best = scoring->is_global && (*query || *target) ? INT32_MIN : 0;
    int32_t score[3] = {best, best, best};

    if (*query && *target)
        score[0] = best_alignment(scoring, query + 1, target + 1, 'm') +
                   scoring->substitution[(size_t)*query][(size_t)*target];
    if (*query)
        score[1] = best_alignment(scoring, query + 1, target, 'q') -
                   (last == 'q' ? scoring->extend : scoring->open);
    if (*target)
        score[2] = best_alignment(scoring, query, target + 1, 't') -
                   (last == 't' ? scoring->extend : scoring->open);
    return MAX(MAX(best, score[0]), MAX(score[1], score[2]));
}

static int32_t score_by_search(const struct align_scoring *scoring, const char *query,
                               const char *target)
{
    int32_t best = best_alignment(scoring, query, target, 'm');

    for (const char *q = query; !scoring->is_global && *q; q++) {
        for (const char *t = target; *t; t++) {
            int32_t score = best_alignment(scoring, q, t, 'm');
            best = MAX(best, score);
        }
    }
    return best;
}

// In bands of two rows.
static int32_t score_by_golden(const struct align_scoring *scoring, const char *query,
                               const char *target)
{
    static struct align_band band;
    struct align_scores row[8];
    size_t columns = strlen(target);

    for (size_t column = 0; column <= columns; column++)
        row[column] = align_top(scoring, column);
    for (; *query; query += band.rows) {
        row[0] = align_band_start(&band, scoring, (const uint8_t *)query, strnlen(query, 2), 1000,
                                  row[0]);
        for (size_t column = 1; column <= columns; column++)
            row[column] = align_band_next(&band, target[column - 1], row[column]);
    }
    return scoring->is_global ? row[columns].h : row[columns].best;
}

Test(align_reference, agrees_with_a_search_of_every_alignment)
{
    struct gs_random random = gs_random_seeded(1, 0);

    for (int trial = 0; trial < 3000; trial++) {
        struct align_scoring scoring = {.open = gs_random_below(&random, 6),
                                        .extend = gs_random_below(&random, 6),
                                        .is_global = trial % 2};
        char texts[2][7] = {0};

        for (size_t i = 0; i < 9; i++)
            scoring.substitution[1 + i / 3][1 + i % 3] = gs_random_between(&random, -12, 9);
        for (size_t text = 0; text < 2; text++)
            for (size_t i = gs_random_below(&random, 7); i-- > 0;)
                texts[text][i] = (char)gs_random_between(&random, 1, 3);
        cr_assert_eq(score_by_golden(&scoring, texts[0], texts[1]),
                     score_by_search(&scoring, texts[0], texts[1]), "trial %d", trial);
    }
}

Test(align, passes_its_built_in_input_with_stalls)
{
    cr_assert_gt(field_number(assert_passes(goldstep("sim align " SMALL_ALIGNER)), "checked"), 0);
}

Test(align, scores_empty_records_and_queries_of_several_passes)
{
    const char *options = formatted("%s --match 2 --mismatch -3 --gap-open 3 --gap-extend 1",
                                    sequences(">q\nACGTACGT\n>none\n", ">a\nacgACGT\n>b\n>c\nT\n"));

    cr_assert_str_eq(scores_of(options), "[[11,0,2],[0,0,0]]");
    cr_assert_str_eq(scores_of(formatted("%s --global", options)), "[[11,-10,-7],[-9,0,-3]]");
}

Test(align, charges_a_long_gap_in_full_when_opening_is_cheaper)
{
    cr_assert_str_eq(scores_of(formatted("%s --match 2 --mismatch -8 --gap-open 1 --gap-extend 4 "
                                         "--global",
                                         sequences(">q\nAC\n", ">t\nAGGGC\n"))),
                     "[[-5]]");
}

Test(align, takes_the_matrix_row_from_the_query)
{
    cr_assert_str_eq(
        scores_of(formatted("%s --matrix %s", sequences(">\nA\n>\nC\n", ">\nA\n>\nC\n"),
                            scratch_write("matrix", " C A\nA 5 1\nC 2 3\n"))),
        "[[1,5],[3,2]]");
}

Test(align, reports_overflow_and_saves_nothing)
{
    const char *path = scratch_path("scores.csv");

    assert_refused(goldstep("sim align " SMALL_ALIGNER " %s --match 7 --mismatch -1 --save %s",
                            sequences(">fits\nAAAAAAAAA\n>long\nAAAAAAAAAA\n", ">\nAAAAAAAAAA\n"),
                            path),
                   "query.fa:3: the scores of this query overflow");
    cr_assert_not(g_file_test(path, G_FILE_TEST_EXISTS));
}

Test(align, keeps_its_cells_busy_on_short_sequences)
{
    enum { CELLS = 128, TARGETS = 200, LENGTH = 30 };
    struct gs_random random = gs_random_seeded(1, 0);
    g_autoptr(GString) db = g_string_new(NULL);

    for (size_t i = 0; i < (size_t)TARGETS * LENGTH; i++)
        g_string_append_printf(db, "%s%c", i % LENGTH ? "" : "\n>\n",
                               "ARNDCQEGHILKMFPSTWYV"[gs_random_below(&random, 20)]);

    const char *query = formatted(">\n%s\n", kept(g_strnfill(CELLS, 'A')));
    struct outcome outcome =
        assert_passes(goldstep("sim align %s --match 2 --mismatch -1", sequences(query, db->str)));
    cr_assert_eq(field_number(outcome, "cycles"), TARGETS * LENGTH + 2 * CELLS + 8);
    cr_assert_geq(field_number(outcome, "utilization"), 0.95);
}

Test(align, gives_the_published_scores_of_reads)
{
    assert_published_scores(SEQUENCES "ssw/54mer_hap1_1.100.fa", SEQUENCES "ssw/1k.fa",
                            "--match 2 --mismatch -2 --gap-open 3 --gap-extend 1",
                            SEQUENCES "ssw/reads_vs_1k_m2_x2_o3_e1.csv", 100);
}

Test(align, refuses_what_it_cannot_score)
{
    const char *files = sequences(">q\nACDEFGHIK\n", ">t\nAC\n");
    const char *const cases[][2] = {
        {"", "either --matrix, or --match and --mismatch"},
        {"--match 1 --mismatch 2", "--mismatch takes a whole number from -32768 to 0"},
        {"--match 1 --mismatch -1 --gap-open -3", "--gap-open takes a whole number from 0"},
        {"--match 128 --mismatch -1 -G Width=16", "leaves 8 bits"},
        {"--match 1 --mismatch -1 -G Letters=8", "9 letters"},
        {formatted("--matrix %s", scratch_write("matrix", "A C\nA 1 0\nC 0 1\n")),
         "query.fa:2: the matrix has no scores for 'D'"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(goldstep("sim align %s %s", files, cases[i][0]), cases[i][1]);
    assert_refused(goldstep("sim align --global"), "--global needs --query and --db");

    const char *million = formatted(">\n%s\n", kept(g_strnfill(1000000, 'A')));
    assert_refused(goldstep("sim align %s --match 1 --mismatch -1", sequences(million, million)),
                   "past the limit of 2^32");
}

Test(align, catches_a_gap_that_reopens)
{
    struct outcome outcome =
        sim_with_fault("rtl/systolic/align_cell.sv", "e_q - open, f_i - extend",
                       "e_q - open, f_i - (open < extend ? open : extend)", "align " SMALL_ALIGNER);

    assert_has_wave(assert_fails(outcome, "mismatch", "out_"));
}
