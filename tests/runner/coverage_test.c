#include "support/command.h"

// Each seed reaches one of the first two arms, and none the third.
static struct outcome covered(const char *options)
{
    const char *design =
        scratch_write("arms & <legs>.sv", "module arms(input clk, input [1:0] pick,\n"
                                          "            output logic [1:0] y);\n"
                                          "  always_ff @(posedge clk)\n"
                                          "    case (pick)\n"
                                          "      1: y <= 1;\n"
                                          "      2: y <= 1;\n"
                                          "      3: y <= 3; // <b>never</b>\n"
                                          "      default: y <= 0;\n"
                                          "    endcase\n"
                                          "endmodule\n");
    const char *driver = scratch_write(
        "driver.c", "#include \"arms.h\"\n#include <goldstep/report.h>\n"
                    "int main(void) { arms_dut *dut = arms_open(); gs_sim_step(dut->sim);\n"
                    "  dut->in.pick = gs_request_count(\"seed\", 0); gs_sim_run(dut->sim, 5);\n"
                    "  gs_sim_expect(dut->sim, &dut->out.y, 1); gs_sim_close(dut->sim); }\n");

    return assert_passes(
        goldstep("run '%s' %s --coverage --init zero %s", design, driver, options));
}

Test(coverage, merges_seeds_and_names_what_was_missed)
{
    struct outcome one = covered("");

    assert_contains(contents_of(field_text(one, "coverage.lcov")), "DA:5,5\nDA:6,0\nDA:7,0\n");

    struct outcome both = covered("--seeds 2");
    const char *lcov = contents_of(field_text(both, "coverage.lcov"));
    const char *html = contents_of(field_text(both, "coverage.html"));

    assert_contains(lcov, "/arms & <legs>.sv\n");
    assert_contains(lcov, "DA:5,5\nDA:6,5\nDA:7,0\n");
    cr_assert_eq(field_number(both, "coverage.lines_hit"),
                 field_number(both, "coverage.lines") - 1);
    cr_assert_gt(field_number(both, "coverage.toggles_hit"),
                 field_number(one, "coverage.toggles_hit"));
    assert_contains(html, "class=\"missed\"><td>7<td>0<td>      3: y &lt;= 3; // &lt;b&gt;never");
    assert_contains(html, " y[1]");
    cr_assert_null(strstr(html, "<legs>"));
}

Test(coverage, the_random_state_at_power_on_toggles_nothing)
{
    struct outcome run = assert_passes(
        goldstep("run tests/runner/fixtures/lock.sv --golden tests/runner/fixtures/lock_golden.c "
                 "--stream in:out --seeds 8 --cycles 1000 --coverage"));
    const char *html = contents_of(field_text(run, "coverage.html"));

    assert_contains(html, " fault_i[0]");
    assert_contains(html, " fault_i[1]");
    assert_contains(html, " keys_q[1]");
}

Test(coverage, the_random_state_at_power_on_reaches_no_line)
{
    const char *design =
        scratch_write("idle.sv", "module idle(input clk, input rst, output logic [1:0] y);\n"
                                 "  logic [1:0] state; int n;\n"
                                 "  initial n = 1;\n"
                                 "  always_ff @(posedge clk) if (rst) state <= 0;\n"
                                 "  always_comb case (state)\n"
                                 "    0: y = 2'(n);\n"
                                 "    default: y = 3;\n"
                                 "  endcase\nendmodule\n");
    struct outcome run = assert_passes(goldstep("run %s --vectors %s --seeds 8 --line-coverage",
                                                design, scratch_write("v.csv", "y\n1\n")));
    const char *lcov = contents_of(field_text(run, "coverage.lcov"));

    assert_contains(lcov, "DA:3,8\nDA:4,8\n");
    assert_contains(lcov, "DA:7,0\n");
}
