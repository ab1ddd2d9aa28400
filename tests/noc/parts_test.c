// The parts of the network that are of use alone.

#include "noc/noc_support.h"

#define FIXTURES "tests/noc/fixtures/"

Test(noc_parts, the_arbiter_matches_a_search_from_the_last_winner)
{
    assert_passes(goldstep("run rtl/common/round_robin_arbiter.sv -G Requests=5 --golden " FIXTURES
                           "arbiter_golden.c"));
}

Test(noc_parts, a_router_works_alone)
{
    assert_passes(goldstep("run " NOC_SOURCES " rtl/noc/noc_router.sv " FIXTURES "router_driver.c "
                           "--model router=noc_router,Cols=4,Rows=4,Channels=2,Depth=2,Width=23"));
}

Test(noc_parts, the_registers_follow_their_map)
{
    assert_passes(
        goldstep("run " NOC_SOURCES " " FIXTURES "noc_pair.sv " FIXTURES "registers_driver.c"));
}

static void assert_matches_each_cycle(const char *part, const char *parameters)
{
    assert_passes(goldstep("run " NOC_SOURCES " rtl/noc/noc_%s.sv %s --golden " FIXTURES
                           "%s_golden.c",
                           part, parameters, part));
}

Test(noc_parts, a_switch_gives_each_input_its_weighted_turn)
{
    assert_matches_each_cycle("switch", "-G Cols=3 -G Rows=3 -G Depth=2 -G Width=2");
}

Test(noc_parts, a_link_a_sender_and_the_registers_keep_their_timing)
{
    assert_matches_each_cycle("link", "");
    assert_matches_each_cycle("sender", "-G Cols=3 -G Rows=4 -G Vcs=3 -G Depth=2 -G Width=4");
    assert_matches_each_cycle("registers", "");
}
