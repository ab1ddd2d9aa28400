// Results that others worked out: the Vitis graph library's, and exact cosines of the UCI digits.

#include "similarity/similarity_support.h"

#include <goldstep/formats/matrix.h>

#define DATA "../shared/data/"

enum { K = 32 };

static struct gs_matrix *read_or_skip(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        cr_skip_test("%s is absent", path);

    struct gs_matrix *matrix = gs_matrix_read(path, NULL);
    cr_assert_not_null(matrix, "%s", path);
    return matrix;
}

// A list is K or fewer rows of a table, from `first`. Rows whose scores are within the tolerance
// may change places, so one that ties with the last place may be missing from the list.
static void assert_agrees(struct outcome outcome, size_t query, const struct gs_matrix *table,
                          size_t first, size_t id_column, double tolerance)
{
    size_t count = MIN(K, gs_matrix_rows(table) - first);
    size_t score_column = gs_matrix_columns(table) - 1;

    for (size_t rank = 0; rank < count; rank++) {
        double id = (double)hit_id(outcome, query, rank), score = hit_score(outcome, query, rank);
        size_t place = first;

        while (place < first + count - 1 && gs_matrix_real(table, place, id_column) != id)
            place++;
        cr_assert_float_eq(score, gs_matrix_real(table, first + rank, score_column), tolerance);
        cr_assert_float_eq(score, gs_matrix_real(table, place, score_column), tolerance,
                           "query %zu, row %.0f", query, id);
    }
    // The Vitis kernel drops scores of 0.
    for (size_t rank = count; rank < hit_count(outcome, query); rank++)
        cr_assert_eq(hit_score(outcome, query, rank), 0);
}

static void assert_agrees_with_vitis(const char *set, int dim, const char *coefficients,
                                     const char *results)
{
    const char *folder = formatted(DATA "vitis/%s", set);
    struct gs_matrix *expected = read_or_skip(formatted("%s/%s", folder, results));
    struct outcome outcome = goldstep(
        "sim similarity " SMALL_ENGINE " --db %s/cosine_dense_weight.csr --dim %d --query-row 3 %s",
        folder, dim, coefficients ? formatted("--coeff %s/%s", folder, coefficients) : "");

    assert_agrees(assert_passes(outcome), 0, expected, 0, 0, 1e-6);
    gs_matrix_free(expected);
}

Test(similarity_published, agrees_with_the_vitis_result_sets)
{
    assert_agrees_with_vitis("l3_16x5", 5, NULL, "cosine_dense.mtx");
    assert_agrees_with_vitis("int_160x200", 200, NULL, "cosine_dense.mtx");
    assert_agrees_with_vitis("l3_1580x200", 200, NULL, "cosine_dense.mtx");
    assert_agrees_with_vitis("coeffs_120x208", 208, "coeffs.csr", "cosine_dense.mtx");
    assert_agrees_with_vitis("coeffs_120x208", 208, "derived_coeffs.txt", "derived_top32.txt");
}

Test(similarity_published, finds_the_nearest_digits_for_100_queries)
{
    struct gs_matrix *expected = read_or_skip(DATA "digits/top32_first100.csv");
    g_autoptr(GString) queries = g_string_new("0");

    for (int row = 1; row < 100; row++)
        g_string_append_printf(queries, ",%d", row);

    struct outcome outcome = assert_passes(goldstep("sim similarity " SMALL_ENGINE " --db " DATA
                                                    "digits/digits.bvecs --query-row %s",
                                                    queries->str));

    // Four roundings of float32.
    for (size_t query = 0; query < 100; query++)
        assert_agrees(outcome, query, expected, query * K, 2, 0x1p-22);
    gs_matrix_free(expected);
}
