#include "designs.h"

#define PIPELINED SCALER_GOLDEN " --latency 2 --ignore debug"
#define ROUNDED PIPELINED " --cflags -DROUND=round"

Test(golden, passes_at_the_right_latency)
{
    struct outcome run = assert_passes(goldstep(PIPELINED));

    cr_assert_eq(field_number(run, "cycles"), 100000);
    cr_assert_str_eq(field_text(run, "uncompared.0"), "debug");

    // y_valid each cycle, and y_data only where the golden cares.
    cr_assert_gt(field_number(run, "checked"), 120000);
    cr_assert_lt(field_number(run, "checked"), 180000);
}

Test(golden, fails_at_another_latency)
{
    assert_has_wave(assert_fails(goldstep(PIPELINED " --latency 3"), "mismatch", "y_"));
    assert_refused(goldstep(PIPELINED " --cycles 2"), "nothing is compared");
}

Test(golden, compares_what_is_not_ignored)
{
    struct outcome run = assert_fails(goldstep(SCALER_GOLDEN " --latency 2"), "mismatch", "debug");

    cr_assert_str_eq(field_text(run, "failure.signal"), "debug");
    assert_refused(goldstep(PIPELINED " --ignore y_data --ignore y_valid"), "nothing was compared");
    assert_refused(goldstep(PIPELINED " --ignore x_data"), "has no output 'x_data'");
}

Test(golden, allows_a_tolerance_and_reports_the_error)
{
    assert_fails(goldstep(ROUNDED), "mismatch", "y_data");

    // Rounding takes -1 to 0, so this passes only if the tolerance respects the sign.
    struct outcome run = assert_passes(goldstep(ROUNDED " --tolerance y_data=1"));
    cr_assert_eq(field_number(run, "tolerances.y_data.worst"), 1);
    cr_assert_float_eq(field_number(run, "tolerances.y_data.mean"), 0.25, 0.2);
    assert_fails(goldstep(PIPELINED " --cflags -DOFFSET=2 --tolerance y_data=1"), "mismatch",
                 "to within 1");
}

Test(golden, does_not_let_a_tolerance_wrap)
{
    const char *vectors =
        scratch_write("v.csv", "in_valid_i,in_data_i,out_data_o\n1,65535,\n0,,0\n");

    assert_fails(goldstep("run " FIFO " --vectors %s --tolerance out_data_o=5", vectors),
                 "mismatch", "65535");
}

Test(golden, takes_a_constraint_but_keeps_the_reset)
{
    assert_passes(goldstep(ROUNDED " --cflags -DMULTIPLES_OF_16"));
}

Test(golden, holds_inputs_and_plays_a_setup)
{
    const char *setup = scratch_write("setup.csv", "gain_we,gain\n1,5\n");

    // At gain 0 the rounding makes no difference, and the setup's gain must outlast it.
    assert_passes(goldstep(ROUNDED " --set gain=0"));
    assert_fails(goldstep(ROUNDED " --set gain_we=0 --setup %s", setup), "mismatch", "y_data");
    assert_passes(goldstep(PIPELINED " --set gain_we=0 --setup %s", setup));
    assert_refused(goldstep(PIPELINED " --set gain=16"), "not a number of 4 bits");
    assert_refused(goldstep(PIPELINED " --set clk=1"), "is a clock");
}

Test(golden, refuses_a_value_that_does_not_fit_its_port)
{
    assert_refused(goldstep(PIPELINED " --cflags -DOFFSET=2048"),
                   "does not fit its 11 signed bits");
}

Test(golden, names_the_function_that_is_missing)
{
    assert_refused(goldstep("run " FIFO " --golden " DESIGNS "fifo_golden.c"),
                   "does not define void faulty_fifo_golden");
}

Test(golden, fills_a_deep_queue_from_one_bit_inputs)
{
    const char *golden = scratch_write(
        "never_full.c", "#include \"faulty_fifo.h\"\n"
                        "void faulty_fifo_golden(const faulty_fifo_in *in, faulty_fifo_out *out)\n"
                        "{ out->in_ready_o = 1; }\n");

    assert_fails(goldstep("run " FIFO
                          " --golden %s --set fault_i=0 --cycles 1000000 --ignore out_valid_o "
                          "--ignore out_data_o --ignore is_empty_o",
                          golden),
                 "mismatch", "in_ready_o is 0");
}

Test(golden, links_further_c_files_without_fusing_their_arithmetic)
{
    // Fused, a * a - b would keep the low bits that rounding the product loses.
    const char *model =
        scratch_write("model.c", "double residue(double a, double b) { return a * a - b; }\n");
    const char *golden = scratch_write(
        "golden.c", "#include \"scaler.h\"\n"
                    "double residue(double a, double b);\n"
                    "void scaler_golden(const scaler_in *in, scaler_out *out)\n"
                    "{ out->y_valid = in->x_valid + (residue(1 + 0x1p-30, 1 + 0x1p-29) != 0); }\n");

    assert_passes(goldstep(SCALER " %s --golden %s --latency 2 --ignore debug --ignore y_data",
                           model, golden));
}
