#include "support/command.h"

Test(real_clocks, each_stream_finds_its_side_of_a_crossing)
{
    const char *design = scratch_write(
        "top.sv",
        "module top (input wclk, rclk, rst, in_valid, out_ready, output in_ready, out_valid,\n"
        "            input [7:0] in_data, output reg [7:0] out_data);\n"
        "  reg sent, taken;\n"
        "  assign in_ready = sent == taken, out_valid = sent != taken;\n"
        "  always @(posedge wclk) if (in_ready) out_data <= in_data;\n"
        "  always @(posedge wclk) sent <= !rst && sent ^ (in_valid && in_ready);\n"
        "  always @(posedge rclk) taken <= !rst && taken ^ (out_valid && out_ready);\n"
        "endmodule\n");
    const char *beats = scratch_write("beats.csv", "1\n2\n3\n4\n5\n6\n7\n8\n");
    struct outcome outcome = assert_passes(
        goldstep("run %s --clock wclk=10 --clock rclk=27 --stream in:out --input %s --expect %s",
                 design, beats, beats));

    assert_contains(outcome.messages, "payload out_data, clock rclk");
}
