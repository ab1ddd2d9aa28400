#include "runner/seed.h"

// A single bit that reset misses is right half the time from a random start, but it is wrong in
// one of these two, and a missing reset shows early.
static const struct {
    const char *init, *in_words;
} probed_states[] = {{"zero", "all zeros"}, {"ones", "all ones"}};

enum { PROBES = G_N_ELEMENTS(probed_states), PROBE_CYCLES = 1000 };

static json_t *probe(const job *it, const struct launch *main_launch, const char *init)
{
    struct gs_options *extra = gs_options_new();
    struct launch launch = {main_launch->program, main_launch->seed, init, .extra = extra,
                            .leaves_evidence = main_launch->leaves_evidence};

    gs_options_add(extra, "stop-cycle", "%d", PROBE_CYCLES);
    for (guint i = 0; i < it->build->designs->len; i++)
        gs_options_add(extra, "stop-after-model", "%s",
                       ((design *)it->build->designs->pdata[i])->name);

    json_t *run = launch_run(it, &launch);
    gs_options_free(extra);
    return run;
}

static void blame_initial_state(json_t *test, const char *evidence)
{
    json_t *failure = json_object_get(test, "failure");
    json_t *holder = failure ? failure : test;
    g_autofree char *message = g_strdup_printf("%s. The result depends on the initial state (%s): "
                                               "is a reset missing, or is an x assigned?",
                                               json_text(holder, "message"), evidence);

    json_object_set_new(holder, "message", json_string(message));
}

// Returns true if the probe shows that the test's result depends on the initial state.
static bool weigh_probe(json_t *test, json_t *probed, size_t state)
{
    const json_t *failure = json_object_get(test, "failure");
    const json_t *other_failure = json_object_get(probed, "failure");
    const char *state_words = probed_states[state].in_words;
    g_autofree char *evidence = NULL;

    if (json_says(test, "status", "pass") && probed && !json_says(probed, "status", "pass")) {
        JSON_COPY(test, probed, "status", "message", "failure", "culprit");
        json_object_set_new(test, "init", json_string(probed_states[state].init));
        evidence = g_strdup_printf("it fails from %s, and passes from this seed's random state",
                                   state_words);
    } else if (failure && json_whole(failure, "cycle") < PROBE_CYCLES &&

               (other_failure || json_says(probed, "status", "pass")) &&
               !json_equal(failure, other_failure)) {
        evidence = g_strdup_printf("from %s it %s", state_words,
                                   other_failure ? "fails differently" : "does not fail here");
    }
    if (evidence)
        blame_initial_state(test, evidence);
    return evidence;
}

json_t *seed_probe(const job *it, const struct launch *launch)
{
    const char *init = gs_options_get(it->request, "init");
    json_t *probes = json_array();

    for (size_t i = 0; i < PROBES && (!init || strcmp(init, "random") == 0); i++)
        json_array_append_new(probes, probe(it, launch, probed_states[i].init));
    return probes;
}

void seed_weigh(json_t *run, const json_t *probes)
{
    const char *name;
    json_t *test;

    json_object_foreach (json_object_get(run, "tests"), name, test) {
        for (size_t i = 0; i < json_array_size(probes); i++) {
            json_t *tests = json_object_get(json_array_get(probes, i), "tests");

            if (weigh_probe(test, json_object_get(tests, name), i)) {
                run_judge(run);
                break;
            }
        }
    }
    if (json_says(run, "status", "pass") && !json_whole(run, "checked"))
        json_object_update_new(run,
                               json_pack("{ss ss}", "status", "error", "message",
                                         "nothing was compared, so nothing can be said to pass"));
}
