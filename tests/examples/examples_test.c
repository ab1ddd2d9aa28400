// Each example passes as a copy, and fails once a fault is planted in that copy.

#include "support/command.h"

static void copy_example(const char *name)
{
    cr_assert_eq(shell("cp -r sim/examples/%s/. %s", name, scratch_path(".")).status, 0);
}

static void plant(const char *name, const char *from, const char *to)
{
    const char *mutant = scratch_mutant(formatted("sim/examples/%s/%s.sv", name, name), from, to);

    scratch_write(formatted("%s.sv", name), contents_of(mutant));
}

static struct outcome make(const char *target)
{
    struct outcome outcome =
        shell("MAKEFLAGS= make -s -C %s %s ARGS=--json", scratch_path("."), target);

    outcome.report = json_loads(outcome.output, 0, NULL);
    cr_assert_not_null(outcome.report, "%s%s", outcome.output, outcome.messages);
    // make has its own status for a command that fails, and quotes the command's.
    if (strstr(outcome.messages, "] Error 1\n"))
        outcome.status = 1;
    return outcome;
}

Test(examples, the_pipeline_is_checked_both_ways)
{
    copy_example("multiply_add");
    assert_passes(make("vectors"));
    assert_passes(make("golden"));

    plant("multiply_add", "17'(c_q)", "17'(c_i)");
    assert_fails(make("vectors"), "mismatch", "vectors.csv:4");
    assert_has_wave(assert_fails(make("golden"), "mismatch", "y_o"));
}

Test(examples, the_filter_is_checked_to_one_lsb)
{
    copy_example("decimator");
    assert_passes(make("golden"));
    assert_passes(make("recorded"));

    // One LSB more than rounding down already costs.
    plant("decimator", "sum = '0;", "sum = -32768;");
    assert_has_wave(assert_fails(make("golden"), "mismatch", "out_sample_o"));
    assert_fails(make("recorded"), "mismatch", "expected.csv");
}

Test(examples, the_driver_finds_a_sum_lost_under_back_pressure)
{
    copy_example("packet_sum");
    assert_passes(make("check"));

    plant("packet_sum", "!out_valid_o || out_ready_i", "1'b1");
    assert_has_wave(assert_fails(make("check"), "protocol", "before out_ready_i took the beat"));
}
