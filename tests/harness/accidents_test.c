// Designs and C that misbehave in ways which no comparison sees.

#include "designs.h"

static const char *golden_of_scaler(const char *body)
{
    return scratch_write("golden.c",
                         formatted("#include \"scaler.h\"\n#include <assert.h>\n"
                                   "int scaler_model(int x) { return 1000 / x; }\n"
                                   "void scaler_golden(const scaler_in *in, scaler_out *out)\n"
                                   "{ scaler_dont_care = (scaler_out){1, -1, 0xff}; %s }\n",
                                   body));
}

Test(accidents, a_crash_in_the_golden_gives_its_inputs)
{
    struct outcome run = goldstep(SCALER " --golden %s",
                                  golden_of_scaler("out->y_data = scaler_model(in->x_data);"));

    assert_contains(
        field_text(assert_refused(run, "Floating point exception in the golden"), "message"),
        "x_data=0");
}

Test(accidents, a_failed_assert_in_c_is_a_failure_with_a_wave)
{
    const char *golden = golden_of_scaler("static int calls; assert(++calls < 50);");

    assert_has_wave(assert_fails(goldstep(SCALER " --golden %s", golden), "assertion",
                                 "golden.c:5: assert(++calls < 50) failed"));
}

Test(accidents, a_designs_own_dump_and_plusargs_do_no_harm)
{
    scratch_write("top.sv",
                  "module top(output logic [31:0] y);\n"
                  "  initial begin $dumpfile(\"dump.vcd\"); $dumpvars; end\n"
                  "  initial y = $test$plusargs(\"verbose\") ? 0 : $urandom;\nendmodule\n");
    scratch_write("v.csv", "y\n0\n");
    scratch_write("dump.vcd", "precious");

    struct outcome run =
        shell("cd %s && goldstep run top.sv --vectors v.csv --seeds 2 --json", scratch_path(""));
    run.report = json_loads(run.output, 0, NULL);
    assert_has_wave(assert_fails(run, "mismatch", "y is"));
    cr_assert_str_neq(field_text(run, "runs.0.failure.actual"),
                      field_text(run, "runs.1.failure.actual"));
    cr_assert_str_eq(contents_of(scratch_path("dump.vcd")), "precious");
    json_decref(run.report);
}

Test(accidents, a_design_with_no_outputs_does_not_pass)
{
    assert_refused(goldstep("run %s --vectors %s",
                            scratch_write("top.sv", "module top(input a); endmodule\n"),
                            scratch_write("v.csv", "a\n0\n1\n")),
                   "nothing was compared");
}
