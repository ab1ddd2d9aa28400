#include "support/command.h"

#define VECTORS "a,y\n1,6\n"

// From the scratch folder, by relative paths.
static struct outcome run_there(const char *arguments)
{
    scratch_write("v.csv", VECTORS);
    return shell("cd %s && goldstep run %s --vectors v.csv", scratch_path(""), arguments);
}

static void assert_status(struct outcome run, int status)
{
    cr_assert_eq(run.status, status, "%s%s", run.output, run.messages);
}

Test(sources, may_have_packages_in_any_order_and_includes)
{
    scratch_write("inc/step.vh", "`define STEP (`BASE + 1)\n");
    scratch_write(
        "a_top.sv",
        "module a_top(input [7:0] a, output [7:0] y); leaf u(.a(a + b_pkg::B), .y); endmodule\n");
    scratch_write("b_pkg.sv", "package b_pkg; localparam [7:0] B = c_pkg::C; endpackage\n");
    scratch_write("c_pkg.sv",
                  "`include \"step.vh\"\npackage c_pkg; localparam [7:0] C = `STEP; endpackage\n");
    scratch_write("leaf.sv",
                  "module leaf(input [7:0] a, output [7:0] y); assign y = a; endmodule\n");
    assert_status(run_there("a_top.sv b_pkg.sv c_pkg.sv -Iinc -DBASE=4"), 0);

    scratch_write("lists/more.f", "../c_pkg.sv // beside this list\n");
    scratch_write(
        "lists/all.f",
        "\xEF\xBB\xBF# the design\r\n+incdir+inc +define+BASE=4\r\n/* two\r\n lines */ a_top.sv\r\n"
        "${HERE}/b_pkg.sv\r\n-f more.f\r\n");
    assert_status(
        shell("cd %s && HERE=. goldstep run -f lists/all.f --vectors v.csv", scratch_path("")), 0);
    assert_contains(run_there("-f lists/all.f").messages,
                    "lists/all.f:5: the environment variable HERE is not set");
}

Test(sources, in_a_list_are_refused_by_line)
{
    static const char *const cases[][2] = {
        {"\nmissing.sv\n", "all.f:2: missing.sv: No such file"},
        {"--timing\n", "all.f:1: a list cannot hold --timing"},
        {"-f all.f\n", "the lists include each other"},
        {"-y\n", "-y, at the end, has no value"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(goldstep("run -f %s", scratch_write("all.f", cases[i][0])), cases[i][1]);
}

Test(sources, may_be_verilog_2001_and_warn_without_stopping)
{
    scratch_write("old.v",
                  "module old(a, y);\n input [7:0] a;\n output [7:0] y;\n wire [3:0] logic = a;\n"
                  " assign y = {4'd0, logic} + 8'd5;\nendmodule\n");

    // The second run comes from the cache.
    for (int i = 0; i < 2; i++) {
        struct outcome run = run_there("old.v");

        assert_status(run, 0);
        assert_contains(run.messages, "%Warning-WIDTH");
        assert_contains(run.messages, "old.v:4");
    }
}

Test(sources, that_do_not_compile_are_errors_with_their_line)
{
    const char *design =
        scratch_write("bad.sv", "module bad(input a, output y);\n  assign y = ;\nendmodule\n");

    assert_refused(goldstep("run %s --vectors LICENSE", design), "bad.sv:2");
    scratch_write("bad.sv", "module bad(input a, output y);\n  assign y = a;\nendmodule\n");
    assert_refused(goldstep("run %s --golden %s", design,
                            scratch_write("g.c", "\nint f(void) { return undeclared(); }\n")),
                   "g.c:2");
}

Test(sources, may_lie_in_paths_with_spaces_and_quotes)
{
    scratch_write("my $RTL/in c/five.vh", "localparam [7:0] Five = 5;\n");
    scratch_write("my $RTL/it's here.sv",
                  "module spaced(input [7:0] a, output [7:0] y);\n`include \"five.vh\"\n"
                  "assign y = a + Five;\nalways_comb assert (a != 255);\nendmodule\n");
    scratch_write("c code/five #1.h", "#define FIVE 5\n");
    scratch_write(
        "c code/g old.c",
        "#include \"spaced.h\"\n#include \"five #1.h\"\n"
        "void spaced_golden(const spaced_in *in, spaced_out *out) { out->y = in->a + FIVE; }\n");

    const char *command = formatted("run %s -I '%s' --golden '%s'",
                                    kept(g_shell_quote(scratch_path("my $RTL/it's here.sv"))),
                                    scratch_path("my $RTL/in c"), scratch_path("c code/g old.c"));
    struct outcome run =
        assert_fails(goldstep("%s", command), "assertion", "my $RTL/it's here.sv:4");
    assert_has_wave(run);
    cr_assert_eq(shell("%s", field_text(run, "failure.replay")).status, 1);

    assert_passes(goldstep("%s --set a=1", command));
    scratch_write("c code/five #1.h", "#define FIVE 6\n");
    assert_fails(goldstep("%s --set a=1", command), "mismatch", "y is 6, expected 7");
    scratch_write("my $RTL/in c/five.vh", "localparam [7:0] Five = 6;\n");
    assert_passes(goldstep("%s --set a=1", command));
}

Test(sources, take_parameters_of_every_kind)
{
    scratch_write("p.sv", "module p #(parameter int N = 0, parameter [63:0] Big = 0, parameter "
                          "Text = \"\", parameter real R = 0)\n"
                          "  (input [7:0] a, output [7:0] y);\n"
                          "  assign y = N == -3 && Big == 64'h1_0000_0001 && Text == \"a b\" && R "
                          "== 2.5 ? a + 8'd5 : 8'd0;\nendmodule\n");
    assert_status(run_there("p.sv -GN=1 -GN=-3 -G Big=0x100000001 -G 'Text=\"a b\"' -G R=2.5"), 0);
    assert_contains(shell("goldstep header %s -GN=-3", scratch_path("p.sv")).output,
                    "#define p_param_N (-3)\n");
}
