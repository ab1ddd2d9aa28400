#include "state.h"

#include <goldstep/report.h>
#include <stdio.h>

static void end_fiber(struct units *units, const struct node *node)
{
    struct unit *unit = &units->of[node->hart.id];

    if (units->timeline && unit->began)
        timeline_add(units->timeline, node, unit->fiber, unit->began, unit->last_cycle + 1);
    unit->began = 0;
}

// Any other fiber may go on from there.
static void note_unfinished_output(struct units *units, const GString *output)
{
    char last = output->len ? output->str[output->len - 1] : '\n';

    if (last != '\n')
        units->grain = MAX(units->grain, g_ascii_isspace(last) ? GRAIN_WORD : GRAIN_CHARACTER);
}

// A fiber ends with a load that gives the next one's code.
static void follow_load(struct units *units, struct node *node, const struct soc_step *step)
{
    struct unit *unit = &units->of[node->hart.id];
    unsigned row = (step->address - SOC_UNIT) / EARTH_ROW_BYTES;

    if (row == EARTH_END || row == EARTH_TERMINATE) {
        end_fiber(units, node);
        note_unfinished_output(units, node->output);
        unit->printed = node->output->len;
        unit->fiber = step->value;
        unit->fibers++;
        node->depth = 0;
    }
}

static void follow_step(struct units *units, struct unit *unit, const struct unit_trace *trace)
{
    struct earth_place place = earth_place_of(trace->place);

    units->mesh->has_moved = true;
    if (place.frame + place.slot >= units->granules) // a fault follows
        return;

    struct granule *frame = &unit->granules[place.frame], *slot = frame + place.slot;
    if (trace->step == EARTH_LAUNCHES) {
        if (!frame->earlier)
            frame->earlier = g_new0(uint32_t, EARTH_GENERATIONS);
        frame->procedure = frame->earlier[place.generation] = trace->code;
        frame->is_live = true;
        frame->slots = 0;
    } else if (trace->step == EARTH_TERMINATES) {
        frame->is_live = false;
    } else if (trace->step == EARTH_DECLARES) {
        frame->slots = MAX(frame->slots, place.slot + 1);
        slot->fiber = trace->code;
        slot->has_run = false;
    }
    if (trace->step >= EARTH_DECLARES && trace->step <= EARTH_CHANGES)
        slot->count = trace->count;
    slot->has_run |= trace->fires;
}

void units_follow(struct units *units, struct node *node, const struct soc_step *step,
                  const struct unit_trace *trace, uint64_t cycle)
{
    struct unit *unit = &units->of[node->hart.id];

    unit->busy_cycles += !trace->core_waits;
    unit->core_waits = trace->core_waits;
    unit->stolen += trace->has_stolen;
    node->is_idle = trace->is_idle;
    if (G_UNLIKELY(trace->fault))
        units_fail(units, node, trace);
    if (trace->step)
        follow_step(units, unit, trace);
    if (step->outcome == SOC_RETIRED && step->address >= SOC_UNIT && !step->lanes)
        follow_load(units, node, step);
    if (step->outcome == SOC_RETIRED && step->pc == unit->fiber && !unit->began)
        unit->began = cycle;
    if (!trace->core_waits)
        unit->last_cycle = cycle;
}

static void report(struct units *units, json_t *nodes)
{
    const struct mesh *mesh = units->mesh;

    if (mesh->shows_output)
        printf("%4s %12s %6s %10s %8s\n", "node", "busy cycles", "", "fibers", "stolen");
    for (unsigned i = 0; i < mesh->count; i++) {
        const struct unit *unit = &units->of[i];

        end_fiber(units, &mesh->nodes[i]);
        json_object_update_new(json_array_get(nodes, i),
                               json_pack("{sI sI sI}", "busy_cycles", (json_int_t)unit->busy_cycles,
                                         "fibers", (json_int_t)unit->fibers, "tokens_stolen",
                                         (json_int_t)unit->stolen));
        if (mesh->shows_output)
            printf("%4u %12" G_GUINT64_FORMAT " %5.1f%% %10" G_GUINT64_FORMAT " %8" G_GUINT64_FORMAT
                   "\n",
                   i, unit->busy_cycles, 100.0 * unit->busy_cycles / (gs_sim_cycle(mesh->sim) + 1),
                   unit->fibers, unit->stolen);
    }
    g_clear_pointer(&units->timeline, timeline_close);
}

void units_open(struct mesh *mesh, unsigned frame_kib, unsigned token_words)
{
    struct units *units = g_new0(struct units, 1);
    const char *timeline = gs_options_get(gs_request(), "timeline");

    units->mesh = mesh;
    units->granules = frame_kib * 1024 / EARTH_GRANULE_BYTES;
    units->token_words = token_words;
    for (unsigned i = 0; i < mesh->count; i++)
        units->of[i].granules = g_new0(struct granule, units->granules);
    if (timeline && gs_request_is_primary())
        units->timeline = timeline_open(timeline, mesh->count);
    mesh->units = units;
    mesh->report_units = report;
}

void units_close(struct units *units)
{
    for (struct unit *unit = units->of; unit < units->of + units->mesh->count; unit++) {
        for (unsigned i = 0; i < units->granules; i++)
            g_free(unit->granules[i].earlier);
        g_free(unit->granules);
    }
    g_free(units);
}
