#include "support/command.h"

Test(accidents, a_loop_without_end_in_the_design_is_a_hang)
{
    const char *design = scratch_write(
        "top.sv", "module top(input clk, input [7:0] a, output logic [7:0] n);\n"
                  "  logic [7:0] v;\n"
                  "  always @(posedge clk) for (v = a; !v[7]; v = v << 1) n = n + 1;\n"
                  "endmodule\n");
    struct outcome run = goldstep("run %s --vectors %s --init zero", design,
                                  scratch_write("v.csv", "a,n\n64,0\n0,1\n"));

    assert_has_wave(assert_fails(run, "hang", "a loop in the design never ends, with a=0"));
    cr_assert_eq(field_number(run, "failure.cycle"), 1);
}
