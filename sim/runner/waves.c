#include "runner/waves.h"

#include "builder/files.h"
#include "runner/interrupt.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

// A run that took no longer is traced sooner by a build that is not optimized.
enum { BRIEF_US = 100000 };

// A test that went wrong, and the folder in which its wave is being made.
struct replay {
    job *job;
    int64_t seed;
    const json_t *test, *culprit, *failure; // the last is NULL after an accident
    char *scratch;
};

// Takes `program`, which is NULL if it could not be built, and `extra`.
static json_t *run_traced(const job *it, struct launch launch, char *program,
                          struct gs_options *extra, const char *scratch)
{
    g_autofree char *absolute = g_canonicalize_filename(scratch, NULL);

    gs_options_add(extra, "trace-folder", "%s", absolute);
    launch.program = program;
    launch.extra = extra;

    json_t *run = program ? launch_run(it, &launch) : NULL;
    gs_options_free(extra);
    g_free(program);
    return run;
}

static char *build_traced(job *it, const json_t *run, GError **error)
{
    return build_program(
        it->build, json_whole(run, "microseconds") < BRIEF_US ? TRACED_BRIEFLY : TRACED, error);
}

char *waves_stem(const job *it, const json_t *sim, int64_t seed)
{
    GString *name = g_string_new(json_text(sim, "model"));

    if (*json_text(sim, "test"))
        g_string_append_printf(name, "-%s", json_text(sim, "test"));
    if (json_whole(sim, "sim"))
        g_string_append_printf(name, "-sim%lld", json_whole(sim, "sim"));
    g_string_append_printf(name, "-seed%" G_GINT64_FORMAT, seed);

    g_autofree char *plain = g_strdelimit(g_string_free(name, FALSE), "/", '-');
    g_autofree char *path = g_build_filename(it->out, plain, NULL);
    return g_canonicalize_filename(path, NULL);
}

// Moves a wave that was made for the sim to its place, writes its view, and names both in `holder`.
static bool keep_wave(const struct replay *it, const char *name, const json_t *sim, json_t *holder,
                      GError **error)
{
    g_autofree char *made = g_build_filename(it->scratch, name, NULL);
    g_autofree char *stem = waves_stem(it->job, sim, it->seed);
    g_autofree char *wave = g_strconcat(stem, ".fst", NULL);
    g_autofree char *view = g_strconcat(stem, ".gtkw", NULL);
    g_autofree char *text = view_text(it->job, sim, it->failure, wave, error);

    if (!text)
        return false;
    if (rename(made, wave) != 0)
        return gs_error(error, "%s: %s", wave, g_strerror(errno));
    json_object_set_new(holder, "wave", json_from_bytes(wave));
    json_object_set_new(holder, "view", json_from_bytes(view));
    return file_write("/", view, text, error);
}

static struct gs_options *window_of(const struct replay *it)
{
    struct gs_options *window = gs_options_new();

    gs_options_add(window, "trace-to", "%lld", json_whole(it->culprit, "wave_to"));
    if (!it->job->traces_all)
        gs_options_add(window, "trace-from", "%lld", json_whole(it->culprit, "wave_from"));
    if (*json_text(it->culprit, "history"))
        gs_options_add(window, "trace-history", "%s/%s", it->job->evidence,
                       json_text(it->culprit, "history"));
    return window;
}

static struct launch launch_again(const struct replay *it)
{
    const char *name = json_text(it->test, "name");

    return (struct launch){.seed = it->seed,
                           .init = json_string_value(json_object_get(it->test, "init")),
                           .test = *name ? name : NULL};
}

// The name of the wave that the test's culprit left, if it ended as the first run's did.
static const char *wave_if_alike(const struct replay *it, const json_t *again)
{
    const json_t *failure = json_object_get(again, "failure");
    const json_t *sim = json_object_get(again, "culprit");
    bool is_alike =
        it->failure
            ? failure && json_whole(failure, "cycle") == json_whole(it->failure, "cycle") &&
                  g_str_has_prefix(json_text(it->failure, "message"), json_text(failure, "message"))
            : json_whole(sim, "steps") == json_whole(it->culprit, "steps");

    return is_alike ? json_string_value(json_object_get(sim, "wave")) : NULL;
}

// The same if the sim with that number was cut short as asked.
static const char *wave_if_cut(const json_t *again, json_int_t number)
{
    const json_t *sim;
    size_t i;

    json_array_foreach (json_object_get(again, "sims"), i, sim)
        if (json_says(sim, "status", "cut") && json_whole(sim, "sim") == number)
            return json_string_value(json_object_get(sim, "wave"));
    return NULL;
}

// The quick way, whose cost does not depend on how long the run was.
static bool play_history(const struct replay *it, json_t *holder, GError **error)
{
    const char *start = json_text(it->culprit, "history_start");

    if (!*start)
        return gs_error(error, "the design has too much memory for snapshots");

    struct launch launch = launch_again(it);

    launch.is_player = true;

    char *player = build_player(it->job->build, job_model_index(it->job, it->culprit),
                                strcmp(start, "snapshot") == 0, error);
    g_autoptr(json_t) run = run_traced(it->job, launch, player, window_of(it), it->scratch);
    const json_t *played = json_object_get(json_object_get(run, "tests"), "");
    const char *wave = wave_if_cut(played, 0);

    wave = wave ? wave : wave_if_alike(it, played);
    if (!wave)
        return run && gs_error(error, "%s", json_text(run, "message"));
    return keep_wave(it, wave, it->culprit, holder, error);
}

static bool run_again(const struct replay *it, json_t *holder, GError **error)
{
    struct gs_options *window = window_of(it);
    json_int_t number = json_whole(it->culprit, "sim");

    gs_options_add(window, "trace-sim", "%lld", number);
    if (!it->failure)
        gs_options_add(window, "trace-and-stop", "%s", "");

    g_autoptr(json_t) run = run_traced(
        it->job, launch_again(it), build_traced(it->job, it->culprit, error), window, it->scratch);
    const json_t *again =
        json_object_get(json_object_get(run, "tests"), json_text(it->test, "name"));
    const char *wave = wave_if_cut(again, number);

    wave = wave ? wave : wave_if_alike(it, again);
    if (!wave)
        return run && gs_error(error, "%s",
                               interrupt_has_come()
                                   ? "interrupted"
                                   : "the traced replay did not fail in the same way; does the "
                                     "driver depend on anything but the seed?");
    return keep_wave(it, wave, it->culprit, holder, error);
}

static bool trace(const struct replay *it, json_t *holder, GError **error)
{
    g_autoptr(GError) why_not = NULL;

    if (!it->job->traces_all && play_history(it, holder, &why_not))
        return true;
    if (interrupt_has_come())
        return gs_error(error, "interrupted");
    if (why_not && json_whole(it->culprit, "microseconds") >= BRIEF_US)
        fprintf(stderr, "Running again from the start for the wave, as %s. Ctrl-C skips it.\n",
                why_not->message);
    return run_again(it, holder, error);
}

void waves_of_test(job *it, json_t *test, int64_t seed)
{
    json_t *failure = json_object_get(test, "failure");
    json_t *holder = failure ? failure : test;
    struct replay replay = {it, seed, test, json_object_get(test, "culprit"), failure, NULL};
    g_autoptr(GError) error = NULL;

    if (!replay.culprit)
        return;
    json_object_set(holder, "ports", json_object_get(replay.culprit, "ports"));
    replay.scratch = folder_make_scratch(it->out, &error);
    if (!replay.scratch || !trace(&replay, holder, &error))
        json_object_set_new(holder, "wave_error", json_from_bytes(error->message));
    folder_remove(replay.scratch);
    g_free(replay.scratch);
}

json_t *waves_of_run(job *it, const json_t *plain, GError **error)
{
    g_autofree char *scratch = folder_make_scratch(it->out, error);
    struct replay replay = {it, json_whole(plain, "seed"), .scratch = scratch};
    g_autoptr(json_t) run =
        scratch ? run_traced(it, (struct launch){.seed = replay.seed},
                             build_traced(it, plain, error), gs_options_new(), scratch)
                : NULL;
    g_autoptr(json_t) waves = json_array();
    bool ok = run && (json_says(run, "status", "pass") ||
                      gs_error(error, "the traced run did not pass as the plain one did. %s",
                               json_text(run, "message")));
    const char *name;
    json_t *test;

    json_object_foreach (json_object_get(run, "tests"), name, test) {
        const json_t *sims = json_object_get(test, "sims");

        for (size_t i = 0; ok && i < json_array_size(sims); i++) {
            const json_t *sim = json_array_get(sims, i);

            json_array_append_new(waves, json_object());
            ok = !*json_text(sim, "wave") ||
                 keep_wave(&replay, json_text(sim, "wave"), sim,
                           json_array_get(waves, json_array_size(waves) - 1), error);
        }
    }
    folder_remove(scratch);
    return ok ? g_steal_pointer(&waves) : NULL;
}
