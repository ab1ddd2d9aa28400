// Verilog as other projects lay it out and write it.

#include "support/command.h"

static struct outcome header_of(const char *verilog)
{
    return shell("goldstep header %s", scratch_write("top.sv", verilog));
}

static void assert_advises(struct outcome outcome, const char *cause, const char *advice)
{
    cr_assert_eq(outcome.status, 2);
    assert_contains(outcome.messages, cause);
    assert_contains(outcome.messages, advice);
}

Test(real_sources, packages_are_found_as_modules_are)
{
    scratch_write("base_pkg.sv", "package base_pkg; localparam int Bits = 5; endpackage");
    scratch_write("wide_pkg.sv",
                  "package wide_pkg; localparam int Bits = 2 * base_pkg::Bits; endpackage");
    scratch_write("leaf_pkg.sv", "package leaf_pkg; localparam int Value = 1; endpackage");
    scratch_write("unused_pkg.sv", "package unused_pkg; not Verilog");
    scratch_write("leaf.sv", "module leaf (output [9:0] q); assign q = leaf_pkg::Value; endmodule");

    struct outcome outcome =
        header_of("// not unused_pkg::\n"
                  "module top (output [wide_pkg::Bits-1:0] q); leaf u (q); endmodule");
    cr_assert_eq(outcome.status, 0, "%s", outcome.messages);
    assert_contains(outcome.output, "top_width_q 10");
}

Test(real_sources, a_listed_package_wins_over_one_in_the_folder)
{
    scratch_write("size_pkg.sv", "package size_pkg; localparam int Bits = 5; endpackage");

    struct outcome outcome =
        shell("goldstep header %s %s",
              scratch_write("top.sv", "module top (output [size_pkg::Bits-1:0] q); endmodule"),
              scratch_write("large.sv", "package size_pkg; localparam int Bits = 7; endpackage"));
    assert_contains(outcome.output, "top_width_q 7");
}

Test(real_sources, a_missing_package_or_module_gets_advice)
{
    assert_advises(header_of("module top (output [far_pkg::Bits:0] q); endmodule"), "far_pkg",
                   "Add that package's file");
    assert_advises(header_of("module top; import far_pkg::*; endmodule"), "far_pkg",
                   "Add that package's file");
    assert_advises(header_of("module top; far u (); endmodule"), "far", "Add that module's file");
}

Test(real_sources, a_missing_include_is_not_buried_under_its_effects)
{
    struct outcome outcome =
        header_of("`include \"lib/flops.svh\"\nmodule top; `FLOP(a) endmodule");

    assert_advises(outcome, "lib/flops.svh", "with -I");
    cr_assert_null(strstr(outcome.messages, "`FLOP"), "%s", outcome.messages);
}

Test(real_sources, a_long_generate_loop_is_unrolled)
{
    struct outcome outcome =
        header_of("module top (input [1999:0] d, output [1999:0] q);\n"
                  "  for (genvar i = 0; i < 2000; i++) assign q[i] = d[1999-i];\n"
                  "endmodule\n");

    cr_assert_eq(outcome.status, 0, "%s", outcome.messages);
}

Test(real_sources, a_long_loop_clears_a_memory_and_many_warnings_take_few_lines)
{
    const char *design = scratch_write(
        "table.sv", "module ram (input clk, rst, we, input [8:0] a, d, output [8:0] q, r, s);\n"
                    "  reg [7:0] m[256];\n"
                    "  always @(posedge clk)\n"
                    "    if (rst) for (int i = 0; i < 256; i++) m[i] <= 0;\n"
                    "    else if (we) m[a] <= d;\n"
                    "  assign q = m[a], r = m[0], s = m[1];\n"
                    "endmodule\n");
    const char *vectors = scratch_write("rows.csv", "we,a,d,q\n1,200,5,0\n0,200,0,5\n0,255,0,0\n");
    struct outcome outcome = assert_passes(goldstep("run %s --vectors %s", design, vectors));
    g_auto(GStrv) shown = g_strsplit(outcome.messages, "%Warning", -1);
    const char *path = strstr(outcome.messages, "warnings are in ");

    cr_assert_not_null(path, "%s", outcome.messages);
    path = strchr(path, '/');

    g_auto(GStrv) all =
        g_strsplit(contents_of(kept(g_strndup(path, strcspn(path, "\n")))), "%Warning", -1);
    cr_assert_gt(g_strv_length(shown), 1);
    cr_assert_gt(g_strv_length(all), g_strv_length(shown) + 2);
}

Test(real_sources, a_port_may_have_a_type_that_is_a_parameter)
{
    const char *header = header_of("module top #(type word_t = logic signed [11:0], localparam "
                                   "type pair_t = word_t [1:0])\n"
                                   "  (input word_t a, input pair_t b);\n"
                                   "endmodule\n")
                             .output;

    assert_contains(header, "int16_t a; // 12 bits");
    assert_contains(header, "top_width_b 24");
}

Test(real_sources, a_model_may_have_a_header_named_like_the_module)
{
    const char *design = scratch_write(
        "twice.sv",
        "module twice (input [6:0] a, output [7:0] y); assign y = {a, 1'b0}; endmodule");
    const char *golden =
        "#include \"twice.h\"\n#include \"NAME.h\"\n"
        "void NAME_golden(const NAME_in *in, NAME_out *out) { out->y = twice(in->a); }\n";
    g_auto(GStrv) pieces = g_strsplit(golden, "NAME", -1);

    scratch_write("twice.h", "#pragma once\nstatic int twice(int a) { return 2 * a; }\n");
    assert_refused(goldstep("run %s --golden %s", design,
                            scratch_write("hidden.c", kept(g_strjoinv("twice", pieces)))),
                   "With --model rtl=twice");
    assert_passes(goldstep("run %s --model rtl=twice --golden %s", design,
                           scratch_write("renamed.c", kept(g_strjoinv("rtl", pieces)))));
}
