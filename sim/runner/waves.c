#include "runner/waves.h"

#include "builder/files.h"

#include <errno.h>
#include <stdio.h>

// A hang is reported where it began, so its wave goes on a little to show that nothing follows.
enum { WAVE_CYCLES = 1000, CYCLES_AFTER = 100 };

// Leaves the waves in a new folder, *scratch, inside the job's.
static json_t *run_traced(job *it, struct launch launch, struct gs_options *extra, char **scratch,
                          GError **error)
{
    g_autofree char *program = build_program(it->build, true, error);

    *scratch = program ? folder_make_scratch(it->out, error) : NULL;
    if (!*scratch)
        return NULL;

    g_autofree char *absolute = g_canonicalize_filename(*scratch, NULL);
    gs_options_add(extra, "trace-folder", "%s", absolute);
    launch.program = program;
    launch.extra = extra;
    return launch_run(it, &launch);
}

// MODEL[-SUITE-TEST][-simN]-seedN
static char *wave_stem(const job *it, const json_t *sim, int64_t seed)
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

// Moves the sim's wave to its place, writes its view, and names both in `holder`.
static bool keep_wave(const job *it, const char *scratch, const json_t *sim, int64_t seed,
                      const json_t *failure, json_t *holder, GError **error)
{
    g_autofree char *made = g_build_filename(scratch, json_text(sim, "wave"), NULL);
    g_autofree char *stem = wave_stem(it, sim, seed);
    g_autofree char *wave = g_strconcat(stem, ".fst", NULL);
    g_autofree char *view = g_strconcat(stem, ".gtkw", NULL);
    g_autofree char *text = view_text(it, sim, failure, wave, error);

    if (!text)
        return false;
    if (rename(made, wave) != 0)
        return gs_error(error, "%s: %s", wave, g_strerror(errno));
    json_object_set_new(holder, "wave", json_from_bytes(wave));
    json_object_set_new(holder, "view", json_from_bytes(view));
    return file_write("/", view, text, error);
}

static struct gs_options *window_around(const job *it, const json_t *culprit, json_int_t cycle)
{
    struct gs_options *window = gs_options_new();
    json_int_t last = MIN(MAX(json_whole(culprit, "steps") - 1, cycle), cycle + CYCLES_AFTER);

    gs_options_add(window, "trace-sim", "%lld", json_whole(culprit, "sim"));
    gs_options_add(window, "trace-to", "%lld", last);
    if (!it->traces_all)
        gs_options_add(window, "trace-from", "%lld", last - WAVE_CYCLES + 1);
    return window;
}

static bool trace_failure(job *it, json_t *test, int64_t seed, char **scratch, GError **error)
{
    json_t *failure = json_object_get(test, "failure");
    const char *name = json_text(test, "name");
    struct launch launch = {.seed = seed,
                            .init = json_string_value(json_object_get(test, "init")),
                            .test = *name ? name : NULL};
    struct gs_options *window =
        window_around(it, json_object_get(test, "culprit"), json_whole(failure, "cycle"));
    g_autoptr(json_t) run = run_traced(it, launch, window, scratch, error);

    gs_options_free(window);
    if (!run)
        return false;

    const json_t *again = json_object_get(json_object_get(run, "tests"), name);
    const json_t *repeated = json_object_get(again, "failure");
    const json_t *sim = json_object_get(again, "culprit");
    if (!*json_text(sim, "wave") || json_whole(repeated, "cycle") != json_whole(failure, "cycle") ||
        !g_str_has_prefix(json_text(failure, "message"), json_text(repeated, "message")))
        return gs_error(error, "the traced replay did not fail in the same way; does the driver "
                               "depend on anything but the seed?");
    return keep_wave(it, *scratch, sim, seed, failure, failure, error);
}

void waves_of_failure(job *it, json_t *test, int64_t seed)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *scratch = NULL;

    if (json_object_get(test, "culprit") && !trace_failure(it, test, seed, &scratch, &error))
        json_object_set_new(json_object_get(test, "failure"), "wave_error",
                            json_from_bytes(error->message));
    folder_remove(scratch);
}

json_t *waves_of_run(job *it, int64_t seed, GError **error)
{
    struct gs_options *extra = gs_options_new();
    g_autofree char *scratch = NULL;
    g_autoptr(json_t) run = run_traced(it, (struct launch){.seed = seed}, extra, &scratch, error);
    g_autoptr(json_t) waves = json_array();
    bool ok = run && (json_says(run, "status", "pass") ||
                      gs_error(error, "the traced run did not pass as the plain one did. %s",
                               json_text(run, "message")));
    const char *name;
    json_t *test;

    json_object_foreach (json_object_get(run, "tests"), name, test) {
        const json_t *sims = json_object_get(test, "sims");

        for (size_t i = 0; ok && i < json_array_size(sims); i++) {
            json_array_append_new(waves, json_object());
            ok = !*json_text(json_array_get(sims, i), "wave") ||
                 keep_wave(it, scratch, json_array_get(sims, i), seed, NULL,
                           json_array_get(waves, json_array_size(waves) - 1), error);
        }
    }
    folder_remove(scratch);
    gs_options_free(extra);
    return ok ? g_steal_pointer(&waves) : NULL;
}
