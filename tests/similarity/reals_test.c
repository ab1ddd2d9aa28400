// Searches of real numbers, against cosines worked out in double.

#include "similarity/similarity_support.h"

#include <goldstep/formats/matrix.h>
#include <goldstep/random.h>

enum { ROWS = 32, DIM = 384 };

static double rows[ROWS][DIM], weights[DIM];

// Rows of very different lengths, with weights of 1.
static void randomize(void)
{
    struct gs_random random = gs_random_seeded(1, 0);

    for (size_t j = 0; j < DIM; j++) {
        weights[j] = 1;
        for (size_t id = 0; id < ROWS; id++)
            rows[id][j] =
                ldexp((double)gs_random_between(&random, -1000000, 1000000), (int)id - 45);
    }
}

TestSuite(similarity_reals, .init = randomize);

static struct outcome search_rows(const char *options)
{
    struct gs_matrix *db = gs_matrix_of_reals(ROWS, DIM, &rows[0][0]);
    struct gs_matrix *coefficients = gs_matrix_of_reals(DIM, 1, weights);

    cr_assert(gs_matrix_save(db, scratch_path("db.npy"), NULL));
    cr_assert(gs_matrix_save(coefficients, scratch_path("c.npy"), NULL));
    gs_matrix_free(db);
    gs_matrix_free(coefficients);
    return goldstep("sim similarity -G Units=2 -G Channels=2 -G Queries=2 --db %s --coeff %s "
                    "--query-row 0 %s",
                    scratch_path("db.npy"), scratch_path("c.npy"), options);
}

static void assert_close(struct outcome outcome, int bits)
{
    assert_passes(outcome);
    assert_contains(outcome.messages, formatted("scaled to %d-bit integers", bits));
    cr_assert_eq(hit_count(outcome, 0), ROWS);
    for (size_t rank = 0; rank < ROWS; rank++) {
        const double *x = rows[hit_id(outcome, 0, rank)];
        double dot = 0, x_norm = 0, q_norm = 0;

        for (size_t j = 0; j < DIM; j++) {
            dot += x[j] * rows[0][j] * weights[j];
            x_norm += x[j] * x[j];
            q_norm += pow(rows[0][j] * weights[j], 2);
        }
        cr_assert_float_eq(hit_score(outcome, 0, rank), dot / sqrt(x_norm * q_norm), 1e-4);
    }
}

Test(similarity_reals, are_scaled_to_16_bits_under_any_coefficients)
{
    assert_close(search_rows(""), 16);
    for (size_t j = 0; j < DIM; j++)
        weights[j] = 1e6 * (double)(j % 7) - 2e6;
    assert_close(search_rows(""), 16);
    for (size_t j = 0; j < DIM; j++)
        weights[j] = 0.001 * (double)(j % 7) - 0.0025;
    assert_close(search_rows(""), 16);
}

// At 16 bits all but the first value of row 1 would round to 0, and its score would be 3e-4 off.
Test(similarity_reals, get_more_bits_where_16_would_move_a_score)
{
    for (size_t j = 0; j < DIM; j++) {
        rows[0][j] = j ? 0.5 : 0;
        rows[1][j] = j ? 1.5e-5 : 1;
    }
    assert_close(search_rows(""), 24);
    assert_refused(search_rows("-G Width=16"), "rounding row 1 to 16 bits");
}

Test(similarity_reals, keep_coefficients_that_would_round_to_zero)
{
    for (size_t j = 0; j < DIM; j++) {
        rows[0][j] = j ? 0.5 : 0;
        weights[j] = j ? 1e-7 : 1;
    }
    assert_close(search_rows(""), 16);
}
