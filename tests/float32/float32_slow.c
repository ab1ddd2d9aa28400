#include "float32/float32_support.h"

static void assert_caught(const char *unit, const char *from, const char *to, const char *output)
{
    const char *mutant = scratch_mutant(formatted("rtl/common/float32_%s.sv", unit), from, to);

    assert_fails(run_units(200000, mutant), "mismatch", output);
}

Test(float32, matches_c_on_ten_million_operands)
{
    assert_units_match_c(10000000);
}

Test(float32, catches_ties_that_round_up)
{
    assert_caught("round", "(sticky_q || truncated_q[0])", "(sticky_q || 1'b1)", "_o");
}

Test(float32, catches_a_sticky_bit_lost_in_a_subnormal)
{
    assert_caught("round", "subnormal[24:0] != '0", "subnormal[24:9] != '0", "product_o");
}

Test(float32, catches_a_conversion_that_ignores_the_lowest_bits)
{
    assert_caught("from_int", "normalized[38:0] != '0", "normalized[38:2] != '0", "converted_o");
}

Test(float32, catches_a_sum_that_loses_its_sticky_bit)
{
    assert_caught("add", "shifted[25:0] != '0", "shifted[25:20] != '0", "sum_o");
}

Test(float32, catches_a_root_that_ignores_its_remainder)
{
    assert_caught("sqrt", "root[0] || is_inexact", "root[0]", "root_o");
}
