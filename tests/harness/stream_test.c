#include "designs.h"

#include <stdlib.h>

static struct outcome with_fault(int fault, const char *kind, const char *words)
{
    struct outcome run =
        assert_fails(goldstep(FIFO_STREAM " --set fault_i=%d", fault), kind, words);

    assert_has_wave(run);
    return run;
}

Test(stream, passes_a_correct_queue_and_says_what_it_bound)
{
    struct outcome run = assert_passes(goldstep(FIFO_STREAM));

    cr_assert_geq(field_number(run, "cycles"), 100000);
    cr_assert_gt(field_number(run, "checked"), 20000);
    assert_contains(run.messages, "clock clk_i (10 ns), reset rst_ni (active low)");
    assert_contains(run.messages,
                    "source in: valid in_valid_i, ready in_ready_o, payload in_data_i");
    cr_assert_str_eq(field_text(run, "uncompared.0"), "is_empty_o");
    cr_assert_null(field(run, "uncompared.1"));
    cr_assert_not(g_file_test(scratch_path("waves"), G_FILE_TEST_EXISTS), "a pass left a wave");
}

Test(stream, moves_a_beat_each_cycle_without_stalls)
{
    struct outcome run = assert_passes(goldstep(FIFO_STREAM " --stall 0 --cycles 5000"));

    cr_assert_eq(field_number(run, "checked"), 5000);
}

Test(stream, stalls_by_the_chance_given)
{
    struct outcome run = assert_passes(goldstep(FIFO_STREAM " --stall 0.75"));

    cr_assert_float_eq(field_number(run, "checked") / field_number(run, "cycles"), 0.25, 0.01);
}

Test(stream, catches_one_wrong_bit)
{
    struct outcome run = with_fault(WRONG_BIT, "mismatch", "in result 2001 of out");

    cr_assert_str_eq(field_text(run, "failure.signal"), "out_data_o");
    cr_assert_eq(strtol(field_text(run, "failure.expected"), NULL, 0) ^
                     strtol(field_text(run, "failure.actual"), NULL, 0),
                 0x100);
}

Test(stream, catches_a_lost_last_beat)
{
    struct outcome run = with_fault(KEEPS_LAST, "mismatch", "is missing");

    cr_assert_geq(field_number(run, "failure.cycle"), 100000);
    cr_assert_str_eq(field_text(run, "failure.actual"), "nothing");
}

Test(stream, catches_a_deep_queue_that_ignores_being_full)
{
    with_fault(IGNORES_FULL, "protocol", "out_data_o changed");

    // Which is why stalls come in phases.
    assert_passes(goldstep(FIFO_STREAM " --set fault_i=%d --stall 0.5", IGNORES_FULL));
}

Test(stream, catches_a_valid_that_falls_early)
{
    with_fault(DROPS_VALID, "protocol", "out_valid_o fell before out_ready_i took the beat");
}

Test(stream, catches_a_payload_that_changes_while_it_waits)
{
    with_fault(CHANGES_DATA, "protocol", "out_data_o changed from");
}

Test(stream, catches_a_hang_where_it_began)
{
    struct outcome run = with_fault(HANGS, "hang", "waiting for in to accept a beat");

    cr_assert_lt(field_number(run, "failure.cycle"), 10000);
    cr_assert_gt(field_number(run, "cycles"), 100000);
}

Test(stream, catches_a_surplus_beat_after_the_end)
{
    with_fault(LATE_EXTRA, "mismatch", "is surplus");
}

Test(stream, catches_a_design_that_reads_the_payload_between_beats)
{
    assert_fails(goldstep(FIFO_STREAM " --set fault_i=%d --set in_data_i=7", IGNORES_VALID),
                 "mismatch", "of out");
}

Test(stream, lists_the_prefixes_that_would_bind)
{
    assert_refused(goldstep(FIFO_GOLDEN " --stream s_axis:out"), "try 'in' for in_valid_i");
    assert_refused(goldstep(FIFO_GOLDEN " --stream in"), "IN:OUT");
    assert_refused(goldstep(FIFO_GOLDEN " --stream in@fast:out"),
                   "'fast' is not one of the clocks");
}

static struct outcome with_files(const char *input, const char *expect, const char *options)
{
    return goldstep(SCALER " --stream x:y --setup %s --input %s --expect %s %s",
                    scratch_write("setup.csv", "gain_we,gain\n1,8\n"),
                    scratch_write("x.txt", input), scratch_write("y.txt", expect), options);
}

Test(stream, takes_beats_as_matlab_writes_them)
{
    const char *input = "   1.0000000e+02\n  -6.0000000e+00\n   8.0000000e+00\n";

    cr_assert_eq(field_number(assert_passes(with_files(input, "50\n-3\n4\n", "")), "checked"), 3);
    assert_passes(with_files("Samples\nx_data\n100\n\n-6\n", "y_data\r\n50\r\n-3", ""));
    assert_fails(with_files(input, "50\n-2\n4\n", ""), "mismatch", "y.txt:2");
    assert_passes(with_files(input, "50\n-2\nx\n", "--tolerance y_data=1"));
    assert_fails(with_files(input, "50\n-3\n", ""), "mismatch", "result 3 of y is surplus");
    assert_fails(with_files(input, "50\n-3\n4\n9\n", ""), "mismatch", "result 4 of y is missing");
}

Test(stream, refuses_beats_that_are_not_whole_numbers_one_a_row)
{
    assert_refused(with_files("100,-6,8\n", "50\n", ""), "x.txt:1: this row has 3 cells");
    assert_refused(with_files("100\n0.5\n", "50\n0\n", ""), "x.txt:2: '0.5'");
    assert_refused(with_files("100\n", "", ""), "y.txt: no rows of values");
    assert_refused(with_files("100\n", "NaN\n50\n", ""), "y.txt:1: unknown column 'NaN'");
    assert_refused(with_files("samples\n100\n", "50\n", ""), "x.txt:1: unknown column 'samples'");
}

Test(stream, shows_the_setup_to_the_golden)
{
    const char *setup = scratch_write("setup.csv", "gain_we,gain\n1,11\n");

    assert_passes(goldstep(SCALER_GOLDEN " --stream x:y --setup %s --cycles 2000", setup));
    assert_fails(goldstep(SCALER_GOLDEN " --stream x:y --setup %s --cflags -DOFFSET=1", setup),
                 "mismatch", "y_data");
}

Test(stream, lets_a_design_answer_a_beat_before_accepting_it)
{
    assert_passes(goldstep(SPLITTER " --stream in:out"));
}
