#include "designs.h"

Test(driver, runs_criterion_tests)
{
    struct outcome run = assert_passes(goldstep(FIFO_DRIVER " --test 'good/*'"));

    cr_assert_str_eq(field_text(run, "tests.1.name"), "good/keeps_order");
    cr_assert_eq(field_number(run, "tests.1.checked"), 6000);
    cr_assert_null(field(run, "tests.2"));
}

Test(driver, finds_a_fault_that_needs_the_queue_full)
{
    assert_has_wave(assert_fails(
        goldstep(FIFO_DRIVER " --test good/keeps_order --set fault_i=%d", IGNORES_FULL), "protocol",
        "out_data_o"));
}

Test(driver, gives_every_test_its_own_verdict_and_wave)
{
    static const char *const expected[][3] = {
        {"bad/asserts", "assertion", "nothing came"},
        {"bad/expects", "mismatch", "is_empty_o is 1, expected 0"},
        {"bad/leaves_a_result", "mismatch", "result 1 is missing"},
        {"bad/loops_for_ever", "hang", "the driver to send or compare something"},
        {"bad/waits_for_ever", "hang", "waiting for out_valid_o"},
    };
    struct outcome run = assert_fails(goldstep(FIFO_DRIVER), "assertion", "fifo_driver.c:");

    assert_has_wave(run);
    cr_assert_eq(field_number(run, "failure.cycle"), 4);
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        cr_assert_str_eq(field_text(run, formatted("tests.%zu.name", i)), expected[i][0]);
        cr_assert_str_eq(field_text(run, formatted("tests.%zu.failure.kind", i)), expected[i][1]);
        assert_contains(field_text(run, formatted("tests.%zu.failure.message", i)), expected[i][2]);
        wave_as_vcd(field_text(run, formatted("tests.%zu.failure.wave", i)));
    }
    cr_assert_str_eq(field_text(run, "tests.11.status"), "pass");
}

Test(driver, never_passes_without_a_whole_verdict)
{
    static const char *const cases[][2] = {
        {"broken/crashes", "Segmentation fault"},
        {"broken/never_closes", "without gs_sim_close()"},
        {"broken/vanishes", "broken/vanishes"},
        {"broken/compares_nothing", "nothing was compared"},
        {"broken/expects_too_much", "does not fit its 1 unsigned bit"},
        {"no/such_test", "does not match --test"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(goldstep(FIFO_DRIVER " --test %s", cases[i][0]), cases[i][1]);
}

static struct outcome with_main(const char *body)
{
    const char *text = formatted(
        "#include \"faulty_fifo.h\"\n#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
        "static void check(void) { faulty_fifo_dut *dut = faulty_fifo_open();\n"
        "  gs_sim_step(dut->sim); gs_sim_expect(dut->sim, &dut->out.is_empty_o, 1);\n"
        "  gs_sim_close(dut->sim); }\n"
        "int main(void) { %s }\n",
        body);

    return goldstep("run " FIFO " %s", scratch_write("main.c", text));
}

Test(driver, may_be_a_plain_main)
{
    struct outcome run =
        assert_passes(with_main("check(); check(); puts(\"my own words\"); return 0;"));

    cr_assert_eq(field_number(run, "checked"), 2);
    assert_contains(run.messages, "my own words");
    assert_fails(with_main("check(); return 3;"), "assertion", "exited with status 3");
    assert_refused(with_main("check(); abort();"), "Aborted");
    assert_refused(with_main("check(); faulty_fifo_open(); _exit(0);"), "without gs_sim_close()");
    assert_refused(with_main("(void)check; return 0;"), "no verdict");
    assert_refused(with_main("(void)check; return 2;"), "exited with status 2");
}

Test(driver, may_assign_all_the_inputs_without_asserting_the_reset)
{
    assert_passes(
        with_main("(void)check; faulty_fifo_dut *dut = faulty_fifo_open();"
                  "dut->in = (faulty_fifo_in){.in_valid_i = 1, .in_data_i = 9};"
                  "gs_sim_run(dut->sim, 2); gs_sim_expect(dut->sim, &dut->out.is_empty_o, 0);"
                  "dut->in.rst_ni = 0;"
                  "gs_sim_run(dut->sim, 2); gs_sim_expect(dut->sim, &dut->out.is_empty_o, 1);"
                  "gs_sim_close(dut->sim); return 0;"));
}

Test(driver, opens_several_models_and_reaches_inside)
{
    struct outcome run = assert_passes(
        goldstep("run " FIFO " " DESIGNS "fifo_internals.c "
                 "--model small=faulty_fifo,Depth=4 --model large=faulty_fifo,Depth=16"));

    cr_assert_eq(field_number(run, "checked"), 5);
}

Test(driver, is_told_of_an_internal_name_or_index_that_is_wrong)
{
    assert_refused(
        with_main("(void)check; gs_internal_open(faulty_fifo_open()->sim, \"u_no.such\");"),
        "no signal or memory 'such'");
    assert_refused(
        with_main("(void)check; gs_internal_get(gs_internal_open(faulty_fifo_open()->sim, "
                  "\"words_q\"), 4096);"),
        "they run from 0 to 4095");
}
