#include "golden/matmul.h"
#include "systolic/matmul_support.h"

#include <goldstep/formats/matrix.h>

#define TICKS "../shared/data/matmul3x3_ticks.csv"

Test(matmul_reference, multiplies_signed_matrices_that_are_not_square)
{
    struct matmul_operands in = {2, 1, 3, (int32_t[]){1, -2, 3, -4, 5, 6}, (int32_t[]){7, 8, -9}};
    int64_t c[2];
    bool overflow[2] = {true, true};

    matmul_reference(&in, c, overflow);
    cr_assert(c[0] == -36 && c[1] == -42);
    cr_assert(!overflow[0] && !overflow[1]);
}

Test(matmul_reference, flags_partial_sums_in_the_order_of_k)
{
    int32_t a[] = {INT32_MIN, INT32_MIN, INT32_MAX, INT32_MIN, INT32_MAX, INT32_MIN};
    struct matmul_operands in = {2, 1, 3, a, (int32_t[]){INT32_MIN, INT32_MIN, INT32_MIN}};
    int64_t c[2];
    bool overflow[2];

    matmul_reference(&in, c, overflow);
    cr_assert(c[0] == 4611686020574871552 && c[1] == c[0]);
    cr_assert(overflow[0] && !overflow[1]);
}

Test(matmul, passes_its_built_in_input_with_stalls)
{
    struct outcome outcome = assert_passes(goldstep("sim matmul"));

    cr_assert_gt(field_number(outcome, "checked"), 0);
    cr_assert_eq(json_array_size(field(outcome, "c")), 50);
}

Test(matmul, multiplies_negative_operands_that_do_not_divide_the_array)
{
    const char *files = operands("1,-2\n3,4\n-5,6\n0,-7\n", "8,-9,10\n11,12,-13\n");
    struct outcome outcome = assert_passes(goldstep("sim matmul " SMALL_ARRAY " %s", files));

    assert_json(outcome, "c", "[[-14,-33,36],[68,21,-22],[26,117,-128],[-77,-84,91]]");
}

Test(matmul, prints_and_saves_the_product)
{
    const char *path = scratch_path("c.csv");
    struct outcome outcome = shell("goldstep sim matmul " SMALL_ARRAY " %s --save %s",
                                   operands("100\n-200\n", "3,4\n"), path);

    cr_assert_eq(outcome.status, 0, "%s", outcome.messages);
    assert_contains(outcome.output, "-800");
    cr_assert_str_eq(contents_of(path), "300,400\n-600,-800\n");
}

Test(matmul, survives_stalls_at_any_depth)
{
    const char *sizes[] = {"1x1x1", "31x23x1", "31x23x2", "31x23x3", "7x5x40"};

    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        assert_passes(goldstep("sim matmul " SMALL_ARRAY " --random %s --stall 0.6", sizes[i]));
    assert_passes(goldstep("sim matmul " SMALL_ARRAY " --seeds 5"));
}

Test(matmul, takes_the_documented_cycles)
{
    enum { ROWS = 3, COLS = 2, TILES = 10 * 4 };

    for (int k = 1; k <= ROWS + 1; k++) {
        struct outcome outcome = goldstep("sim matmul " SMALL_ARRAY " --random 30x8x%d", k);

        cr_assert_eq(field_number(assert_passes(outcome), "cycles"),
                     (TILES - 1) * MAX(k, ROWS) + k + 2 * ROWS + COLS + 5, "K = %d", k);
    }
}

Test(matmul, keeps_a_16_by_16_array_busy)
{
    const struct {
        const char *size;
        double products, at_least;
    } cases[] = {
        {"64x64x64", 64 * 64 * 64, 0.94},
        {"196x64x27", 196 * 64 * 27, 0.90},
        {"256x256x256", 256 * 256 * 256, 0.995},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct outcome outcome = assert_passes(goldstep("sim matmul --random %s", cases[i].size));
        double utilization = cases[i].products / (256 * field_number(outcome, "cycles"));

        cr_assert_geq(utilization, cases[i].at_least, "%s", cases[i].size);
        cr_assert_float_eq(field_number(outcome, "utilization"), utilization, 1e-9);
    }
}

Test(matmul, reaches_both_ends_of_64_bits)
{
    // 2^62 + (2^31 - 1)^2 + 2 (2^31 - 1), and 2 (2^31 - 2^62) - 2^32.
    const char *largest = operands(MIN32 "," MAX32 ",2\n", MIN32 "\n" MAX32 "\n" MAX32 "\n");
    assert_json(assert_passes(goldstep("sim matmul " SMALL_ARRAY " %s", largest)), "c",
                "[[9223372036854775807]]");

    const char *smallest = operands(MAX32 "," MAX32 ",2\n", MIN32 "\n" MIN32 "\n" MIN32 "\n");
    assert_json(assert_passes(goldstep("sim matmul " SMALL_ARRAY " %s", smallest)), "c",
                "[[-9223372036854775808]]");
}

Test(matmul, names_the_element_that_overflows_and_saves_nothing)
{
    const char *files =
        operands("1,1\n1,1\n1,1\n" MIN32 "," MIN32 "\n1,1\n", "1,1," MIN32 "\n1,1," MIN32 "\n");
    const char *path = scratch_write("c.csv", "earlier");
    struct outcome outcome = goldstep("sim matmul " SMALL_ARRAY " %s --save %s", files, path);

    assert_refused(outcome, "row 4, column 3 of the product overflows 64 bits (1 of 15");
    cr_assert_null(field(outcome, "c"));
    cr_assert_str_eq(contents_of(path), "earlier");
}

Test(matmul, reports_overflow_below_the_range_and_overflow_that_cancels)
{
    const char *column = MIN32 "\n" MIN32 "\n" MIN32 "\n";

    assert_refused(
        goldstep("sim matmul " SMALL_ARRAY " %s", operands(MAX32 "," MAX32 ",3\n", column)),
        "overflows");
    assert_refused(
        goldstep("sim matmul " SMALL_ARRAY " %s", operands(MIN32 "," MIN32 "," MAX32 "\n", column)),
        "overflows");
}

Test(matmul, shows_each_tick_of_the_wavefront)
{
    const char *files = operands("1,2\n-3,4\n5,6\n", "7,8,9\n10,-11,12\n");

    assert_json(assert_passes(goldstep("sim matmul %s --ticks", files)), "ticks",
                "[[7,0,0,0,0,0,0,0,0],[27,8,0,-21,0,0,0,0,0],[27,-14,9,19,-24,0,35,0,0],"
                "[27,-14,33,19,-68,-27,95,40,0],[27,-14,33,19,-68,21,95,-26,45],"
                "[27,-14,33,19,-68,21,95,-26,117]]");
}

Test(matmul, reproduces_the_published_ticks)
{
    const char *matrix = "3 4 2\n2 5 3\n3 2 5\n";

    if (!g_file_test(TICKS, G_FILE_TEST_EXISTS))
        cr_skip_test("%s is absent", TICKS);

    struct gs_matrix *expected = gs_matrix_read(TICKS, NULL);
    struct outcome outcome = goldstep("sim matmul %s --ticks", operands(matrix, matrix));

    cr_assert_eq(json_array_size(field(assert_passes(outcome), "ticks")), gs_matrix_rows(expected));
    for (size_t tick = 0; tick < gs_matrix_rows(expected); tick++)
        for (size_t cell = 0; cell < 9; cell++)
            cr_assert_eq(field_number(outcome, formatted("ticks.%zu.%zu", tick, cell)),
                         gs_matrix_integer(expected, tick, cell + 1));
    gs_matrix_free(expected);
}

Test(matmul, refuses_bad_options)
{
    const char *cases[][2] = {
        {"--random 4x4", "MxNxK"},
        {"--random 4x0x4", "MxNxK"},
        {"--random 4x-4x4", "MxNxK"},
        {"--random 9000x9000x1", "the product is 9000 x 9000, past the limit"},
        {"--random 512x512x512 --ticks", "--ticks would show"},
        {"--random 2x2x2 --a a.csv", "either"},
        {"--a a.csv", "--a needs --b"},
        {"--a missing.csv --b missing.csv", "missing.csv"},
        {"--save c.doc", "c.doc"},
        {"-G Width=12", "8, 16 or 32"},
        {"-G Rows=0", "from 1 to 64"},
        {"-G Depth=4", "Depth"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(goldstep("sim matmul %s", cases[i][0]), cases[i][1]);
}

Test(matmul, refuses_operands_that_it_cannot_multiply)
{
    assert_refused(goldstep("sim matmul %s", operands("1,2\n", "1,2\n")), "a row for each column");
    assert_refused(goldstep("sim matmul %s", operands("1\n2.5\n", "1\n")), "a.csv:2");
    assert_refused(goldstep("sim matmul %s", operands("1\n", "2147483648\n")), "b.csv:1");
    assert_refused(goldstep("sim matmul %s -G Width=8", operands("1\n128\n", "1\n")), "a.csv:2");
}

Test(matmul, catches_a_product_that_lost_its_sign)
{
    struct outcome outcome =
        with_fault("matmul_cell", "64'(product)", "64'(product[62:0])", SMALL_ARRAY);

    assert_fails(outcome, "mismatch", "out_c_o");
}
