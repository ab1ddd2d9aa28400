// From a program's verdicts to the outcome of each test. Whatever is missing counts against it.
//
// Each verdict has a status:
//
//     opened                      a sim exists, and one of the next four must follow
//     pass, fail                  how it ended
//     cut                         it stopped early, as a probe asks
//     unclosed                    the process ended first
//     error                       the check could not be made
//     test-passed, test-skipped   how the test around the sims ended,
//     test-failed, test-broke     by an assertion of its own or by an accident
//     result                      a field for the report
//     read                        when a file that the check read last changed

#include "runner/launch.h"

#include <sys/wait.h>

static void set_outcome(json_t *outcome, const char *status, const char *message)
{
    json_object_set_new(outcome, "status", json_string(status));
    if (message)
        json_object_set_new(outcome, "message", json_string(message));
}

static json_t *test_named(json_t *tests, const char *name)
{
    if (!json_object_get(tests, name))
        json_object_set_new(tests, name, json_pack("{ss s[] s{}}", "name", name, "sims", "ends"));
    return json_object_get(tests, name);
}

static void file_record(json_t *run, json_t *record)
{
    const char *status = json_text(record, "status");

    if (strcmp(status, "result") == 0 || strcmp(status, "read") == 0) {
        json_object_set(json_object_get(run, strcmp(status, "read") == 0 ? "read" : "results"),
                        json_text(record, "name"), json_object_get(record, "value"));
        return;
    }

    json_t *test = test_named(json_object_get(run, "tests"), json_text(record, "test"));
    json_t *ends = json_object_get(test, "ends"); // the first record of each status
    if (!json_object_get(ends, status))
        json_object_set(ends, status, record);
    if (json_object_get(record, "model"))
        json_add(test, "open_sims", strcmp(status, "opened") == 0 ? 1 : -1);
    if (json_object_get(record, "cycles"))
        json_array_append(json_object_get(test, "sims"), record);
    json_add(test, "cycles", json_whole(record, "cycles"));
    json_add(test, "checked", json_whole(record, "checked"));
    json_add(run, "steps", json_whole(record, "steps"));
    json_add(test, "microseconds", json_whole(record, "microseconds"));
    json_add(run, "microseconds", json_whole(record, "microseconds"));
}

// A failure that the driver found for itself, at the last cycle of the sim that it was running.
static void fail_by_driver(json_t *test, const char *message)
{
    json_t *sims = json_object_get(test, "sims");
    json_t *sim = json_object_get(json_object_get(test, "ends"), "unclosed");

    sim = sim ? sim : json_array_get(sims, json_array_size(sims) - 1);
    set_outcome(test, "fail", NULL);
    json_object_set(test, "culprit", sim);
    json_object_set_new(test, "failure",
                        json_pack("{ss ss sI}", "kind", "assertion", "message", message, "cycle",
                                  MAX(json_whole(sim, "cycles") - 1, 0)));
}

// A crash or an interrupt, unlike bad input, is worth a wave.
static void blame_accident(json_t *test)
{
    json_t *sim;
    size_t i;

    json_array_foreach (json_object_get(test, "sims"), i, sim)
        if (json_is_true(json_object_get(sim, "had_accident")))
            json_object_set(test, "culprit", sim);
}

static void judge_test(json_t *test)
{
    const json_t *ends = json_object_get(test, "ends");
    json_t *failed = json_object_get(ends, "fail");
    const json_t *error = json_object_get(ends, "error");
    const json_t *asserted = json_object_get(ends, "test-failed");
    const json_t *broke = json_object_get(ends, "test-broke");
    bool was_cut = json_object_get(ends, "cut"); // as asked, in the middle of things

    if (failed) {
        set_outcome(test, "fail", NULL);
        json_object_set(test, "culprit", failed);
        json_object_set(test, "failure", json_object_get(failed, "failure"));
    } else if (error) {
        set_outcome(test, "error", json_text(error, "message"));
        blame_accident(test);
    } else if (asserted) {
        fail_by_driver(test, json_text(asserted, "message"));
    } else if (broke && !was_cut) {
        set_outcome(test, "error", json_text(broke, "message"));
    } else if (!was_cut && (json_object_get(ends, "unclosed") || json_whole(test, "open_sims"))) {
        set_outcome(test, "error",
                    "the driver ended without gs_sim_close(), which makes the final checks");
    } else {
        set_outcome(test, "pass", NULL);
    }
}

// A main has no framework to report how it ended.
static void record_ending(json_t *run, int wait_status)
{
    g_autofree char *message =
        WIFEXITED(wait_status)
            ? g_strdup_printf("the driver exited with status %d", WEXITSTATUS(wait_status))
            : g_strdup_printf("the check was killed: %s", g_strsignal(WTERMSIG(wait_status)));
    bool is_verdict = WIFEXITED(wait_status) && json_object_size(json_object_get(run, "tests"));
    g_autoptr(json_t) record = json_pack(
        "{ss ss}", "status", is_verdict ? "test-failed" : "test-broke", "message", message);

    file_record(run, record);
}

json_t *run_first_test(json_t *run, const char *status)
{
    const char *name;
    json_t *test;

    json_object_foreach (json_object_get(run, "tests"), name, test)
        if (json_says(test, "status", status))
            return test;
    return NULL;
}

// In the order of their names, whatever order they ran in.
static void judge_tests(json_t *run)
{
    json_t *tests = json_object_get(run, "tests");
    json_t *ordered = json_object();
    g_autoptr(GPtrArray) names = words_new();
    const char *name;
    json_t *test;

    json_object_foreach (tests, name, test)
        if (!json_object_get(json_object_get(test, "ends"), "test-skipped"))
            words_add(names, name, NULL);
    words_sort(names);
    for (guint i = 0; i < names->len; i++) {
        test = json_object_get(tests, names->pdata[i]);
        judge_test(test);
        json_object_set(ordered, names->pdata[i], test);
        json_add(run, "cycles", json_whole(test, "cycles"));
        json_add(run, "checked", json_whole(test, "checked"));
        json_add(run, "sims", (json_int_t)json_array_size(json_object_get(test, "sims")));
    }
    json_object_set_new(run, "tests", ordered);
}

json_t *verdicts_fold(const char *lines, int wait_status, bool uses_criterion)
{
    json_t *run =
        json_pack("{s{} s{} s{} si si}", "tests", "results", "read", "cycles", 0, "checked", 0);
    bool is_whole = true;

    for (const char *line = lines; *line;) {
        const char *end = strchrnul(line, '\n');
        g_autoptr(json_t) record = json_loadb(line, (size_t)(end - line), 0, NULL);

        if (record)
            file_record(run, record);
        is_whole &= record != NULL;
        line = end + (*end == '\n');
    }
    if (wait_status && (!uses_criterion || !WIFEXITED(wait_status)))
        record_ending(run, wait_status);
    judge_tests(run);
    run_judge(run);
    if (!json_says(run, "status", "pass"))
        return run;

    if (!is_whole)
        set_outcome(run, "error", "the check's verdict is damaged");
    else if (uses_criterion && !json_object_size(json_object_get(run, "tests")))
        set_outcome(run, "error",
                    wait_status ? "the tests could not be started"
                                : "no test ran: each was skipped, or does not match --test");
    else if (!json_whole(run, "sims"))
        set_outcome(run, "error",
                    uses_criterion ? "no test that ran opened the design"
                                   : "the driver gave no verdict: it never opened the design");
    return run;
}

void run_judge(json_t *run)
{
    const json_t *broken = run_first_test(run, "error");

    json_object_del(run, "message");
    if (run_first_test(run, "fail")) {
        set_outcome(run, "fail", NULL);
    } else if (broken) {
        const char *name = json_text(broken, "name");
        g_autofree char *message =
            g_strconcat(name, *name ? ": " : "", json_text(broken, "message"), NULL);

        set_outcome(run, "error", message);
    } else {
        set_outcome(run, "pass", NULL);
    }
}
