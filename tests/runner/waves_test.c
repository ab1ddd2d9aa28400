#include "support/command.h"

#include <stdlib.h>

#define ECHO                                                                          \
    "run tests/runner/fixtures/echo.sv --golden tests/runner/fixtures/echo_golden.c " \
    "--ignore left_o --ignore right_o "
#define FAILS_AT(cycle) ECHO "--cycles 100000000 --set wrong_cycle_i=" #cycle

static struct outcome assert_fails_on_data(struct outcome run)
{
    assert_has_wave(assert_fails(run, "mismatch", "data_o is"));
    return run;
}

static GHashTable *values_at_failure(struct outcome run)
{
    return wave_values(field_text(run, "failure.wave"),
                       (int64_t)field_number(run, "failure.cycle"));
}

static void assert_is_as_a_whole_trace(const char *options)
{
    struct outcome run = assert_fails_on_data(goldstep(FAILS_AT(30000) " %s", options));
    g_autoptr(GHashTable) quick = values_at_failure(run);
    g_autoptr(GHashTable) whole =
        values_at_failure(assert_fails_on_data(goldstep(FAILS_AT(30000) " %s --waves", options)));
    GHashTableIter signals;
    void *name;
    void *value;

    cr_assert_gt(g_hash_table_size(whole), 30);
    g_hash_table_iter_init(&signals, whole);
    while (g_hash_table_iter_next(&signals, &name, &value))
        if (strcmp(name, "goldstep.echo.i[31:0]") != 0)
            cr_assert_str_eq(g_hash_table_lookup(quick, name), value, "%s differs", (char *)name);
}

Test(waves, a_wave_from_a_snapshot_is_as_a_whole_trace)
{
    assert_is_as_a_whole_trace("");
}

Test(waves, a_register_that_reaches_no_output_is_still_right)
{
    assert_is_as_a_whole_trace("-G HasDebugCounter=1");
}

// A golden that counts its launches, and may do more on the cycle that would fail.
static const char *golden_that(const char *also)
{
    return scratch_write(
        "golden.c",
        formatted(
            "#include \"echo.h\"\n#include <signal.h>\n#include <stdio.h>\n#include <unistd.h>\n"
            "void echo_golden(const echo_in *in, echo_out *out) {\n"
            "    static uint8_t words[16]; static unsigned cycle;\n"
            "    if (cycle == 200000) { fputs(\"deep\\n\", stderr); %s }\n"
            "    out->data_o = words[cycle %% 16]; words[cycle++ %% 16] = in->data_i; }\n",
            also));
}

static struct outcome run_deep(const char *also, unsigned wrong_cycle)
{
    return goldstep(
        "run tests/runner/fixtures/echo.sv --golden %s --ignore left_o --ignore right_o "
        "--cycles 1000000000000 --set wrong_cycle_i=%u",
        golden_that(also), wrong_cycle);
}

Test(waves, a_deep_failure_is_not_run_again_and_shows_what_was_expected)
{
    const char *launches = scratch_path("launches");
    struct outcome run = assert_fails_on_data(
        run_deep(formatted("fputc('+', fopen(\"%s\", \"a\"));", launches), 2100000));
    g_autoptr(GHashTable) values = values_at_failure(run);

    cr_assert_str_eq(contents_of(launches), "+");
    cr_assert_eq(strtol(g_hash_table_lookup(values, "goldstep.echo.data_o[7:0]"), NULL, 2),
                 strtol(field_text(run, "failure.actual"), NULL, 10));
    cr_assert_eq(strtol(g_hash_table_lookup(values, "goldstep.echo_expected.data_o[7:0]"), NULL, 2),
                 strtol(field_text(run, "failure.expected"), NULL, 10));
    assert_contains(contents_of(field_text(run, "failure.view")), "echo_expected.data_o[7:0]");
}

Test(waves, the_report_shows_the_ports_as_text)
{
    struct outcome run = assert_fails_on_data(goldstep(FAILS_AT(30000)));
    const char *rows =
        formatted("cycle +(\\d+ +)+29999 +30000\n(.*\n)+ +data_o .* %s\n +expected .* %s\n",
                  field_text(run, "failure.actual"), field_text(run, "failure.expected"));

    cr_assert(g_regex_match_simple(rows, run.messages, 0, 0), "%s", run.messages);
}

static void assert_leaves_a_wave(struct outcome run, const char *words)
{
    assert_refused(run, words);

    g_autoptr(GHashTable) values = wave_values(field_text(run, "wave"), INT64_MAX);
    cr_assert_geq(strtol(g_hash_table_lookup(values, "goldstep.echo.cycle_q[31:0]"), NULL, 2),
                  200000);
}

Test(waves, a_crash_leaves_a_verdict_and_a_wave)
{
    assert_leaves_a_wave(run_deep("*(volatile int *)0 = 0;", UINT32_MAX), "Segmentation fault");
}

Test(waves, an_interrupt_leaves_a_verdict_and_a_wave)
{
    assert_leaves_a_wave(run_deep("kill(getppid(), SIGINT); raise(SIGINT);", UINT32_MAX),
                         "interrupted after");
}

Test(waves, an_interrupt_reaches_a_golden_that_never_returns)
{
    assert_leaves_a_wave(run_deep("kill(getppid(), SIGTERM); for (;;) continue;", UINT32_MAX),
                         "interrupted in the golden");
}
