// The counters alone, at sizes that no whole search could reach.

#include "support/command.h"

static void assert_matches(const char *part, const char *options)
{
    assert_passes(goldstep(
        "run rtl/similarity/similarity_%s.sv --golden tests/similarity/fixtures/%s_golden.c "
        "--cycles 400000 %s",
        part, part, options));
}

Test(similarity_parts, the_counters_hold_to_their_top_bits)
{
    assert_matches("control", "");
    assert_matches("sequencer", "-G Lanes=24 -G Stride=72");
    assert_matches("row_counter", "-G Lanes=24 -G Stride=123456789 -G First=48");
}
