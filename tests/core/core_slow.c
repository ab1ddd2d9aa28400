#include "core_support.h"

Test(core_slow, matches_the_reference_on_many_seeds)
{
    assert_passes(random_programs("rtl/core", "--seeds 10 --cycles 5000000"));
}

static void assert_caught(const char *module, const char *from, const char *to)
{
    const char *mutant = scratch_mutant(formatted("rtl/core/%s.sv", module), from, to);

    assert_fails(random_programs(kept(g_path_get_dirname(mutant)), ""), "mismatch", "expected");
}

Test(core_slow, catches_a_missing_bypass)
{
    assert_caught("core_registers", " || rs2_i == write_rd_i;", ";");
}

Test(core_slow, catches_a_return_to_a_stale_address)
{
    assert_caught("core_registers", " && write_rd_i != Ra;", ";");
}

Test(core_slow, catches_a_missing_wait_for_a_load)
{
    assert_caught("core", "(x_rd_q == d_rs1 || x_rd_q == d_rs2)", "x_rd_q == d_rs1");
}

Test(core_slow, catches_a_wrong_sign_in_division_by_zero)
{
    assert_caught("core_divider", " && b_i != 0", "");
}

Test(core_slow, catches_a_wrong_sign_in_mulhsu)
{
    assert_caught("core_multiplier", "!funct3_i[1]", "funct3_i != 3");
}

Test(core_slow, catches_an_access_by_an_interrupted_instruction)
{
    assert_caught("core", "!misaligned && !interrupts", "!misaligned");
}

Test(core_slow, catches_a_write_by_an_interrupted_csr_instruction)
{
    assert_caught("core_csrs", "writes && !interrupts_o", "writes");
}

Test(core_slow, catches_an_illegal_instruction_that_is_executed)
{
    assert_caught("core_decoder", "funct3 != 3 && funct3 < 6", "funct3 != 3");
}
