#include "support/command.h"

TestSuite(synth, .timeout = 300);

// The module `dut`, whose ports are on line 1 and whose body starts on line 2.
static const char *module(const char *ports, const char *body)
{
    return scratch_write("dut.sv", formatted("module dut(%s);\n%s\nendmodule\n", ports, body));
}

static struct outcome synth(const char *file, const char *options)
{
    struct outcome outcome = shell("goldstep synth '%s' %s --json", file, options);
    static json_t *reports;

    outcome.report = json_loads(outcome.output, 0, NULL);
    cr_assert(json_is_object(outcome.report), "not one JSON object:\n%s", outcome.messages);
    reports = reports ? reports : json_array();
    json_array_append_new(reports, outcome.report);
    return outcome;
}

static struct outcome passing(const char *file, const char *options)
{
    return assert_passes(synth(file, options));
}

#define ICE40 "--family ice40 "
#define assert_figure(outcome, path, figure) \
    cr_assert_eq(field_number(outcome, path), figure, "%s is %g", path, field_number(outcome, path))

static void assert_fault(const char *ports, const char *body, const char *cause, const char *words)
{
    struct outcome outcome = assert_fails(synth(module(ports, body), ""), "fault", words);

    cr_assert_str_eq(field_text(outcome, "failure.cause"), cause);
}

Test(synth, counts_each_resource_in_both_families)
{
    struct outcome outcome =
        passing(module("input clk, we, input [8:0] wa, ra, input [15:0] d, output logic [15:0] q,"
                       "input [5:0] a, b, output [11:0] p, output logic [2:0] r",
                       "logic [15:0] m[512];\n"
                       "always_ff @(posedge clk) if (we) m[wa] <= d; else q <= m[ra];\n"
                       "always_ff @(posedge clk) r <= a[2:0];\n"
                       "assign p = a * b;"),
                "");

    assert_figure(outcome, "xilinx.ram_blocks", 1);
    assert_figure(outcome, "xilinx.dsps", 1);
    assert_figure(outcome, "xilinx.flip_flops", 3);
    assert_figure(outcome, "ice40.ram_blocks", 2);
    assert_figure(outcome, "ice40.dsps", 0);
    assert_figure(outcome, "ice40.flip_flops", 3);
    cr_assert_gt(field_number(outcome, "ice40.luts"), 36);
}

Test(synth, times_more_ports_than_pins_and_counts_none_of_them)
{
    struct outcome outcome =
        passing(module("input [127:0] a, b, output [127:0] y", "assign y = a ^ b;"), ICE40);

    assert_figure(outcome, "ice40.luts", 128);
    assert_figure(outcome, "ice40.flip_flops", 0);
    cr_assert_geq(field_number(outcome, "ice40.logic_cells"), 3 * 128);
    cr_assert_gt(field_number(outcome, "ice40.mhz"), 100);
    cr_assert_null(field(outcome, "xilinx"));
}

static const char *path_end(struct outcome outcome, const char *member)
{
    size_t steps = json_array_size(field(outcome, "ice40.clocks.0.path"));

    return field_text(outcome, formatted("ice40.clocks.0.path.%zu.%s", steps - 1, member));
}

Test(synth, times_a_path_from_an_input)
{
    const char *file = module("input clk, input [63:0] a, b, output logic [63:0] sum",
                              "always_ff @(posedge clk) sum <= a + b;");
    struct outcome outcome = passing(file, ICE40 "--mhz 50");

    cr_assert(strchr("ab", *field_text(outcome, "ice40.clocks.0.path.0.signal")));
    assert_contains(field_text(outcome, "ice40.clocks.0.path.1.place"), "dut.sv:2");
    cr_assert_str_eq(path_end(outcome, "signal"), "sum[63]");
    cr_assert_float_eq(field_number(outcome, "ice40.clocks.0.ns"),
                       1000 / field_number(outcome, "ice40.mhz"), 0.02);
    assert_fails(synth(file, ICE40 "--mhz 200"), "fault", "short of 200 MHz");
}

Test(synth, times_each_clock_with_its_own_outputs)
{
    const char *file = module("input fast, slow, d, output logic q, output [63:0] next",
                              "logic [63:0] r;\n"
                              "always_ff @(posedge fast) q <= q ^ d;\n"
                              "always_ff @(posedge slow) r <= {r[62:0], q};\n"
                              "assign next = r + 1;");
    struct outcome outcome = assert_fails(synth(file, ICE40 "--mhz 200"), "fault", "slow reaches");

    cr_assert_eq(json_array_size(field(outcome, "ice40.clocks")), 2);
    cr_assert_eq(json_array_size(field(outcome, "faults")), 1);
    passing(file, ICE40 "--mhz 200 --clock slow=20");
    assert_fails(synth(file, ICE40 "--clock fast=1"), "fault", "fast reaches");
}

Test(synth, gives_the_area_of_what_does_not_fit)
{
    const char *file =
        module("input clk, we, input [13:0] a, input [15:0] d, output logic [15:0] q",
               "logic [15:0] m[16384];\n"
               "always_ff @(posedge clk) if (we) m[a] <= d; else q <= m[a];");
    struct outcome outcome = passing(file, ICE40);

    assert_figure(outcome, "ice40.ram_blocks", 64);
    assert_contains(field_text(outcome, "ice40.misfit"), "64 RAM blocks, and the part has 32");
    cr_assert_null(field(outcome, "ice40.mhz"));
    assert_fails(synth(file, ICE40 "--mhz 1"), "fault", "does not fit");
}

Test(synth, fails_on_a_latch)
{
    const char *ports = "input en, input [3:0] d, output logic [3:0] q";

    assert_fault(ports, "always @* if (en) q = d;", "latch", "dut.sv:2: 'q' is a latch");
    assert_fault(ports, "logic [3:0] held;\nalways_comb if (en) held = d;\nassign q = ~held;",
                 "latch", "dut.sv:2: 'held' is a latch");
}

Test(synth, fails_on_a_loop)
{
    const char *ports = "input [3:0] a, output [3:0] y";

    scratch_write("next.sv", "module next(input [3:0] i, output [3:0] o);\n"
                             "assign o = i + 1;\nendmodule\n");
    assert_fault(ports, "wire [3:0] w;\nnext u(y, w);\nassign y = w & a;", "loop",
                 "dut.sv:4: 'y' is in a combinational loop: y[0] -> w[0] -> y[0]");
    assert_fault(ports, "wire [3:0] w = ~y;\nassign y = ~w;", "loop", "combinational loop");
    assert_fault(ports, "assign y = y & 4'hf;", "loop", "dut.sv:2: 'y'");
    assert_fault("input clk, input [3:0] a, output [3:0] y",
                 "logic [3:0] m[16];\nalways_ff @(posedge clk) m[a] <= a;\nassign y = m[y];",
                 "loop", "dut.sv:4: 'y'");
}

Test(synth, fails_on_multiple_drivers)
{
    const char *ports = "input clk, a, b, output logic y";

    assert_fault(ports, "assign y = a;\nassign y = b;", "drivers",
                 "dut.sv:1: 'y' has multiple drivers: 'a' and 'b'");
    assert_fault(ports, "always @(posedge clk) y <= a;\nalways @(posedge clk) y <= b;", "drivers",
                 "dut.sv:3");
    assert_fault(ports, "assign y = a & b;\nassign y = 0;", "drivers", "a constant");
    scratch_write("copy.sv", "module copy(input i, output o);\nassign o = i;\nendmodule\n");
    assert_fault(ports, "copy u(a, y);\nassign y = 0;", "drivers", "'u.o' and a constant");
    assert_fault(ports, "always @(posedge clk) y <= a;\nalways @* y = b;", "drivers", "'y'");
    assert_fault(ports, "assign y = a ? b : 1'bz;\nassign y = clk;", "drivers", "'clk'");
}

Test(synth, passes_what_only_looks_like_a_fault)
{
    struct outcome outcome =
        passing(module("input clk, en, input [3:0] a, output [4:0] chain, output logic [3:0] x, y,"
                       "inout pad, output seen",
                       "integer i;\nlogic t;\n"
                       "assign chain = {chain[3:0] & a, en};\n"
                       "always @(posedge clk) for (i = 0; i < 4; i++) x[i] <= a[3 - i];\n"
                       "always_comb begin\n"
                       "  y = 0;\n"
                       "  if (en) begin t = a[0]; for (i = 0; i < 4; i++) y[i] = x[i] ^ t; end\n"
                       "end\n"
                       "assign pad = en ? a[0] : 1'bz;\n"
                       "assign pad = a[1] ? a[2] : 1'bz;\n"
                       "assign seen = pad ^ x[0];"),
                ICE40);

    assert_figure(outcome, "ice40.flip_flops", 4);
    cr_assert_eq(json_array_size(field(outcome, "warnings")), 0, "%s", outcome.messages);
}

Test(synth, warns_of_a_net_with_no_driver)
{
    struct outcome outcome =
        passing(module("input a, output y", "wire w;\nassign y = a ^ w;"), ICE40);

    assert_contains(field_text(outcome, "warnings.0"), "dut.sv:2: 'w' has no driver");
}

Test(synth, refuses_what_yosys_cannot_read_or_would_misread)
{
    static const char *const arrays[] = {"pair_t m[2];", "pair_t [1:0] m;", "pair_t other, m [2];",
                                         "typedef pair_t [1:0] two_t; two_t m;"};
    const char *ports = "input [7:0] d, output [7:0] q";

    assert_refused(synth(module(ports, "assign q = 8'(d inside {1, 2});"), ""), "dut.sv:2: ERROR");
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        assert_refused(synth(module(ports, formatted("typedef struct packed {logic [3:0] a, b;} "
                                                     "pair_t;\n%s\nassign m[1] = d, q = m[1];",
                                                     arrays[i])),
                             ""),
                       "dut.sv:3: 'm' is an array");
    scratch_write("part.sv", "module part(input [7:0] d);\nwire [7:0] w = ~d;\nendmodule\n");
    assert_refused(synth(module(ports, "part u(d);\nassign q = u.w;"), ""),
                   "dut.sv:3: Yosys cannot follow the name 'u.w'");
}

Test(synth, takes_odd_paths_macros_parameters_and_memory_files)
{
    const char *file = scratch_write(
        "a b; #[c]/top $1.sv",
        "`include \"bits.svh\"\n"
        "module top #(parameter Less = 0) (input clk, input [1:0] a, output logic [15:0] q);\n"
        "  localparam Width = `BITS + `MORE + (Less < 0 ? Less : 0);\n"
        "  wire [15:0] word;\n"
        "  rom u_rom(a, word);\n"
        "  for (genvar i = 0; i < Width; i++) always_ff @(posedge clk) q[i] <= q[i] ^ word[i];\n"
        "endmodule\n");
    const char *options =
        formatted(ICE40 "-I '%s' -D 'MORE=(1 + 2)' -G Less=-2", scratch_path("x y"));

    scratch_write("x y/bits.svh", "`define BITS 4\n");
    scratch_write("a b; #[c]/rom.sv", "module rom(input [1:0] a, output [15:0] word);\n"
                                      "  logic [15:0] m[4];\n"
                                      "  initial $readmemh(\"rom.hex\", m);\n"
                                      "  assign word = m[a];\n"
                                      "endmodule\n");
    assert_refused(synth(file, options), "rom.hex");
    scratch_write("x y/rom.hex", "ff 0 0 0\n");

    struct outcome outcome = passing(file, options);
    assert_figure(outcome, "ice40.flip_flops", 5);
    assert_contains(path_end(outcome, "place"), "a b; #[c]/top $1.sv:2");

    // The bits that can never toggle go, so a stale result would show.
    scratch_write("a b; #[c]/rom.hex", "3 0 0 0\n");
    cr_assert_lt(field_number(passing(file, options), "ice40.luts"),
                 field_number(outcome, "ice40.luts"));
}

Test(synth, places_and_routes_a_design_once)
{
    const char *file = module("input a, b, output y", "assign y = a & b;");
    const char *spy =
        scratch_write("spy", formatted("#!/bin/sh\necho run >>%s\nexec nextpnr-ice40 \"$@\"\n",
                                       scratch_path("log")));
    const char *command = formatted("NEXTPNR_ICE40=%s goldstep synth %s " ICE40, spy, file);

    cr_assert_eq(shell("chmod +x %s && %s && %s --mhz 9", spy, command, command).status, 0);
    cr_assert_str_eq(contents_of(scratch_path("log")), "run\n");
}

Test(synth, refuses_a_clock_that_it_would_not_check)
{
    const char *file = module("input clk, output y", "assign y = clk;");

    assert_refused(synth(file, "--family xilinx --mhz 50"), "only iCE40 is timed");
    assert_refused(synth(file, "--family ecp5"), "xilinx or ice40");
    assert_refused(synth(file, "--clock clock=10"), "no port 'clock'");
    assert_refused(synth(module("input clk, en, output logic q",
                                "wire gated = clk & en;\nalways_ff @(posedge gated) q <= ~q;"),
                         ICE40 "--clock clk=0.1"),
                   "no path is timed by 'clk'");
}

Test(synth, the_table_fails_when_a_block_misses_its_clock)
{
    const char *table = "scripts/synth/table.sh goldstep";
    const char *list = scratch_write("rtl/block/synth.txt", "# MHz\r\n\r\nnot_gate 50 Width=3\r\n"
                                                            "not_gate 5000 Width=3");

    scratch_write("rtl/block/not_gate.sv",
                  "module not_gate #(Width = 1) (input [Width-1:0] a, output [Width-1:0] y);\n"
                  "assign y = ~a;\nendmodule\n");

    struct outcome outcome = shell("%s %s", table, list);
    cr_assert_eq(outcome.status, 1, "%s%s", outcome.output, outcome.messages);
    cr_assert(g_regex_match_simple("Width=3 +3 +0 +0 +0 +3 +0 +0 +[\\d.]+ +50 +pass",
                                   outcome.output, 0, 0),
              "%s", outcome.output);
    assert_contains(outcome.output, "short of 5000 MHz");

    outcome = shell("%s %s", table, scratch_write("rtl/block/synth.txt", "not_gate Width=3\n"));
    cr_assert_eq(outcome.status, 2);
    assert_contains(outcome.messages, "synth.txt:1:");
}
