#include "golden/matmul.h"
#include "systolic/grid_support.h"

Test(cannon, passes_its_built_in_input_with_stalls)
{
    assert_passes(goldstep("sim " SMALL_CANNON " --seeds 3"));
}

Test(cannon, keeps_every_cell_busy_for_n_cycles)
{
    const char *files = operands("3 4 2\n2 5 3\n3 2 5\n", "3 4 2\n2 5 3\n3 2 5\n");
    struct outcome outcome = assert_passes(goldstep("sim cannon %s --ticks", files));

    cr_assert_eq(field_number(outcome, "compute_cycles"), 3);
    assert_json(outcome, "ticks",
                "[[9,20,10,10,6,4,15,12,6],[17,24,16,19,14,19,24,22,31],"
                "[23,36,28,25,39,34,28,32,37]]");
    assert_json(outcome, "c", "[[23,36,28],[25,39,34],[28,32,37]]");
}

Test(cannon, multiplies_matrices_that_do_not_divide_the_torus)
{
    const char *files =
        operands("1,-2,0,1\n3,4,1,0\n-5,6,0,0\n0,-7,2,2\n", "8,-9\n11,12\n1,2\n3,4\n");

    assert_json(assert_passes(goldstep("sim " SMALL_CANNON " %s", files)), "c",
                "[[-11,-29],[69,23],[26,117],[-69,-72]]");
}

Test(cannon, follows_one_pair_of_blocks_with_the_next)
{
    enum { SIZE = 3, TURNS = 10 * 4 * 2 * SIZE };
    struct outcome outcome = goldstep("sim " SMALL_CANNON " --random 30x12x6");

    cr_assert_eq(cycles_of(outcome), TURNS + 2 * SIZE + 6);
    cr_assert_eq(field_number(outcome, "compute_cycles"), TURNS);
}

Test(cannon, names_the_element_that_overflows)
{
    const char *files = operands("1,1\n" MIN32 "," MIN32 "\n", MIN32 "\n" MIN32 "\n");

    assert_refused(goldstep("sim " SMALL_CANNON " %s", files),
                   "row 2, column 1 of the product overflows");
}

Test(matmul_reference, flags_partial_sums_in_the_order_of_the_torus)
{
    int32_t a[] = {INT32_MIN, INT32_MIN, INT32_MAX, INT32_MIN, INT32_MIN, INT32_MAX};
    struct matmul_operands in = {2, 1, 3, a, (int32_t[]){INT32_MIN, INT32_MIN, INT32_MIN}};
    int64_t c[2];
    bool overflow[2];

    matmul_reference_by_blocks(&in, 3, c, overflow);
    cr_assert(c[0] == c[1] && overflow[0] && !overflow[1]);
}
