#include "float32/float32_support.h"

Test(float32, matches_c_on_corner_cases_and_random_operands)
{
    assert_units_match_c(200000);
}
