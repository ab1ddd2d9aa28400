#include "core_support.h"

Test(core, matches_the_reference_on_random_programs_with_interrupts_everywhere)
{
    // "After" counts the cycles in which nothing retired: 1 is a bubble, and 2 or more a wait.
    static const char *const must_occur[] = {
        "alu after 0",    "alu after 1",    "branch after 0",   "branch after 1",
        "jump after 0",   "jump after 1",   "multiply after 0", "multiply after 1",
        "load after 0",   "load after 1",   "load after 2",     "store after 0",
        "store after 1",  "store after 2",  "divide after 0",   "divide after 1",
        "system after 0", "system after 1", "other after 0",    "unfetched after 1",
        "cause 0",        "cause 1",        "cause 2",          "cause 3",
        "cause 4",        "cause 5",        "cause 6",          "cause 7",
        "cause 11",
    };
    struct outcome run = assert_passes(random_programs("rtl/core", "--cycles 2000000"));

    for (size_t i = 0; i < G_N_ELEMENTS(must_occur); i++)
        cr_expect_not_null(field(run, formatted("tally.%s", must_occur[i])), "%s", must_occur[i]);
    cr_assert_eq(field_number(run, "division_cycles_interrupted"), 34);
}
