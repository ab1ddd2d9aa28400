#include "regression_support.h"

#include <libxml/parser.h>
#include <libxml/xpath.h>

Test(regression, resumes_after_an_interrupt_and_then_starts_afresh)
{
    const char *command = formatted("%s --seeds 6 -j 1", logged_regression());

    harm_seed(4, "kill -INT $runner; sleep 0.2");
    assert_refused(goldstep("%s", command), "interrupted");
    cr_assert_str_eq(seeds_that_ran(), "1 2 3 4 ");

    struct outcome resumed = assert_passes(goldstep("%s", command));
    cr_assert_str_eq(seeds_that_ran(), "4 5 6 ");

    struct outcome afresh = assert_passes(goldstep("%s", command));
    cr_assert_str_eq(seeds_that_ran(), "1 2 3 4 5 6 ");
    cr_assert_eq(field_number(resumed, "checked"), field_number(afresh, "checked"));
}

Test(regression, does_not_resume_once_an_input_has_changed)
{
    const char *setup = scratch_write("setup.csv", "in_data_i\n");
    const char *command = formatted("%s --seeds 3 -j 1 --setup %s", logged_regression(), setup);

    harm_seed(3, "kill -KILL $runner");
    cr_assert_neq(shell("goldstep %s", command).status, 0);
    cr_assert_str_eq(seeds_that_ran(), "1 2 3 ");
    scratch_write("setup.csv", "in_valid_i\n");
    assert_passes(goldstep("%s", command));
    cr_assert_str_eq(seeds_that_ran(), "1 2 3 ");
}

static void assert_sees_change(const char *reading)
{
    const char *design = scratch_write(
        "rom.sv", formatted("module rom(output logic [7:0] y); logic [7:0] m[1]; int f;\n"
                            "initial begin %s end assign y = m[0]; endmodule\n",
                            reading));
    const char *driver = scratch_write(
        "driver.c", "#include \"rom.h\"\n#include <goldstep/report.h>\n#include "
                    "<signal.h>\n#include <unistd.h>\n"
                    "int main(void) { rom_dut *dut = rom_open(); gs_sim_step(dut->sim);\n"
                    "  gs_sim_expect(dut->sim, &dut->out.y, 5);\n"
                    "  if (gs_request_count(\"seed\", 0) == 3) kill(getppid(), SIGKILL);\n"
                    "  gs_sim_close(dut->sim); }\n");
    const char *command = formatted("run %s %s --seeds 3 -j 1 --init zero", design, driver);

    scratch_write("rom.hex", "05\n");
    cr_assert_neq(shell("goldstep %s --out %s --json", command, scratch_path("waves")).status, 0);
    scratch_write("rom.hex", "06\n");
    cr_assert_eq(field_number(assert_fails(goldstep("%s", command), "mismatch", "y is 6"), "seed"),
                 1);
}

Test(regression, runs_seeds_again_once_a_memory_file_has_changed)
{
    assert_sees_change("$readmemh(\"rom.hex\", m);");
}

Test(regression, runs_seeds_again_once_a_file_that_the_design_opens_has_changed)
{
    assert_sees_change(formatted("f = $fopen(\"%s\", \"r\"); f = $fscanf(f, \"%%h\", m[0]);",
                                 scratch_path("rom.hex")));
}

static double count_in(const char *path, const char *expression)
{
    xmlDoc *document = xmlReadFile(path, NULL, 0);
    xmlXPathContext *context = xmlXPathNewContext(document);
    xmlXPathObject *result = xmlXPathEval(BAD_CAST formatted("count(%s)", expression), context);
    double count = result->floatval;

    cr_assert_not_null(document);
    xmlXPathFreeObject(result);
    xmlXPathFreeContext(context);
    xmlFreeDoc(document);
    return count;
}

Test(regression, groups_failures_by_cause_and_writes_junit)
{
    const char *driver = scratch_write(
        "driver.c",
        "#include \"lock.h\"\n#include <goldstep/report.h>\n"
        "int main(void) { lock_dut *dut = lock_open(); int seed = gs_request_count(\"seed\", 0);\n"
        "  if (seed % 5 == 0) gs_abandon(\"no <file> & \\\"\\1\\\" %d\", seed);\n"
        "  gs_sim_check(dut->sim, \"total\", seed, seed % 3 ? seed : 2 * seed);\n"
        "  if (seed == 4) gs_sim_fail(dut->sim, GS_PROTOCOL, \"rude\");\n"
        "  gs_sim_close(dut->sim); }\n");
    const char *junit = scratch_path("reports/junit.xml");
    struct outcome run = assert_fails(
        goldstep("run tests/runner/fixtures/lock.sv %s --seeds 12 --junit %s", driver, junit),
        "mismatch", "total");

    cr_assert_eq(json_array_size(field(run, "causes")), 3);
    assert_contains(run.messages, "7 of 12 seeds did not pass");
    assert_contains(run.messages, "4  mismatch: total is 6, expected 3\n         seeds 3 6 9 12\n");
    assert_contains(run.messages, "seeds 5 10\n");
    cr_assert_eq(
        count_in(junit, "/testsuites/testsuite[@tests=12][@failures=5][@errors=2]/testcase"), 12);
    cr_assert_eq(
        count_in(junit,
                 "//testcase[@name='seed 4']/failure[@type='protocol'][contains(., '--seed 4')]"),
        1);
    cr_assert_eq(count_in(junit, "//error[@message='no <file> & \"?\" 10']"), 1);
}

Test(regression, junit_tells_of_an_error_and_overwrites_only_its_own_kind)
{
    const char *junit = scratch_write("junit.xml", "<testsuites/>");
    const char *design = scratch_write("design.sv", "module design(input a // <testsuite>");

    assert_refused(goldstep("run --junit %s absent.sv", design), "would overwrite");
    cr_assert_str_eq(contents_of(design), "module design(input a // <testsuite>");
    assert_refused(goldstep("run absent.sv --junit %s", junit), "absent.sv");
    cr_assert_eq(count_in(junit, "//testcase/error[contains(@message, 'absent.sv')]"), 1);
}
