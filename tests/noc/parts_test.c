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
