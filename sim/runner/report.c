#include "runner/report.h"

#include "builder/verilator.h"
#include "runner/cause.h"

#include <math.h>

json_t *report_of_error(const char *message, int64_t seed)
{
    return json_pack("{ss sI si si sf so}", "status", "error", "seed", (json_int_t)seed, "cycles",
                     0, "checked", 0, "cycles_per_second", 0.0, "message",
                     json_from_bytes(message));
}

static json_t *failure_of(const job *it, const json_t *test, json_int_t seed)
{
    const json_t *found = json_object_get(test, "failure");
    const char *name = json_text(test, "name");

    if (!found)
        return NULL;

    json_t *failure = json_object();
    g_autofree char *message = verilator_real_paths(json_text(found, "message"));
    g_autofree char *quoted = g_shell_quote(name);
    g_autofree char *replay = g_strdup_printf("%s --seed %lld%s%s", it->replay, seed,
                                              *name ? " --test " : "", *name ? quoted : "");

    JSON_COPY(failure, found, "kind", "message", "cycle", "signal", "expected", "actual", "wave",
              "view", "wave_error", "ports", "vectors", "vector_rows", "vectors_trust_timing",
              "vectors_error");
    json_object_set_new(failure, "message", json_from_bytes(message));
    json_object_set_new(failure, "replay", json_from_bytes(replay));
    if (*name)
        json_object_set_new(failure, "test", json_string(name));
    return failure;
}

// `test` is the outcome itself, or the run's first test that ended as the run did.
static json_t *outcome_of(const job *it, const json_t *from, const json_t *test, json_int_t seed)
{
    json_t *outcome = json_object();

    JSON_COPY(outcome, from, "name", "status", "seed", "cycles", "checked", "message");
    json_object_set_new(outcome, "seconds",
                        json_real((double)json_whole(from, "microseconds") / 1e6));
    if (json_says(from, "status", "error"))
        JSON_COPY(outcome, test, "wave", "view", "wave_error", "ports");
    json_object_set_new(outcome, "failure", failure_of(it, test, seed));
    return outcome;
}

static json_t *outcome_of_run(const job *it, json_t *run)
{
    json_int_t seed = json_whole(run, "seed");
    json_t *outcome = outcome_of(it, run, run_first_test(run, json_text(run, "status")), seed);
    g_autoptr(json_t) tests = json_array();
    const char *name;
    json_t *test;

    json_object_foreach (json_object_get(run, "tests"), name, test)
        json_array_append_new(tests, outcome_of(it, test, test, seed));
    if (it->build->uses_criterion)
        json_object_set(outcome, "tests", tests);

    // A block counts its own cycles, from the first input to the last result.
    JSON_COPY(outcome, json_object_get(run, "results"), "cycles");
    return outcome;
}

// What the sims of every run said of their ports.
struct tally {
    bool names_models;
    json_t *notes, *compared, *tolerances; // by their text, or by port
};

static char *port_label(const struct tally *tally, const json_t *sim, const char *port)
{
    return tally->names_models ? g_strconcat(json_text(sim, "model"), ".", port, NULL)
                               : g_strdup(port);
}

static void tally_sim(const struct tally *tally, const json_t *sim)
{
    const char *port;
    json_t *value;
    size_t i;

    json_array_foreach (json_object_get(sim, "notes"), i, value)
        json_object_set(tally->notes, json_string_value(value), value);
    json_object_foreach (json_object_get(sim, "compared"), port, value) {
        g_autofree char *label = port_label(tally, sim, port);
        json_add(tally->compared, label, json_is_true(value));
    }
    json_object_foreach (json_object_get(sim, "tolerances"), port, value) {
        g_autofree char *label = port_label(tally, sim, port);
        const json_t *so_far = json_object_get(tally->tolerances, label);
        json_int_t count = json_whole(so_far, "count") + json_whole(value, "count");
        double total =
            json_real_value(json_object_get(so_far, "mean")) * (double)json_whole(so_far, "count") +
            json_real_value(json_object_get(value, "total"));

        json_object_set_new(tally->tolerances, label,
                            json_pack("{sI sI sf sI}", "allowed", json_whole(value, "allowed"),
                                      "worst",
                                      MAX(json_whole(so_far, "worst"), json_whole(value, "worst")),
                                      "mean", total / (double)MAX(count, 1), "count", count));
    }
}

static void add_port_facts(json_t *report, const job *it, const json_t *runs)
{
    g_autoptr(json_t) notes = json_object();
    g_autoptr(json_t) compared = json_object();
    struct tally tally = {it->build->designs->len > 1, notes, compared, json_object()};
    json_t *note_list = json_array();
    json_t *uncompared = json_array();
    const char *key;
    json_t *value;

    for (size_t i = 0; i < json_array_size(runs); i++)
        json_object_foreach (json_object_get(json_array_get(runs, i), "tests"), key, value)
            for (size_t j = 0; j < json_array_size(json_object_get(value, "sims")); j++)
                tally_sim(&tally, json_array_get(json_object_get(value, "sims"), j));
    json_object_foreach (notes, key, value)
        json_array_append(note_list, value);
    json_object_foreach (compared, key, value)
        if (!json_integer_value(value))
            json_array_append_new(uncompared, json_string(key));
    json_object_update_new(report, json_pack("{so so so}", "notes", note_list, "uncompared",
                                             uncompared, "tolerances", tally.tolerances));
}

static json_t *describe_model(const design *model)
{
    json_t *clocks = json_array();
    json_t *resets = json_array();

    for (guint i = 0; i < model->clocks->len; i++) {
        const struct clock *clock = &g_array_index(model->clocks, struct clock, i);
        json_array_append_new(clocks,
                              json_pack("{ss sf}", "name", design_port(model, clock->port)->name,
                                        "period", (double)clock->period_ps / 1e3));
    }
    for (guint i = 0; i < model->resets->len; i++) {
        const struct reset *reset = &g_array_index(model->resets, struct reset, i);
        json_array_append_new(resets,
                              json_pack("{ss ss}", "name", design_port(model, reset->port)->name,
                                        "active", reset->is_active_low ? "low" : "high"));
    }
    return json_pack("{ss ss so so sO}", "name", model->name, "top", model->top, "clocks", clocks,
                     "resets", resets, "parameters", model->parameters);
}

static void add_runs(json_t *report, const job *it, const json_t *runs)
{
    json_t *outcomes = json_array();
    g_autoptr(json_t) sums = json_object();
    json_t *run;
    size_t i;

    json_array_foreach (runs, i, run) {
        json_t *outcome = outcome_of_run(it, run);

        json_array_append_new(outcomes, outcome);
        json_add(sums, "cycles", json_whole(outcome, "cycles"));
        json_add(sums, "checked", json_whole(run, "checked"));
        json_add(sums, "steps", json_whole(run, "steps"));
        json_add(sums, "microseconds", json_whole(run, "microseconds"));
    }
    if (json_says(report, "status", "pass"))
        JSON_COPY(report, sums, "cycles", "checked");
    json_object_set_new(report, "cycles_per_second",
                        json_real(round(1e6 * (double)json_whole(sums, "steps") /
                                        (double)MAX(json_whole(sums, "microseconds"), 1))));
    if (it->lists_runs) {
        json_object_set(report, "runs", outcomes);
        json_object_set_new(report, "causes", causes_of_outcomes(outcomes));
    }
    json_decref(outcomes);
}

json_t *report_of_runs(const job *it, const json_t *runs, json_t *shown)
{
    json_t *report = outcome_of_run(it, shown);
    json_t *models = json_array();

    add_runs(report, it, runs);
    for (guint i = 0; i < it->build->designs->len; i++)
        json_array_append_new(models, describe_model(it->build->designs->pdata[i]));
    json_object_set_new(report, "models", models);
    add_port_facts(report, it, runs);
    json_object_update_missing(report, json_object_get(shown, "results"));
    return report;
}
