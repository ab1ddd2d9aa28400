#include "designs.h"

#define CROSSING "run " DESIGNS "crossing.sv"
#define CROSSING_STREAM CROSSING " --golden " DESIGNS "crossing_golden.c --cycles 5000"

Test(clocks, serve_falling_gated_and_divided_edges)
{
    assert_passes(goldstep("run " DESIGNS "edges.sv --golden " DESIGNS "edges_golden.c"));
}

Test(clocks, may_be_read_as_data_by_a_design_with_no_other_trigger)
{
    const char *design = scratch_write(
        "sampler.sv", "module sampler(input clk, input [7:0] d, output logic [7:0] q,\n"
                      "               output [7:0] mixed);\n"
                      "  assign mixed = (d + 8'd1) ^ {8{clk}};\n"
                      "  always @(posedge clk) q <= mixed;\n"
                      "endmodule\n");

    assert_passes(goldstep("run %s --vectors %s", design,
                           scratch_write("v.csv", "d,mixed,q\n1,2,x\n7,8,0xfd\n0,1,0xf7\n")));
}

Test(clocks, carry_streams_at_any_periods)
{
    static const char *const periods[][2] = {{"10", "10"}, {"10", "3.333"}, {"2.5", "71"}};

    for (size_t i = 0; i < G_N_ELEMENTS(periods); i++) {
        struct outcome run = assert_passes(
            goldstep(CROSSING_STREAM " --stream wr:rd --clock wr_clk=%s --clock rd_clk=%s",
                     periods[i][0], periods[i][1]));

        assert_contains(run.messages, "reset wr_rst (active high), reset rd_rst_n (active low)");
        assert_contains(run.messages, "payload rd_data, clock rd_clk");
    }
}

Test(clocks, matter_to_a_stream)
{
    struct outcome run = goldstep(
        CROSSING_STREAM " --stream wr@wr_clk:rd@wr_clk --clock wr_clk=10 --clock rd_clk=33");

    cr_assert_eq(run.status, 1);
    assert_has_wave(run);
}

Test(clocks, keep_their_periods)
{
    // The reset ends just after an edge of wr_clk, and rd_clk's fifth edge falls with the next.
    const char *vectors = scratch_write("v.csv", "ticks\n4\n9\n14\n19\n");

    assert_passes(goldstep(CROSSING " --vectors %s --clock wr_clk=10 --clock rd_clk=2", vectors));
}

Test(clocks, are_refused_unless_they_are_one_bit_inputs)
{
    assert_refused(goldstep(CROSSING_STREAM " --clock clk"), "has no port 'clk'");
    assert_refused(goldstep(CROSSING_STREAM " --clock wr_data"), "not a one-bit input");
    assert_refused(goldstep(CROSSING_STREAM " --clock wr_clk=0"), "a period is in ns");
    assert_refused(goldstep(CROSSING_STREAM " --reset '!wr_ready'"), "not a one-bit input");
}
