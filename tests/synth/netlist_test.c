#include "support/command.h"

static struct outcome run(const char *design, const char *vectors, const char *options)
{
    return goldstep("run %s --vectors %s %s", scratch_write("dut.sv", design),
                    scratch_write("dut.csv", vectors), options);
}

static struct outcome assert_only_gates_fail(const char *design, const char *vectors)
{
    assert_passes(run(design, vectors, ""));
    return assert_fails(run(design, vectors, "--netlist"), "mismatch", "y");
}

Test(netlist, catches_a_reset_that_only_simulation_has_and_leaves_a_wave)
{
    assert_has_wave(assert_only_gates_fail("module dut(input clk, rst, output logic [7:0] y);\n"
                                           "  always_ff @(posedge clk) begin\n"
                                           "    y <= y + 1;\n"
                                           "    // synopsys translate_off\n"
                                           "    if (rst) y <= 0;\n"
                                           "    // synopsys translate_on\n"
                                           "  end\n"
                                           "endmodule\n",
                                           "y\n0\n1\n2\n"));
}

Test(netlist, catches_a_priority_case_that_is_marked_parallel)
{
    assert_only_gates_fail(
        "module dut(input [1:0] request, input [3:0] a, b, output logic [3:0] y);\n"
        "  always_comb (* parallel_case *) casez (request)\n"
        "    2'b?1: y = a;\n"
        "    2'b1?: y = b;\n"
        "    default: y = 0;\n"
        "  endcase\n"
        "endmodule\n",
        "request,a,b,y\n1,1,2,1\n2,1,2,2\n3,1,2,1\n");
}

Test(netlist, catches_a_slip_in_a_module_that_only_synthesis_uses)
{
    scratch_write("fast_half.sv", "module fast_half(input signed [3:0] a, output [3:0] y);\n"
                                  "  assign y = a >> 1;\n"
                                  "endmodule\n");
    assert_only_gates_fail("module dut(input signed [3:0] a, output signed [3:0] y);\n"
                           "`ifdef SYNTHESIS\n"
                           "  fast_half u_half(.a, .y);\n"
                           "`else\n"
                           "  assign y = a >>> 1;\n"
                           "`endif\n"
                           "endmodule\n",
                           "a,y\n6,3\n-6,-3\n");
}

Test(netlist, keeps_parameters_structs_arrays_clocks_and_memory_files)
{
    const char *design = scratch_write(
        "dut.sv",
        "typedef struct packed { logic [1:0] index; logic signed [3:0] bias; } request_t;\n"
        "module dut #(parameter int Step = 1) (\n"
        "  input a_clk, b_clk, input request_t request,\n"
        "  input signed [3:0] grid [1:2][2], spare [2],  // picked from; see below\n"
        "  output logic [7:0] word = 0, output logic [7:0] ticks = 0, output signed [7:0] picks "
        "[2:0]);\n"
        "  logic [7:0] rom[4];\n"
        "  initial $readmemh(\"rom.hex\", rom);\n"
        "  always_ff @(posedge a_clk) word <= rom[request.index];\n"
        "  always_ff @(posedge b_clk) ticks <= ticks + 8'(Step);\n"
        "  assign picks[0] = 8'(grid[1][1]);\n"
        "  assign picks[1] = 8'(grid[2][0]);\n"
        "  assign picks[2] = 8'(spare[1]);\n"
        "endmodule\n");
    const char *vectors = scratch_write(
        "dut.csv",
        "request.index,grid[1][1],grid[2][0],spare[1],word,picks[0],picks[1],picks[2],ticks\n"
        "3,-2,5,7,0,-2,5,7,x\n"
        "1,1,-8,0,0x44,1,-8,0,x\n"
        "0,0,0,0,0x22,0,0,0,18\n");
    const char *header = scratch_write(
        "step.c", "#include \"dut.h\"\n_Static_assert(dut_param_Step == 3, \"a parameter\");\n");

    scratch_write("rom.hex", "11\n22\n33\n44");
    assert_passes(goldstep("run %s %s --vectors %s -G Step=3 --clock a_clk=10 --clock b_clk=4 "
                           "--netlist",
                           design, header, vectors));
}

Test(netlist, refuses_ports_that_differ_in_synthesis)
{
    assert_refused(run("`ifdef SYNTHESIS\n`define W 4\n`else\n`define W 8\n`endif\n"
                       "module dut(input [`W-1:0] a, output y); assign y = ^a; endmodule\n",
                       "a,y\n1,1\n", "--netlist"),
                   "dut.sv:6: the port 'a' has 8 bits in simulation, but 4 in synthesis");
}

Test(netlist, refuses_a_cast_whose_operator_yosys_would_lose)
{
    static const char design[] = "module dut(input [7:0] a, output [7:0] y);\n"
                                 "  localparam int Step = 4; // not ~8'(Step)\n"
                                 "  assign y = (a - 8'(1)) & %s;\n"
                                 "endmodule\n";

    assert_refused(run(formatted(design, "~8'(Step - 1)"), "a,y\n16,12\n", "--netlist"),
                   "dut.sv:3: in ~8'(...)");
    assert_passes(run(formatted(design, "~(8'(Step - 1))"), "a,y\n16,12\n", "--netlist"));
}
