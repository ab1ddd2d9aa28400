#include "../harness/designs.h"

#include <stdlib.h>

// Seeds that pass fewer than 2,001 beats in this time do not meet the fault.
#define SOME_SEEDS_FAIL FIFO_STREAM " --set fault_i=1 --stall 0.5 --cycles 4000"

Test(runner, repeats_a_seed_exactly_and_varies_between_seeds)
{
    struct outcome one = assert_passes(goldstep(FIFO_STREAM " --seed 7"));
    struct outcome many = assert_passes(goldstep(FIFO_STREAM " --seed 5 --seeds 4 -j 2"));

    cr_assert_eq(json_array_size(field(many, "runs")), 4);
    cr_assert_eq(field_number(many, "runs.2.seed"), 7);
    cr_assert_eq(field_number(many, "runs.2.checked"), field_number(one, "checked"));
    cr_assert_neq(field_number(many, "runs.3.checked"), field_number(one, "checked"));
    cr_assert_gt(field_number(one, "cycles_per_second"), 0);
}

Test(runner, shows_the_lowest_seed_that_fails)
{
    struct outcome run =
        assert_fails(goldstep(SOME_SEEDS_FAIL " --seeds 16"), "mismatch", "result 2001");
    double lowest = 0;
    int passes = 0;

    for (int i = 15; i >= 0; i--) {
        bool passed = strcmp(field_text(run, formatted("runs.%d.status", i)), "pass") == 0;

        passes += passed;
        lowest = passed ? lowest : i + 1;
    }
    cr_assert(passes > 0 && passes < 16);
    cr_assert_eq(field_number(run, "seed"), lowest);
    assert_has_wave(run);
}

Test(runner, gives_a_command_that_replays_from_anywhere)
{
    struct outcome run =
        assert_fails(goldstep(SOME_SEEDS_FAIL " --seed 20 --seeds 16 --cflags '-DA=\"b c\"'"),
                     "mismatch", "out");
    struct outcome again = shell("cd / && %s", field_text(run, "failure.replay"));

    cr_assert_eq(again.status, 1);
    assert_contains(again.output, field_text(run, "failure.message"));
    assert_contains(again.output,
                    formatted("at cycle %.0f, seed %.0f", field_number(run, "failure.cycle"),
                              field_number(run, "seed")));
}

// The times of a VCD's first and last changes.
static void span_of(const char *vcd, double *first, double *last)
{
    *first = strtod(strstr(vcd, "\n#") + 2, NULL);
    *last = strtod(g_strrstr(vcd, "\n#") + 2, NULL);
}

Test(runner, traces_the_last_thousand_cycles_and_marks_the_failure)
{
    struct outcome run =
        assert_fails(goldstep(FIFO_STREAM " --set fault_i=%d", WRONG_BIT), "mismatch", "out");
    const char *view = contents_of(field_text(run, "failure.view"));
    double marker = strtod(strchr(strstr(view, "\n*"), ' '), NULL);
    const double period = 10000;
    const double margin = 20;
    double first;
    double last;

    span_of(wave_as_vcd(field_text(run, "failure.wave")), &first, &last);
    cr_assert_float_eq((last - first) / period, 1000 + margin, 1);
    cr_assert_float_eq((last - marker) / period, margin + 0.75, 0.01);
    assert_contains(view, "-mismatch\n[color] 1\n@22\ngoldstep.faulty_fifo.out_data_o[15:0]\n");
}

Test(runner, traces_a_whole_passing_run_when_asked)
{
    struct outcome run = assert_passes(goldstep(FIFO_STREAM " --cycles 3000 --waves"));
    double first;
    double last;

    span_of(wave_as_vcd(field_text(run, "waves.0.wave")), &first, &last);
    cr_assert_eq(first, 0);
    cr_assert_gt(last, 3000 * 10000);
}

Test(runner, still_fails_when_it_cannot_write_the_wave)
{
    scratch_write("waves", "a file, not a folder");

    struct outcome run =
        assert_fails(goldstep(FIFO_STREAM " --set fault_i=%d", WRONG_BIT), "mismatch", "out");
    assert_contains(field_text(run, "failure.wave_error"), "cannot make this folder");
    cr_assert_str_eq(contents_of(scratch_path("waves")), "a file, not a folder");
}

Test(runner, leaves_the_drivers_own_files_whole)
{
    const char *log = scratch_path("log.txt");
    const char *driver =
        formatted("#include \"faulty_fifo.h\"\n#include <stdio.h>\n"
                  "int main(void) { FILE *log = fopen(\"%s\", \"w\");\n"
                  "  faulty_fifo_dut *dut = faulty_fifo_open(); gs_sim_run(dut->sim, 5000);\n"
                  "  gs_sim_expect(dut->sim, &dut->out.is_empty_o, 1); gs_sim_close(dut->sim);\n"
                  "  fputs(\"done\", log); return 0; }\n",
                  log);

    assert_passes(goldstep("run " FIFO " %s", scratch_write("main.c", driver)));
    cr_assert_str_eq(contents_of(log), "done");
}
