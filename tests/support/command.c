#include "support/command.h"

#include <stdlib.h>
#include <sys/wait.h>

static struct outcome run_shell(const char *command)
{
    const char *line = formatted("PATH=\"$PWD/build/bin:$PATH\"; %s", command);
    const char *argv[] = {"/bin/sh", "-c", line, NULL};
    // Criterion would take a check program for one of this program's own workers.
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "BXFI_MAP");
    char *output = NULL;
    char *messages = NULL;
    int status = 0;

    cr_assert(g_spawn_sync(NULL, (char **)argv, environment, 0, NULL, NULL, &output, &messages,
                           &status, NULL));
    cr_assert(WIFEXITED(status), "%s was killed", command);
    return (struct outcome){WEXITSTATUS(status), kept(output), kept(messages), NULL};
}

struct outcome shell(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *command = kept(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    return run_shell(command);
}

struct outcome goldstep(const char *format, ...)
{
    static json_t *reports;
    va_list arguments;

    va_start(arguments, format);
    const char *words = kept(g_strdup_vprintf(format, arguments));
    va_end(arguments);

    struct outcome outcome = shell("goldstep %s --json --out %s", words, scratch_path("waves"));
    outcome.report = json_loads(outcome.output, 0, NULL);
    cr_assert(json_is_object(outcome.report), "not one JSON object:\n%s\n%s", outcome.output,
              outcome.messages);
    if (!reports)
        reports = json_array();
    json_array_append_new(reports, outcome.report);
    return outcome;
}

json_t *field(struct outcome outcome, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    json_t *value = outcome.report;

    for (char **key = keys; *key; key++)
        value = json_is_array(value) ? json_array_get(value, strtoul(*key, NULL, 10))
                                     : json_object_get(value, *key);
    return value;
}

const char *field_text(struct outcome outcome, const char *path)
{
    cr_assert(json_is_string(field(outcome, path)), "no text at %s in %.2000s", path,
              outcome.output);
    return json_string_value(field(outcome, path));
}

double field_number(struct outcome outcome, const char *path)
{
    cr_assert(json_is_number(field(outcome, path)), "no number at %s in %.2000s", path,
              outcome.output);
    return json_number_value(field(outcome, path));
}

static void assert_status(struct outcome outcome, int status, const char *name)
{
    cr_assert_eq(outcome.status, status, "exit status %d, not %d:\n%s", outcome.status, status,
                 outcome.messages);
    cr_assert_str_eq(field_text(outcome, "status"), name);
}

struct outcome assert_passes(struct outcome outcome)
{
    assert_status(outcome, 0, "pass");
    cr_assert_gt(field_number(outcome, "checked"), 0);
    return outcome;
}

struct outcome assert_fails(struct outcome outcome, const char *kind, const char *words)
{
    assert_status(outcome, 1, "fail");
    cr_assert_str_eq(field_text(outcome, "failure.kind"), kind, "not a %s:\n%s", kind,
                     outcome.messages);
    assert_contains(field_text(outcome, "failure.message"), words);
    return outcome;
}

struct outcome assert_refused(struct outcome outcome, const char *words)
{
    assert_status(outcome, 2, "error");
    assert_contains(field_text(outcome, "message"), words);
    return outcome;
}
