#include "regression_support.h"

// Runs a shell script beside a cluster whose arrays have at most four tasks. In it, `check N` runs
// the regression and leaves its report in N.json.
static void on_cluster(const char *options, const char *script)
{
    const char *text =
        formatted("cd \"$SCRATCH\"\n"
                  "check() { (echo $BASHPID >pid; cd %s && exec goldstep %s --slurm --json --out "
                  "\"$SCRATCH/it's out\" %s) >$1.json; }\n%s\n",
                  kept(g_get_current_dir()), logged_regression(), options, script);
    struct outcome run = shell("timeout 300 tests/runner/fixtures/cluster.sh %s bash %s",
                               scratch_path("cluster"), scratch_write("script", text));

    cr_assert_leq(run.status, 2, "%s", run.messages);
    scratch_write("messages", run.messages);
}

static struct outcome report_of(const char *name, int status)
{
    return (struct outcome){status, "", contents_of(scratch_path("messages")),
                            json_load_file(scratch_path(formatted("%s.json", name)), 0, NULL)};
}

Test(slurm, gives_what_the_same_seeds_give_here)
{
    const char *options = "--seeds 12 --set fault_i=2 --cycles 6000 --coverage";

    on_cluster(options, "check 1");

    struct outcome there = assert_fails(report_of("1", 1), "mismatch", "out");
    struct outcome here = goldstep("%s %s", logged_regression(), options);
    assert_contains(there.messages, "12 seeds in 4 tasks");
    assert_has_wave(there);
    for (int i = 0; i < 12; i++)
        cr_assert(json_equal(field(there, formatted("runs.%d.checked", i)),
                             field(here, formatted("runs.%d.checked", i))));
    cr_assert(json_equal(field(there, "causes.0.seeds"), field(here, "causes.0.seeds")));
    cr_assert_gt(field_number(there, "coverage.toggles_hit"), 0);
    cr_assert_eq(field_number(there, "coverage.toggles_hit"),
                 field_number(here, "coverage.toggles_hit"));
    json_decref(there.report);
}

Test(slurm, a_killed_task_is_an_error_and_only_its_seeds_run_again)
{
    harm_seed(6, "scancel --signal=KILL --full $SLURM_JOB_ID; sleep 60");
    on_cluster("--seeds 12", "check 1; mv ran ran_first; check 2");

    struct outcome first = assert_refused(report_of("1", 2), "");
    struct outcome second = assert_passes(report_of("2", 0));
    cr_assert_str_eq(field_text(first, "runs.1.status"), "pass");
    cr_assert_str_eq(field_text(first, "runs.5.status"), "error");
    assert_contains(field_text(first, "runs.9.message"), "lost or killed");
    cr_assert_str_eq(seeds_that_ran(), "6 10 ");
    json_decref(first.report);
    json_decref(second.report);
}

Test(slurm, tasks_outlive_the_command_and_are_taken_up_again)
{
    harm_seed(1, "kill -KILL $(cat pid); sleep 2");
    on_cluster("--seeds 8", "check 1; check 2");

    struct outcome second = assert_passes(report_of("2", 0));
    cr_assert_str_eq(seeds_that_ran(), "1 2 3 4 5 6 7 8 ");
    json_decref(second.report);
}

Test(slurm, an_interrupt_cancels_the_tasks)
{
    harm_seed(1, "kill -TERM $(cat pid); sleep 200");
    on_cluster("--seeds 8", "check 1; squeue --noheader --states=pending,running >left");

    json_decref(assert_refused(report_of("1", 2), "interrupted").report);
    cr_assert_str_eq(contents_of(scratch_path("left")), "");
}
