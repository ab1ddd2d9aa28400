#include "support/command.h"

#include <unistd.h>

#define UNWRITTEN \
    "gs_fail(\"the golden is not written yet: replace line %d of %s\", __LINE__, __FILE__);"

static const char adder[] =
    "module adder #(Extra = 0) (input clk, input [7:0] a, b, output logic [8:0] sum);\n"
    "  always @(posedge clk) sum <= 9'(a) + 9'(b) + 9'(Extra);\n"
    "endmodule\n";

// In the scratch folder, and not as a part of the make that runs these tests.
static struct outcome there(const char *command)
{
    return shell("root=$PWD; cd %s && unset MAKEFLAGS ARGS && %s", scratch_path("."), command);
}

static struct outcome assert_succeeds(const char *command)
{
    struct outcome outcome = there(command);

    cr_assert_eq(outcome.status, 0, "%s:\n%s%s", command, outcome.output, outcome.messages);
    return outcome;
}

// make gives the status of the command that failed in its last words.
static void assert_design_fails(const char *command, const char *words)
{
    struct outcome outcome = there(command);

    assert_contains(outcome.messages, "] Error 1\n");
    assert_contains(outcome.output, words);
    cr_assert_null(strstr(outcome.messages, "warning:"), "%s", outcome.messages);
}

// Replaces the first line that is still to be written.
static void fill_in(const char *golden, const char *code)
{
    g_autoptr(GString) text = g_string_new(contents_of(scratch_path(golden)));

    cr_assert_eq(g_string_replace(text, UNWRITTEN, code, 1), 1);
    scratch_write(golden, text->str);
}

static const char *starter_for(const char *ports)
{
    scratch_write("top.sv", formatted("module top (input clk, rst, %s); endmodule", ports));
    return assert_succeeds("rm -f Makefile top_*.c && goldstep init top.sv").output;
}

Test(init, a_cycle_starter_fails_until_its_golden_is_filled_in)
{
    scratch_write("adder.sv", adder);
    assert_succeeds("goldstep init adder.sv");
    assert_contains(contents_of(scratch_path("adder_golden.c")), "// out->sum: 9 bits\n");
    assert_design_fails("make", "not written yet");
    assert_design_fails("make driver", "not written yet");

    fill_in("adder_golden.c", "out->sum = in->a + in->b;");
    assert_succeeds("make check driver LATENCY=1");
    assert_design_fails("make check", "mismatch");
    assert_design_fails("make driver", "mismatch");
}

Test(init, a_stream_starter_fails_until_its_golden_is_filled_in)
{
    assert_contains(assert_succeeds("goldstep init \"$root/rtl/common/stream_fifo.sv\"").output,
                    "--stream in:out");
    assert_design_fails("make", "not written yet");
    assert_design_fails("make driver", "not written yet");

    fill_in("stream_fifo_golden.c", "out.out_data_o = in->in_data_i;");
    assert_succeeds("make check driver");
    assert_succeeds("sed -i 's/= in->in_data_i/& | 1/' stream_fifo_golden.c");
    assert_design_fails("make driver", "mismatch");
}

Test(init, a_bus_starter_fails_until_its_golden_is_filled_in)
{
    scratch_write(
        "regs.sv",
        "module regs (input pclk, presetn, psel, penable, pwrite, input [3:0] paddr,\n"
        "             input [31:0] pwdata, output [31:0] prdata);\n"
        "  reg [31:0] r[4];\n"
        "  always @(posedge pclk) if (psel && penable && pwrite) r[paddr[3:2]] <= pwdata;\n"
        "  assign prdata = r[paddr[3:2]];\n"
        "endmodule\n");
    assert_succeeds("goldstep init regs.sv");
    assert_design_fails("make", "not written yet");

    assert_succeeds("sed -i '/#include/a static uint64_t words[4];' regs_golden.c");
    fill_in("regs_golden.c", "words[address / 4] = word;");
    fill_in("regs_golden.c", "return words[address / 4];");
    assert_succeeds("make");
    assert_succeeds("sed -i 's/= word;/= word | 1;/' regs_golden.c");
    assert_design_fails("make", "mismatch");
}

Test(init, chooses_by_the_names_of_the_ports)
{
    static const char *const cases[][2] = {
        {"input S_AXIS_TVALID, S_AXIS_TDATA, output M_AXIS_TVALID, M_AXIS_TDATA",
         "--stream S_AXIS:M_AXIS."},
        {"input valid_i, data_i, ready_i, output valid_o, data_o, ready_o", "--stream :."},
        {"input din_vld, din, output dout_vld, dout", "--stream din:dout."},
        {"input in_valid, out_ready, a, b, output out_valid, in_ready, sum",
         "--stream in+a+b:out+sum."},
        {"input start, output digest_valid, digest", "cycle by cycle."},
        {"input a_valid, b_valid, output y_valid", "its 3 valid/ready groups"},
        {"input s_axi_awvalid, output [31:0] s_axi_rdata", "the AXI port 's_axi'"},
        {"input wb_cyc_i, output [31:0] wb_dat_o", "the Wishbone port 'wb'"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *said = starter_for(cases[i][0]);
        assert_contains(said, cases[i][1]);
    }
}

Test(init, overwrites_nothing_and_writes_all_or_none)
{
    static const char *const names[] = {"adder_golden.c", "adder_driver.c", "Makefile", "makefile",
                                        "GNUmakefile"};

    scratch_write("adder.sv", adder);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *path = scratch_write(names[i], "mine");
        struct outcome outcome = there("goldstep init adder.sv");

        cr_assert_eq(outcome.status, 2);
        assert_contains(outcome.messages, formatted("%s is already here", names[i]));
        cr_assert_str_eq(contents_of(path), "mine");
        cr_assert_eq(unlink(path), 0);
        cr_assert_str_eq(there("ls").output, "adder.sv\n");
    }
    cr_assert_eq(there("ln -s elsewhere Makefile && goldstep init adder.sv").status, 2);
    cr_assert_eq(there("test -e elsewhere").status, 1);
}

Test(init, paths_and_options_reach_the_command_as_typed)
{
    const char *name = "a b #1 \\#2 $(shell id) `id` 'q' \"d\" %;@NAME@\\.sv";
    const char *quoted = kept(g_shell_quote(name));

    scratch_write(name, adder);
    assert_succeeds(formatted("goldstep init %s -G Extra=\"1'b1\"", quoted));

    const char *words = assert_succeeds("make -s GOLDSTEP=\"printf '%s\\n'\"").output;
    assert_contains(words, formatted("run\n%s\n-G\nExtra=1'b1\n--golden\n", name));
}

Test(init, refuses_a_word_that_make_cannot_hold)
{
    scratch_write("a\nb.sv", adder);

    struct outcome outcome = there("goldstep init 'a\nb.sv'");
    cr_assert_eq(outcome.status, 2);
    assert_contains(outcome.messages, "line break");
    cr_assert_eq(there("test -e Makefile").status, 1);
}

Test(init, odd_names_stay_text_in_the_c)
{
    scratch_write("odd.sv",
                  "module \\odd-one (input \\a*/b\\ , register, output \\y\"%s ); endmodule");
    assert_succeeds("goldstep init odd.sv");
    assert_contains(contents_of(scratch_path("odd_one_golden.c")), "// in->register_: 1 bit\n");
    assert_design_fails("make", "not written yet");
}
