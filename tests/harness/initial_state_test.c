#include "designs.h"

static struct outcome with_pick(int pick, const char *options)
{
    return goldstep("run " DESIGNS "forgetful.sv --vectors %s %s",
                    scratch_write("v.csv", formatted("pick,seen\n%d,0\n", pick)), options);
}

Test(initial_state, does_not_matter_to_a_design_that_ignores_it)
{
    assert_passes(with_pick(0, ""));
}

// Half of these seeds start the bit at the value that looks right.
Test(initial_state, of_a_single_bit_fails_on_every_seed)
{
    for (int seed = 1; seed <= 4; seed++)
        for (int pick = 1; pick <= 2; pick++)
            assert_has_wave(assert_fails(with_pick(pick, formatted("--seed %d", seed)), "mismatch",
                                         "depends on the initial state"));
}

// All zeros and all ones both pass these.
Test(initial_state, differs_between_variables_and_between_words)
{
    for (int pick = 3; pick <= 4; pick++) {
        assert_has_wave(
            assert_fails(with_pick(pick, ""), "mismatch", "depends on the initial state"));
        assert_passes(with_pick(pick, "--init ones"));
    }
}

Test(initial_state, differs_between_seeds)
{
    struct outcome run = with_pick(3, "--seeds 3");

    cr_assert_str_neq(field_text(run, "runs.0.failure.actual"),
                      field_text(run, "runs.1.failure.actual"));
    cr_assert_str_neq(field_text(run, "runs.1.failure.actual"),
                      field_text(run, "runs.2.failure.actual"));
}

Test(initial_state, can_be_chosen)
{
    assert_passes(with_pick(1, "--init zero"));
    assert_passes(with_pick(2, "--init ones"));
    cr_assert_null(
        strstr(field_text(with_pick(1, "--init ones"), "failure.message"), "initial state"));
}

Test(initial_state, is_not_blamed_for_a_plain_fault)
{
    struct outcome run =
        assert_fails(goldstep(FIFO_STREAM " --set fault_i=%d", DROPS_VALID), "protocol", "fell");

    cr_assert_null(strstr(field_text(run, "failure.message"), "initial state"));
}

Test(initial_state, that_halts_the_design_fails_on_every_seed)
{
    for (int seed = 1; seed <= 4; seed++)
        assert_fails(goldstep(SPLITTER " --stream in:out --set flaw_i=1 --seed %d", seed), "hang",
                     "depends on the initial state");
}

Test(initial_state, of_a_valid_fails_though_no_result_is_due_yet)
{
    assert_passes(goldstep(SPLITTER " --latency 1 --set flaw_i=0"));
    for (int seed = 1; seed <= 4; seed++)
        assert_fails(goldstep(SPLITTER " --latency 1 --set flaw_i=2 --seed %d", seed), "mismatch",
                     "depends on the initial state");
}

Test(initial_state, is_not_compared_while_a_setup_drives_the_reset)
{
    assert_passes(goldstep(SPLITTER " --latency 1 --set flaw_i=0 --setup %s",
                           scratch_write("setup.csv", "rst_ni\n0\n0\n1\n")));
}
