#include "runner/shrink.h"

#include "builder/files.h"
#include "runner/cause.h"
#include "runner/interrupt.h"
#include "runner/minimize.h"
#include "runner/waves.h"

#include <stdio.h>

enum { LONGEST_RECAPTURE = 2000000, KEPT_BYTES = 1 << 28 };

struct shrinker {
    const job *job;
    struct launch launch;
    char *cause;
    GByteArray *best;   // a stimulus file
    bool trusts_timing; // the last vectors expect a result when the faulty design gave it
};

// Reads and deletes what the test's culprit left, or returns NULL.
static GByteArray *take_stimulus(const job *it, const json_t *test)
{
    g_autofree char *path = g_strdup_printf(
        "%s/%lld.stimulus", it->evidence, json_whole(json_object_get(test, "culprit"), "process"));
    char *bytes;
    size_t size;

    if (!g_file_get_contents(path, &bytes, &size, NULL))
        return NULL;
    remove(path);
    return g_byte_array_new_take((guint8 *)bytes, size);
}

static json_t *only_test(const json_t *run)
{
    return json_object_get(json_object_get(run, "tests"), "");
}

// Takes `extra`. Returns the stimulus that the run left, if it failed as the first did.
static GByteArray *launch_with(struct shrinker *it, struct gs_options *extra)
{
    struct launch launch = it->launch;

    gs_options_add(extra, "stimulus-folder", "%s", it->job->evidence);
    gs_options_add(extra, "keep-history", "%d", KEPT_BYTES);
    launch.extra = extra;

    g_autoptr(json_t) run = launch_run(it->job, &launch);
    g_autofree char *cause = cause_of_failure(json_object_get(only_test(run), "failure"));
    g_autoptr(GByteArray) played = take_stimulus(it->job, only_test(run));

    gs_options_free(extra);
    it->trusts_timing =
        json_is_true(json_object_get(json_object_get(run, "results"), "trusts_timing"));
    return strcmp(cause, it->cause) == 0 ? g_steal_pointer(&played) : NULL;
}

// Takes `extra`.
static GByteArray *play(struct shrinker *it, const GByteArray *stimulus, struct gs_options *extra)
{
    g_autofree char *path = g_build_filename(it->job->evidence, "candidate", NULL);

    remove(path); // replacing it would wait for the disk
    g_file_set_contents_full(path, (const char *)stimulus->data, stimulus->len, 0, 0666, NULL);
    gs_options_add(extra, "stimulus", "%s", path);
    gs_options_add(extra, "stall", "0");
    return launch_with(it, extra);
}

static GByteArray *try_candidate(const GByteArray *candidate, void *shrinker)
{
    return play(shrinker, candidate, gs_options_new());
}

// The stimulus that a run leaves is its last thousand cycles or so, which often fail by themselves.
static bool find_start(struct shrinker *it, const GByteArray *recent, json_int_t cycle,
                       GError **error)
{
    it->best = try_candidate(recent, it);
    if (!it->best && cycle > LONGEST_RECAPTURE)
        return gs_error(error, "its last cycles do not fail alone, and it is longer than %d cycles",
                        LONGEST_RECAPTURE);

    g_autoptr(GByteArray) whole = it->best ? NULL : launch_with(it, gs_options_new());
    if (whole)
        it->best = try_candidate(whole, it);
    return it->best || gs_error(error, "its stimulus does not fail alike when played again");
}

// As a user would run them: with nothing of the golden.
static json_t *run_vectors(const struct shrinker *it, const char *path)
{
    static const char *const dropped[] = {"golden", "stream", "latency", "setup",
                                          "set",    "input",  NULL};
    job alone = *it->job;

    alone.request = gs_options_without(it->job->request, dropped);
    gs_options_add(alone.request, "vectors", "%s", path);

    json_t *run = launch_run(&alone, &it->launch);
    gs_options_free(alone.request);
    return run;
}

// Returns the best stimulus as vectors, or NULL unless running them gives that status. `manner` is
// for the request.
static char *vectors_that(struct shrinker *it, const char *status, const char *manner)
{
    g_autofree char *draft = g_build_filename(it->job->evidence, "vectors.csv", NULL);
    struct gs_options *extra = gs_options_parse(manner, NULL);

    gs_options_add(extra, "write-vectors", "%s", draft);

    g_autoptr(GByteArray) played = play(it, it->best, extra);
    g_autoptr(json_t) run = played ? run_vectors(it, draft) : NULL;
    return json_says(run, "status", status) ? file_read("/", draft, NULL) : NULL;
}

// Patient ones wait a little for a stream's result, since the fault may be that it came too soon.
// They are of no use if the design stands still while its output is blocked.
static char *failing_vectors(struct shrinker *it)
{
    g_autofree char *shows_result = vectors_that(it, "pass", "patient valid-only");
    char *patient = shows_result ? vectors_that(it, "fail", "patient") : NULL;

    return patient ? patient : vectors_that(it, "fail", "");
}

static bool save_vectors(struct shrinker *it, const json_t *test, json_t *failure, GError **error)
{
    const char *setup = gs_options_get(it->job->request, "setup");
    g_autofree char *stem = waves_stem(it->job, json_object_get(test, "culprit"), it->launch.seed);
    g_autofree char *usual = g_strconcat(stem, ".csv", NULL);
    g_autofree char *path =
        g_strconcat(stem, setup && is_same_file(setup, usual) ? "-again.csv" : ".csv", NULL);
    g_autofree char *text = failing_vectors(it);
    json_int_t lines = 0;

    if (!text)
        return gs_error(
            error,
            "no table of cycles shows it, since the golden does not say when a result is due");
    if (!folder_make(it->job->out, error) || !file_write("/", path, text, error))
        return false;
    for (const char *end = text; (end = strchr(end, '\n')); end++)
        lines++;
    json_object_update_new(failure,
                           json_pack("{so sI sb}", "vectors", json_from_bytes(path), "vector_rows",
                                     lines - 1, "vectors_trust_timing", it->trusts_timing));
    return true;
}

void shrink_failure(const job *it, json_t *test, int64_t seed)
{
    json_t *failure = json_object_get(test, "failure");
    g_autoptr(GByteArray) recent = failure ? take_stimulus(it, test) : NULL;
    g_autofree char *cause = cause_of_failure(failure);
    g_autoptr(GError) error = NULL;
    struct shrinker shrinker = {
        .job = it,
        .launch = {it->program, seed, json_string_value(json_object_get(test, "init"))},
        .cause = cause,
    };

    if (!recent || interrupt_has_come())
        return;
    if (find_start(&shrinker, recent, json_whole(failure, "cycle"), &error)) {
        shrinker.best = minimize(shrinker.best, try_candidate, &shrinker);
        save_vectors(&shrinker, test, failure, &error);
        g_byte_array_unref(shrinker.best);
    }
    if (error)
        json_object_set_new(failure, "vectors_error", json_from_bytes(error->message));
}
