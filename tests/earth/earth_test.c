#include "support/command.h"

Test(earth, matches_its_reference_and_reaches_every_fault)
{
    struct outcome run = assert_passes(goldstep("sim earth"));

    cr_assert_eq(json_array_size(field(run, "endings")), 1 + 9);
    for (int ending = 0; ending <= 9; ending++)
        cr_expect_gt(field_number(run, formatted("endings.%d", ending)), 0, "%d", ending);
    cr_assert_eq(json_array_size(field(run, "uncompared")), 0);
}

Test(earth, refuses_bad_parameters)
{
    assert_refused(goldstep("sim earth -G QueueDepth=3"), "powers of two");
    assert_refused(goldstep("sim earth -G Nodes=65"), "from 1 to 64");
    assert_refused(goldstep("sim earth -G MemoryKiB=8 -G FrameKiB=8"), "from 1 to 7");
}
