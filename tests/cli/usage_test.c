#include "../harness/designs.h"

Test(usage, mistakes_are_errors_that_name_the_cause)
{
    static const char *const cases[][2] = {
        {"frobnicate", "'frobnicate' is not a command"},
        {"sim frobnicate", "'frobnicate' is not a block"},
        {"sim matmul stray", "takes only options"},
        {"run", "no Verilog file"},
        {"run missing.sv", "missing.sv: No such file"},
        {"run LICENSE", "LICENSE: not Verilog"},
        {"run " FIFO, "nothing checks the design"},
        {"run " FIFO " --vectors missing.csv", "missing.csv: No such file"},
        {"run " FIFO " --vectors /dev/null", "not a plain file"},
        {"run " FIFO " --stream in:out", "--stream needs --golden"},
        {"run " FIFO " --latency 1", "--latency needs --golden"},
        {FIFO_STREAM " --frobnicate", "--frobnicate is not an option"},
        {FIFO_STREAM " --vectors LICENSE", "do not go together"},
        {FIFO_STREAM " --stream a:b", "--stream is given twice"},
        {FIFO_STREAM " --test a/b", "Criterion tests"},
        {FIFO_STREAM " --seeds 0", "--seeds takes a whole number from 1"},
        {FIFO_STREAM " --cycles 1e6", "not '1e6'"},
        {FIFO_STREAM " --stall 1", "--stall takes a number from 0 to 0.99"},
        {FIFO_STREAM " --init x", "random, zero or ones"},
        {FIFO_STREAM " -G Dpeth=4", "Dpeth"},
        {FIFO_STREAM " -G 'Depth=4); $finish'", "a parameter's value is a number"},
        {FIFO_STREAM " --top nobody", "nobody"},
        {FIFO_STREAM " -I missing", "missing: no such folder"},
        {FIFO_STREAM " " DESIGNS "fifo_driver.c", "a driver of their own"},
        {FIFO_STREAM " " DESIGNS "scaler.sv", "Choose the top module with --top"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(goldstep("%s", cases[i][0]), cases[i][1]);
}

Test(usage, a_missing_tool_is_named)
{
    struct outcome run = shell("VERILATOR=/no/verilator goldstep " FIFO_STREAM);

    cr_assert_eq(run.status, 2);
    assert_contains(run.messages, "VERILATOR is '/no/verilator'");
}

Test(usage, a_report_that_cannot_be_written_is_no_pass)
{
    cr_assert_eq(shell("goldstep " FIFO_STREAM " >/dev/full").status, 2);
}

Test(usage, every_command_has_help_with_an_example)
{
    static const char *const commands[] = {"run", "header", "waves", "sim matmul", "sim all"};

    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        struct outcome help = shell("goldstep %s --help", commands[i]);

        cr_assert_eq(help.status, 0);
        assert_contains(help.output, formatted("Example:\n  goldstep %s", commands[i]));
    }
    assert_contains(shell("goldstep --version").output, "goldstep 0.");
}

Test(usage, waves_opens_the_newest_wave_with_its_view)
{
    const char *viewer = scratch_write("bin/gtkwave", "#!/bin/sh\necho \"$@\"\n");
    struct outcome none = shell("goldstep waves %s", scratch_path("waves"));

    cr_assert_eq(none.status, 2);
    assert_contains(none.messages, "no wave here");

    goldstep(FIFO_STREAM " --set fault_i=%d --seed 2", DROPS_VALID);
    struct outcome run = goldstep(FIFO_STREAM " --set fault_i=%d", DROPS_VALID);
    struct outcome opened = shell("chmod +x %s && PATH=%s:$PATH goldstep waves %s", viewer,
                                  scratch_path("bin"), scratch_path("waves"));
    cr_assert_str_eq(opened.output, formatted("%s %s\n", field_text(run, "failure.wave"),
                                              field_text(run, "failure.view")));
}
