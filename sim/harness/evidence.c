// What a sim that went wrong leaves for the runner to make a wave from.

#include "harness/verdict.h"

#include <goldstep/formats/integer.h>
#include <unistd.h>

// Returns whether the failure is between two numbers that a wave can show.
static bool record_values(struct gs_sim *sim, const struct failure *failure)
{
    size_t extra = sim->model->out_size / sizeof(gs_word);
    uint64_t expected;
    uint64_t actual;

    if (!failure || !failure->expected || failure->cycle != sim->cycle ||
        gs_integer_parse(failure->expected, 64, false, &expected) != GS_INTEGER_OK ||
        gs_integer_parse(failure->actual, 64, false, &actual) != GS_INTEGER_OK)
        return false;
    history_expect(sim, extra + EXTRA_EXPECTED, expected, UINT64_MAX);
    history_expect(sim, extra + EXTRA_ACTUAL, actual, UINT64_MAX);
    return true;
}

static json_int_t end_of_wave(const struct gs_sim *sim, int64_t cycle)
{
    return MIN(MAX(sim->cycle, cycle), cycle + CYCLES_AFTER);
}

json_t *evidence_window(const struct gs_sim *sim, int64_t cycle)
{
    json_int_t last = end_of_wave(sim, cycle);

    return json_pack("{sI sI sb}", "wave_from", last - WAVE_CYCLES + 1, "wave_to", last,
                     "had_accident", sim->had_accident);
}

json_t *evidence_gather(struct gs_sim *sim, int64_t cycle, const struct failure *failure)
{
    const char *folder = gs_options_get(gs_request(), "history");
    json_t *evidence = evidence_window(sim, cycle);

    if (!folder || !sim->instance)
        return evidence;

    bool has_values = record_values(sim, failure);
    int64_t last = end_of_wave(sim, cycle);
    struct tape tape = history_cut(sim, last - WAVE_CYCLES + 1, last);
    g_autofree char *path = g_strdup_printf("%s/%d-%u", folder, (int)getpid(), sim->ordinal);
    bool is_saved = g_mkdir_with_parents(folder, 0777) == 0 && tape_save(&tape, path);
    const char *start = tape.snapshot ? "snapshot" : tape.is_from_power_on ? "power-on" : NULL;

    g_bytes_unref(tape.storage);
    json_object_update_new(
        evidence, json_pack("{ss* ss* sb so}", "history", is_saved ? strrchr(path, '/') + 1 : NULL,
                            "history_start", is_saved ? start : NULL, "has_values", has_values,
                            "ports", excerpt_around(sim, cycle, failure ? failure->port : NULL)));
    return evidence;
}
