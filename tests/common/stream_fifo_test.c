#include "support/command.h"

#define FIFO "rtl/common/stream_fifo.sv"
#define AGAINST_GOLDEN "--golden tests/common/fixtures/stream_fifo_golden.c --stream in:out"

Test(stream_fifo, keeps_order_under_stalls)
{
    assert_passes(goldstep("run " FIFO " " AGAINST_GOLDEN));
}

Test(stream_fifo, holds_exactly_its_depth_and_moves_a_word_a_cycle)
{
    const char *vectors = scratch_write(
        "fill.csv", "in_valid_i,in_data_i,out_ready_i,in_ready_o,out_valid_o,out_data_o\n"
                    "1,1,0,1,0,x\n"
                    "1,2,0,1,1,1\n"
                    "1,3,0,1,1,1\n"
                    "1,4,0,1,1,1\n"
                    "1,5,1,0,1,1\n"
                    "1,5,1,1,1,2\n"
                    "0,0,1,1,1,3\n"
                    "0,0,1,1,1,4\n"
                    "1,6,1,1,1,5\n"
                    "0,0,1,1,1,6\n"
                    "0,0,1,1,0,x\n");

    assert_passes(goldstep("run " FIFO " --vectors %s", vectors));
}

Test(stream_fifo, refuses_a_depth_that_is_no_power_of_two)
{
    assert_refused(goldstep("run " FIFO " -G Depth=6 " AGAINST_GOLDEN), "power_of_two");
}
