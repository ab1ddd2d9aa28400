#include "support/command.h"

#include <stdlib.h>

#define LOCK "run tests/runner/fixtures/lock.sv "
#define GOLDEN "--golden tests/runner/fixtures/lock_golden.c --cycles 400000 --watchdog 2000 "
#define STREAM GOLDEN "--stream in:out "
#define CYCLES GOLDEN "--latency 1 --set out_ready_i=1 "

enum { THREE_KEYS = 1, DROPS_ONE, STICKS };

// Returns the vectors' lines. Their first column is fault_i, which corrects the design at 0.
static char **assert_shrinks(const char *design, const char *check, int fault, unsigned most_rows)
{
    struct outcome run = goldstep("%s %s --set fault_i=%d", design, check, fault);

    cr_assert_eq(run.status, 1, "%s", run.messages);
    cr_assert_not_null(field(run, "failure.vectors"), "%s", run.messages);
    cr_assert_gt(field_number(run, "failure.cycle"), 100);

    const char *path = field_text(run, "failure.vectors");
    const char *text = contents_of(path);
    g_autoptr(GRegex) first_column = g_regex_new("^\\d", G_REGEX_MULTILINE, 0, NULL);
    const char *corrected = kept(g_regex_replace(first_column, text, -1, 0, "0", 0, NULL));
    char **lines = g_strsplit(text, "\n", -1);

    cr_assert_leq(g_strv_length(lines) - 2, most_rows, "%s", text);
    cr_assert_eq(field_number(run, "failure.vector_rows"), g_strv_length(lines) - 2);
    assert_fails(goldstep("%s --vectors %s", design, path), "mismatch", "out_");
    assert_passes(goldstep("%s --vectors %s", design, scratch_write("corrected.csv", corrected)));
    return lines;
}

Test(shrink, three_beats_among_many_come_to_five_rows)
{
    g_auto(GStrv) lines = assert_shrinks(LOCK, STREAM, THREE_KEYS, 5);

    cr_assert_str_eq(lines[0], "fault_i,in_valid_i,in_data_i,out_ready_i,out_valid_o,out_data_o");
}

Test(shrink, a_golden_of_cycles_shrinks_too)
{
    g_strfreev(assert_shrinks(LOCK, CYCLES, THREE_KEYS, 4));
}

Test(shrink, stays_within_the_constraint)
{
    const char *checks[] = {STREAM "--cflags -DCONSTRAINED", CYCLES "--cflags -DCONSTRAINED"};

    for (size_t i = 0; i < G_N_ELEMENTS(checks); i++) {
        g_auto(GStrv) lines = assert_shrinks(LOCK, checks[i], THREE_KEYS, 10);

        for (char **row = lines + 1; **row; row++) {
            g_auto(GStrv) cells = g_strsplit(*row, ",", -1);
            long data = strtol(cells[2], NULL, 0);

            cr_assert(*cells[1] == '0' || (data > 0x1000 && data <= 0x8000), "%s", *row);
        }
    }
}

Test(shrink, a_dropped_beat_is_expected_when_the_corrected_design_gives_it)
{
    g_strfreev(assert_shrinks(LOCK, STREAM, DROPS_ONE, 4));
    g_strfreev(assert_shrinks(LOCK "-G Fills=0", STREAM, DROPS_ONE, 4));
}

Test(shrink, a_hang_becomes_a_result_that_is_waited_for)
{
    g_strfreev(assert_shrinks(LOCK, STREAM, STICKS, 10));
}

// Asserts that the failure's vectors fail as they are, and pass with the macro FIXED.
static void assert_tells_fixed_apart(const char *verilog, const char *golden, const char *options)
{
    const char *design = scratch_write("unit.sv", verilog);
    struct outcome run =
        goldstep("run %s --golden %s %s", design, scratch_write("golden.c", golden), options);
    const char *vectors = kept(g_strdup(field_text(run, "failure.vectors")));
    const char *copy = scratch_write("kept.csv", contents_of(vectors));

    cr_assert_not(json_is_true(field(run, "failure.vectors_trust_timing")));
    cr_assert_eq(goldstep("run %s --vectors %s", design, copy).status, 1);
    assert_passes(goldstep("run %s -D FIXED --vectors %s", design, copy));
}

Test(shrink, waits_for_a_result_whose_valid_came_too_soon)
{
    assert_tells_fixed_apart(
        "module unit(input clk, rst, in_valid, out_ready, output in_ready, out_valid,\n"
        "            input [7:0] in_data, output logic [7:0] out_data);\n"
        "  logic [1:0] left; logic busy;\n"
        "`ifdef FIXED\n  assign out_valid = busy && left == 0;\n`else\n"
        "  assign out_valid = busy && left <= 1;\n`endif\n"
        "  assign in_ready = !busy;\n"
        "  always_ff @(posedge clk)\n"
        "    if (rst || (out_valid && out_ready)) busy <= 0;\n"
        "    else if (!busy) {busy, left, out_data} <= {in_valid, 2'd3, in_data};\n"
        "    else if (left != 0 && !out_valid) {left, out_data} <= {left - 2'd1, out_data + "
        "8'd1};\n"
        "endmodule\n",
        "#include \"unit.h\"\nvoid unit_beat(const unit_in *in) { unit_emit(&(unit_out){.out_data "
        "= in->in_data + 3}); }\n",
        "--stream in:out");
}

Test(shrink, an_assertion_before_the_first_result_still_compares_something)
{
    assert_tells_fixed_apart(
        "module unit(input clk, input [7:0] a, output logic [7:0] y);\n"
        "  logic [7:0] held; always_ff @(posedge clk) {y, held} <= {held, a};\n"
        "`ifndef FIXED\n  always_ff @(posedge clk) assert (a != 90);\n`endif\nendmodule\n",
        "#include \"unit.h\"\nvoid unit_golden(const unit_in *in, unit_out *out) { out->y = in->a; "
        "}\n",
        "--latency 2");
}
