#include "harness/verdict.h"

#include "formats/changed.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { EXIT_FAILED = 1, EXIT_ERROR = 2 };

static const char *const kind_names[] = {
    [GS_MISMATCH] = "mismatch", [GS_ASSERTION] = "assertion", [GS_PROTOCOL] = "protocol",
    [GS_HANG] = "hang",         [GS_FINISH] = "finish",       [GS_FAULT] = "fault",
};

__attribute__((weak)) const char *gs_verdict_test_name(void)
{
    return "";
}

static json_t *text(const char *bytes)
{
    g_autofree char *valid = bytes ? g_utf8_make_valid(bytes, -1) : NULL;

    return json_string(valid);
}

static const char *verdict_path(void)
{
    return gs_options_get(gs_request(), "verdict");
}

// One write, because the tests of one program append to the file at the same time.
void gs_verdict_write(json_t *record)
{
    if (verdict_path()) {
        char *line = json_dumps(record, JSON_COMPACT);
        size_t length = strlen(line);
        int file = open(verdict_path(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);

        line[length++] = '\n';
        if (file < 0 || write(file, line, length) != (ssize_t)length || close(file) != 0) {
            fprintf(stderr, "%s: cannot write the verdict: %s\n", verdict_path(), strerror(errno));
            _exit(EXIT_ERROR);
        }
        free(line);
    }
    json_decref(record);
}

static json_t *sim_record(const struct gs_sim *sim, const char *status)
{
    return json_pack("{ss ss si si ss ss}", "status", status, "test", gs_verdict_test_name(),
                     "process", (int)getpid(), "sim", (int)sim->ordinal, "model", sim->model->name,
                     "top", sim->model->top);
}

static json_t *compared_outputs(struct gs_sim *sim)
{
    json_t *outputs = json_object();
    size_t count;
    const struct gs_signal *ports = gs_signal_list(sim, GS_OUTPUT, &count);

    for (size_t i = 0; i < count; i++) {
        struct gs_signal seen = gs_signal_within(ports[i], sim->compared);
        json_object_set_new(outputs, seen.name, json_boolean(gs_signal_any(&seen)));
    }
    return outputs;
}

static json_t *tolerance_records(const struct gs_sim *sim)
{
    json_t *records = json_object();

    for (guint i = 0; i < sim->tolerances->len; i++) {
        const struct tolerance *it = &g_array_index(sim->tolerances, struct tolerance, i);
        json_object_set_new(records, it->signal.name,
                            json_pack("{sI sI sf sI}", "allowed", (json_int_t)it->allowed, "worst",
                                      (json_int_t)MIN(it->worst, INT64_MAX), "total", it->total,
                                      "count", (json_int_t)it->count));
    }
    return records;
}

static void conclude(struct gs_sim *sim, const char *status, int64_t cycles, json_t *failure,
                     json_t *evidence)
{
    json_t *record = sim_record(sim, status);
    json_int_t microseconds = g_get_monotonic_time() - sim->started_us;
    json_int_t cycle_zero_ps =
        (json_int_t)sim->time_ps - (sim->cycle + 1) * (json_int_t)sim->period_ps;
    bool has_wave = sim->tracing.path && sim->cycle >= sim->tracing.from;

    *sim->unclosed = NULL;
    signals_forget(sim);
    tracing_switch(sim, false);
    json_object_update_new(
        record,
        json_pack("{sI sI sI sI sI sI sO so so so* so*}", "cycles", (json_int_t)MAX(cycles, 0),
                  "steps", (json_int_t)MAX(sim->cycle + 1, 0), "checked", (json_int_t)sim->checked,
                  "microseconds", microseconds, "cycle_zero_ticks",
                  cycle_zero_ps * sim->ticks_per_ps, "period_ticks",
                  (json_int_t)sim->period_ps * sim->ticks_per_ps, "notes", sim->notes, "compared",
                  compared_outputs(sim), "tolerances", tolerance_records(sim), "failure", failure,
                  "wave", has_wave ? text(strrchr(sim->tracing.path, '/') + 1) : NULL));
    json_object_update_new(record, evidence);
    json_object_set_new(record, "coverage", text(sim->coverage_name));
    gs_verdict_write(record);
}

// Reached when a Criterion assertion ends the test, or the driver forgets to close the sim.
static void at_exit(int status, void *cell)
{
    struct gs_sim *sim = *(struct gs_sim **)cell;

    (void)status;
    if (sim)
        conclude(sim, "unclosed", sim->cycle + 1, NULL, evidence_gather(sim, sim->cycle, NULL));
    g_free(cell);
}

void verdict_open(struct gs_sim *sim)
{
    sim->unclosed = g_new(struct gs_sim *, 1);
    *sim->unclosed = sim;
    sim->started_us = g_get_monotonic_time();
    on_exit(at_exit, sim->unclosed);
    gs_verdict_write(sim_record(sim, "opened"));
}

void verdict_pass(struct gs_sim *sim, int64_t cycles)
{
    conclude(sim, "pass", cycles, NULL, evidence_window(sim, cycles - 1));
}

void verdict_cut(struct gs_sim *sim)
{
    conclude(sim, "cut", sim->cycle, NULL, NULL);
    exit(EXIT_SUCCESS);
}

void verdict_fail(struct gs_sim *sim, const struct failure *failure)
{
    char *more = sim->explain ? sim->explain(sim->explain_context) : NULL;
    g_autofree char *message =
        more ? g_strdup_printf("%s (%s)", failure->message, more) : g_strdup(failure->message);
    json_int_t cycle = MAX(failure->cycle, 0);

    free(more);
    if (!verdict_path())
        fprintf(stderr, "%s: %s at cycle %lld: %s\n", sim->model->name, kind_names[failure->kind],
                cycle, message);
    for (size_t i = 0; i < sim->agent_count; i++)
        if (sim->agents[i].agent.failed)
            sim->agents[i].agent.failed(sim->agents[i].self, cycle);
    conclude(sim, "fail", sim->cycle + 1,
             json_pack("{ss so sI so* so* so* so*}", "kind", kind_names[failure->kind], "message",
                       text(message), "cycle", cycle, "signal", text(failure->signal), "expected",
                       text(failure->expected), "actual", text(failure->actual), "port",
                       text(failure->port ? failure->port->name : NULL)),
             evidence_gather(sim, cycle, failure));
    exit(EXIT_FAILED);
}

// Formats the variable arguments that follow `format` into a new string, `message`.
#define FORMAT_MESSAGE(format)                                      \
    va_list arguments;                                              \
    va_start(arguments, format);                                    \
    g_autofree char *message = g_strdup_vprintf(format, arguments); \
    va_end(arguments)

void gs_sim_fail(struct gs_sim *sim, enum gs_failure kind, const char *format, ...)
{
    FORMAT_MESSAGE(format);
    verdict_fail(sim, &(struct failure){.kind = kind, .cycle = sim->cycle, .message = message});
}

void gs_agent_fail(struct gs_sim *sim, enum gs_failure kind, const struct gs_signal *signal,
                   const char *format, ...)
{
    FORMAT_MESSAGE(format);
    verdict_fail(sim, &(struct failure){.kind = kind,
                                        .cycle = sim->cycle,
                                        .message = message,
                                        .signal = signal->name,
                                        .port = signal->port});
}

void gs_agent_note(struct gs_sim *sim, const char *format, ...)
{
    FORMAT_MESSAGE(format);
    json_array_append_new(sim->notes, text(message));
}

static _Noreturn void end_test(const char *status, const char *message, int exit_status)
{
    if (!verdict_path())
        fprintf(stderr, "%s\n", message);
    gs_verdict_write(json_pack("{ss ss so}", "status", status, "test", gs_verdict_test_name(),
                               "message", text(message)));
    exit(exit_status);
}

void gs_fail(const char *format, ...)
{
    FORMAT_MESSAGE(format);
    end_test("test-failed", message, EXIT_FAILED);
}

// The builder has assert() call this.
_Noreturn void gs_assert_fail(const char *condition, const char *file, unsigned line,
                              const char *function);

void gs_assert_fail(const char *condition, const char *file, unsigned line, const char *function)
{
    gs_fail("%s:%u: assert(%s) failed in %s()", file, line, condition, function);
}

G_GNUC_NO_INLINE void gs_abandon(const char *format, ...)
{
    FORMAT_MESSAGE(format);
    end_test("error", message, EXIT_ERROR);
}

void gs_abandon_on(const GError *error)
{
    if (error)
        gs_abandon("%s", error->message);
}

void gs_sim_on_failure(struct gs_sim *sim, char *(*explain)(void *context), void *context)
{
    sim->explain = explain;
    sim->explain_context = context;
}

void gs_report(const char *name, json_t *value)
{
    gs_verdict_write(json_pack("{ss ss so?}", "status", "result", "name", name, "value", value));
}

void gs_report_input(const char *path)
{
    if (gs_options_get(gs_request(), "may-resume") && !g_str_has_prefix(path, "/proc/"))
        gs_verdict_write(json_pack("{ss so sI}", "status", "read", "name", text(path), "value",
                                   (json_int_t)file_changed_ns(path)));
}
