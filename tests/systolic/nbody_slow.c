#include "systolic/nbody_support.h"

static struct outcome assert_caught(const char *module, const char *from, const char *to,
                                    const char *output)
{
    return assert_fails(
        sim_with_fault(formatted("rtl/systolic/%s.sv", module), from, to, SMALL_NBODY), "mismatch",
        output);
}

Test(nbody, passes_its_built_in_input_at_other_sizes)
{
    assert_passes(goldstep("sim nbody --seeds 3"));
    assert_passes(goldstep("sim nbody -G Cells=1 --seeds 3"));
}

// Each grain's pull on the planet is under half of the last place of the star's.
Test(nbody, sums_thousands_of_small_forces)
{
    enum { GRAINS = 2000 };
    g_autoptr(GString) table = g_string_new("1,0,0,0\n1,1,0,0\n");

    for (int i = 0; i < GRAINS; i++)
        g_string_append_printf(table, "2e-8,1,%de-9,0\n", 1 + i);

    struct outcome outcome = run_bodies(table->str, "");
    assert_force(outcome, 0, 0, 1 + GRAINS * 2e-8);
    cr_assert_lt(field_number(outcome, "worst_error"), 1e-6);
}

Test(nbody, catches_a_stall_that_counts_as_a_body)
{
    assert_has_wave(assert_caught("nbody_control", "valid && !is_here", "!is_here", "out_"));
}

Test(nbody, catches_a_sum_that_does_not_follow_its_scale)
{
    assert_caught("nbody_sum", "sum_o >>> {bytes_q, 3'd0}", "sum_o", "out_force_o");
}

Test(nbody, catches_an_overflow_flag_that_does_not_stick)
{
    assert_caught("nbody_sum", " || (overflow_q && !is_first_q)", "", "out_overflow_o");
}

Test(nbody, catches_a_result_queue_that_overruns)
{
    assert_caught("nbody", "2 << $clog2(Latency + Cells + 4)", "1 << $clog2(Latency)", "out_");
}
