#include "systolic/align_support.h"

static void assert_caught(const char *module, const char *from, const char *to, const char *output)
{
    assert_fails(
        sim_with_fault(formatted("rtl/systolic/%s.sv", module), from, to, "align " SMALL_ALIGNER),
        "mismatch", output);
}

// The longest protein scores over 28,000 against itself, so this needs the wide array.
Test(align, gives_the_published_scores_of_proteins)
{
    assert_published_scores(SEQUENCES "proteins.fasta", SEQUENCES "proteins.fasta",
                            "--matrix " SEQUENCES "BLOSUM62 --gap-open 11 --gap-extend 1",
                            SEQUENCES "proteins_blosum62_open11_ext1.csv", 105);
}

Test(align, passes_its_built_in_input_at_other_sizes)
{
    assert_passes(goldstep("sim align"));
    assert_passes(goldstep("sim align -G Cells=1 -G Width=32 --seeds 3"));
    assert_passes(goldstep("sim align -G Cells=10 -G Width=10 -G Letters=16 --seeds 3"));
}

Test(align, widens_its_scores_to_fit)
{
    const char *files = sequences(">\nACGT\n", ">\nACGT\n>\nG\n");
    struct outcome outcome = assert_passes(
        goldstep("sim align -G Cells=1 %s --match 32767 --mismatch -32768 --gap-open 32767 "
                 "--gap-extend 32767 --global",
                 files));

    cr_assert_eq(field_number(outcome, "scores.0.0"), 4 * 32767);
    cr_assert_eq(field_number(outcome, "scores.0.1"), -2 * 32767);
}

Test(align, catches_a_gap_that_leaks_into_the_next_target)
{
    assert_caught("align_cell", "kind_q == align_pkg::Last ? first_e_q : next_e", "next_e", "out_");
}

Test(align, catches_an_overflow_in_an_inner_row)
{
    assert_caught("align_cell", "overflow_i || ", "", "out_overflow_o");
}

Test(align, catches_a_result_queue_that_overruns)
{
    assert_caught("align", "2 << $clog2(Cells + 6)", "2 << $clog2(Cells + 1)", "out_");
}
