#include "soc_support.h"
#include "support/block_fault.h"

Test(soc_slow, runs_the_applications_on_2x3)
{
    assert_applications(2, 3);
}

Test(soc_slow, runs_the_applications_on_8x8)
{
    assert_applications(8, 8);
}

Test(soc_slow, floods_far_past_the_first_budget)
{
    assert_contains(
        field_text(assert_passes(goldstep("sim soc sw/apps/flood.c -D MESSAGES=100")), "output"),
        "node 5 received 600 messages");
}

Test(soc_slow, takes_a_ram_of_any_size)
{
    assert_prints(goldstep("sim soc --mesh 1x1 -G MemoryKiB=25"), flood_output(1));
}

Test(soc_slow, names_the_function_and_both_values_of_a_difference)
{
    struct outcome run = sim_with_fault("rtl/core/core_multiplier.sv", "{1'b0, b_i[15:0]}",
                                        "{b_i[15], b_i[15:0]}", "soc sw/apps/kernels.c --mesh 1x1");

    assert_fails(run, "mismatch", "(node 0, at 0x0010");
    assert_contains(field_text(run, "failure.message"), " main, the core writes 0x");
    cr_assert_str_neq(field_text(run, "failure.expected"), field_text(run, "failure.actual"));
    assert_has_wave(run);
}

Test(soc_slow, catches_a_ram_that_writes_whole_words)
{
    assert_fails(sim_with_fault("rtl/soc/soc_tile.sv", "to_ram ? lanes", "to_ram ? 4'b1111",
                                "soc --mesh 1x1"),
                 "mismatch", "the reference writes");
}

Test(soc_slow, catches_a_console_that_loses_a_bit)
{
    assert_fails(sim_with_fault("rtl/soc/soc_registers.sv", "notice_value_o <= word_i",
                                "notice_value_o <= word_i & ~32'd1", "soc --mesh 1x1"),
                 "mismatch", "notice");
}

Test(soc_slow, tells_a_stuck_core_from_a_deadlock)
{
    assert_fails(sim_with_fault("rtl/core/core.sv", "x_waits  = !divided", "x_waits  = 1'b1",
                                "soc --mesh 1x1"),
                 "hang", "the core has stopped");
}
