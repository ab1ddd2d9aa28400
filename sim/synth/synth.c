#include "synth/synth.h"

#include "builder/cache.h"
#include "builder/command.h"
#include "builder/files.h"
#include "synth/area.h"
#include "synth/elaborate.h"
#include "synth/faults.h"
#include "synth/timing.h"

// A step works from design.il, so its result is cached by the contents of that file.
struct step {
    json_t *(*run)(const struct step *step, GError **error);
    const char *name;
    const workspace *space;
    const char *nextpnr; // if it places and routes
    int64_t seed;
    json_t *result;
    GError *error;
};

static json_t *find_faults(const struct step *step, GError **error)
{
    return faults_find(step->space, error);
}

static json_t *map_to_family(const struct step *step, GError **error)
{
    g_autofree char *script = g_strdup_printf("synth_%s.ys", step->name);
    g_autofree char *file = g_strdup_printf("%s.json", step->name);

    if (!workspace_run_yosys(step->space, script, NULL, error))
        return NULL;

    g_autoptr(netlist) mapped = netlist_read(step->space, file, error);
    g_autoptr(json_t) result = mapped ? area_of(mapped) : NULL;
    if (result && step->nextpnr &&
        json_object_update_new(result, timing_of(mapped, step->nextpnr, step->seed, error)) != 0)
        return NULL;
    return g_steal_pointer(&result);
}

static json_t *run_cached(const struct step *step, GError **error)
{
    g_autofree char *rtlil = file_read(step->space->folder, "design.il", error);
    g_autoptr(GPtrArray) recipe = words_new();

    if (!rtlil)
        return NULL;
    words_add(recipe, SYNTH_HASH, step->name, rtlil, NULL);
    words_add_all(recipe, step->space->targets);
    words_addf(recipe, "%" G_GINT64_FORMAT, step->seed);
    g_ptr_array_add(recipe, cache_identity(step->space->yosys));
    if (step->nextpnr)
        g_ptr_array_add(recipe, cache_identity(step->nextpnr));

    g_autoptr(cache_entry) entry = cache_open("synth", recipe, error);
    if (!entry)
        return NULL;
    if (!entry->is_made) {
        g_autoptr(json_t) made = step->run(step, error);
        g_autofree char *text = made ? json_dumps(made, JSON_COMPACT) : NULL;

        if (!text || !file_write(entry->folder, "result.json", text, error) ||
            !cache_commit(entry, error))
            return NULL;
    }

    g_autofree char *path = g_build_filename(entry->folder, "result.json", NULL);
    json_t *result = json_load_file(path, 0, NULL);
    if (!result)
        (void)gs_error(error, "%s is damaged; delete it", entry->folder);
    return result;
}

static void run_step(void *step, void *unused)
{
    struct step *it = step;

    (void)unused;
    it->result = run_cached(it, &it->error);
}

static bool add_families(json_t *report, const workspace *space,
                         const struct synth_request *request, unsigned jobs, GError **error)
{
    g_autofree char *nextpnr =
        request->wants_ice40 ? command_find("nextpnr-ice40", "NEXTPNR_ICE40", error) : NULL;
    struct step steps[] = {
        {map_to_family, "xilinx", .space = space},
        {map_to_family, "ice40", space, nextpnr, .seed = request->seed},
    };

    if (request->wants_ice40 && !nextpnr)
        return false;

    GThreadPool *pool = g_thread_pool_new(run_step, NULL, (int)jobs, FALSE, NULL);
    if (request->wants_xilinx)
        g_thread_pool_push(pool, &steps[0], NULL);
    if (request->wants_ice40)
        g_thread_pool_push(pool, &steps[1], NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        if (steps[i].result)
            json_object_set_new(report, steps[i].name, steps[i].result);
        if (steps[i].error && !*error)
            *error = g_steal_pointer(&steps[i].error);
        g_clear_error(&steps[i].error);
    }
    return !*error;
}

// What --clock NAME=PERIOD asks of a clock, or 0.
static double own_target(const build *it, const char *name)
{
    const design *top = it->designs->pdata[0];
    int port = design_find_port(top, name);
    int clock = port < 0 ? -1 : design_clock_index(top, (unsigned)port);
    g_autofree char *prefix = g_strconcat(name, "=", NULL);

    for (guint i = 0; clock >= 0 && i < it->clocks->len; i++)
        if (g_str_has_prefix(it->clocks->pdata[i], prefix))
            return 1e6 / (double)g_array_index(top->clocks, struct clock, clock).period_ps;
    return 0;
}

static bool is_timed(const json_t *ice40, const char *name)
{
    const json_t *clock;
    size_t i;

    json_array_foreach (json_object_get(ice40, "clocks"), i, clock)
        if (json_says(clock, "name", name))
            return true;
    return false;
}

// Fails if a period was given that nothing could be held to.
static bool judge_timing(const json_t *ice40, const build *it, double least_mhz, json_t *faults,
                         GError **error)
{
    const design *top = it->designs->pdata[0];
    bool fits = !json_object_get(ice40, "misfit");
    bool has_target = least_mhz > 0;
    json_t *clock;
    size_t i;

    for (unsigned port = 0; port < top->ports->len; port++) {
        const struct port *each = design_port(top, port);

        if (own_target(it, each->name) <= 0)
            continue;
        has_target = true;
        if (fits && !is_timed(ice40, each->name))
            return gs_error(error,
                            "%s: no path is timed by '%s' itself, so its period cannot be checked. "
                            "--mhz holds for every clock, derived ones too",
                            each->place, each->name);
    }
    if (has_target && !fits)
        json_array_append_new(faults,
                              fault_new("fit", top->top, NULL, "%s does not fit the HX8K: %s",
                                        top->top, json_text(ice40, "misfit")));
    json_array_foreach (json_object_get(ice40, "clocks"), i, clock) {
        const char *name = *json_text(clock, "name") ? json_text(clock, "name") : top->top;
        double mhz = json_number_value(json_object_get(clock, "mhz"));
        double target = own_target(it, name) > 0 ? own_target(it, name) : least_mhz;

        if (mhz < target)
            json_array_append_new(faults, fault_new("timing", name, NULL,
                                                    "%s reaches %.2f MHz, short of %g MHz", name,
                                                    mhz, target));
    }
    return true;
}

static bool fill_report(json_t *report, const build *it, const struct synth_request *request,
                        GError **error)
{
    json_t *faults = json_object_get(report, "faults");
    json_t *warnings = json_object_get(report, "warnings");
    g_autoptr(GPtrArray) notes = words_new();
    g_autoptr(workspace) space = workspace_open(error);

    if (!space)
        return false;
    if (!elaborate(space, it->sources, it->designs->pdata[0], notes, error))
        return false;
    for (guint i = 0; i < notes->len; i++)
        json_array_append_new(warnings, json_from_bytes(notes->pdata[i]));

    g_autoptr(json_t) found =
        run_cached(&(struct step){find_faults, "faults", .space = space}, error);
    if (!found)
        return false;
    json_add(report, "checked", json_whole(found, "nets"));
    json_array_extend(faults, json_object_get(found, "faults"));
    json_array_extend(warnings, json_object_get(found, "warnings"));
    if (json_array_size(faults))
        return true;
    return add_families(report, space, request, it->jobs, error) &&
           judge_timing(json_object_get(report, "ice40"), it, request->mhz, faults, error);
}

json_t *synthesize(build *it, const struct synth_request *request, GError **error)
{
    elaborate_add_macros(it->sources->defines);
    it->allows_inouts = true;
    if (!build_read_designs(it, error))
        return NULL;

    g_autoptr(json_t) report =
        json_pack("{ss sI si si sf ss s[] s[]}", "status", "pass", "seed",
                  (json_int_t)request->seed, "cycles", 0, "checked", 0, "cycles_per_second", 0.0,
                  "top", ((design *)it->designs->pdata[0])->top, "faults", "warnings");
    if (!fill_report(report, it, request, error))
        return NULL;

    json_t *first_fault = json_array_get(json_object_get(report, "faults"), 0);
    if (first_fault) {
        json_object_set_new(report, "status", json_string("fail"));
        json_object_set(report, "failure", first_fault);
    }
    return g_steal_pointer(&report);
}
