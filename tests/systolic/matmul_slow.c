#include "systolic/matmul_support.h"

#include <goldstep/formats/matrix.h>

#define DIGITS "../shared/data/digits/digits_1797x64.csv"

Test(matmul, one_driver_serves_every_size)
{
    const int arrays[][3] = {{1, 1, 8}, {1, 5, 16}, {7, 1, 32}, {5, 9, 16}, {16, 16, 32}};

    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        const int *it = arrays[i];
        const char *array = formatted("-G Rows=%d -G Cols=%d -G Width=%d", it[0], it[1], it[2]);
        struct outcome gapless =
            goldstep("sim matmul %s --random %dx%dx%d", array, 10 * it[0], 10 * it[1], it[0]);

        cr_assert_eq(field_number(assert_passes(gapless), "cycles"),
                     102 * it[0] + it[1] + 4 + (it[2] == 32), "%s", array);
        assert_passes(goldstep("sim matmul %s --seeds 3", array));
        assert_passes(goldstep("sim matmul %s --random 70x70x1 --stall 0.7", array));
    }
}

Test(matmul, picks_a_width_that_holds_the_data)
{
    const char *cases[][2] = {{"-128", "8 bits"}, {"128", "16 bits"}, {"-32769", "32 bits"}};

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(shell("goldstep sim matmul %s", operands("1", cases[i][0])).output,
                        cases[i][1]);
}

Test(matmul, multiplies_the_digits_by_their_transpose)
{
    if (!g_file_test(DIGITS, G_FILE_TEST_EXISTS))
        cr_skip_test("%s is absent", DIGITS);

    struct gs_matrix *a = gs_matrix_read(DIGITS, NULL);
    size_t rows = gs_matrix_rows(a), depth = gs_matrix_columns(a);
    g_autofree int64_t *values = g_new(int64_t, rows * depth);
    for (size_t i = 0; i < rows * depth; i++)
        values[i] = gs_matrix_integer(a, i % rows, i / rows);
    struct gs_matrix *b = gs_matrix_of_integers(depth, rows, values);
    const char *b_path = scratch_path("b.npy"), *c_path = scratch_path("c.npy");

    cr_assert(gs_matrix_save(b, b_path, NULL));
    cr_assert_eq(
        shell("goldstep sim matmul --a " DIGITS " --b %s --save %s", b_path, c_path).status, 0);

    struct gs_matrix *c = gs_matrix_read(c_path, NULL);
    size_t wrong = 0;
    cr_assert(gs_matrix_rows(c) == rows && gs_matrix_columns(c) == rows);
    for (size_t i = 0; i < rows * rows; i++) {
        int64_t sum = 0;

        for (size_t k = 0; k < depth; k++)
            sum += values[k * rows + i / rows] * values[k * rows + i % rows];
        wrong += sum != gs_matrix_integer(c, i / rows, i % rows);
    }
    cr_assert_eq(wrong, 0);
    gs_matrix_free(a);
    gs_matrix_free(b);
    gs_matrix_free(c);
}

Test(matmul, catches_a_stall_that_adds_its_beat_again)
{
    struct outcome outcome = with_fault("matmul", "enter ? beat_a : '0", "beat_a", SMALL_ARRAY);

    assert_fails(outcome, "mismatch", "out_c_o");
    assert_contains(wave_as_vcd(field_text(outcome, "failure.wave")), "out_c_o");
}

Test(matmul, catches_tiles_that_follow_too_closely)
{
    assert_fails(with_fault("matmul_control", "!too_soon && ", "", SMALL_ARRAY " --random 9x9x2"),
                 "mismatch", "out_c_o");
}

Test(matmul, catches_result_queues_that_overrun)
{
    struct outcome outcome =
        with_fault("matmul_control", " && room_q >= RoomW'(Rows)", "", SMALL_ARRAY);

    assert_fails(outcome, "mismatch", "out_c_o");
}

Test(matmul, catches_an_overflow_flag_that_does_not_stick)
{
    const char *files = operands(MIN32 "," MIN32 ",0\n", MIN32 "\n" MIN32 "\n0\n");

    assert_fails(with_fault("matmul_cell", "(overflow_q | wraps)", "wraps",
                            formatted(SMALL_ARRAY " %s", files)),
                 "mismatch", "out_overflow_o");
}
