// Puts the units' faults into words.

#include "state.h"

enum { MOST_SLOTS_LISTED = 12 };

static const struct granule *granule_at(const struct units *units, const struct node *node,
                                        unsigned number)
{
    static const struct granule none;

    return number < units->granules ? &units->of[node->hart.id].granules[number] : &none;
}

static char *frames_text(const struct units *units, const struct node *node, uint32_t procedure)
{
    GString *text = g_string_new(NULL);
    unsigned live = 0, freed = 0;

    for (unsigned i = 0; i < units->granules; i++) {
        const struct granule *frame = granule_at(units, node, i);

        live += frame->is_live;
        freed += frame->earlier && !frame->is_live;
    }
    g_string_printf(text,
                    "frames are exhausted: %s finds no room beside %u others, in the %u KiB "
                    "that -G FrameKiB sets",
                    node_function(node, procedure), live,
                    units->granules * EARTH_GRANULE_BYTES / 1024);
    if (freed)
        g_string_append_printf(text, "; %u freed frames are too small, and are never joined",
                               freed);
    return g_string_free(text, FALSE);
}

static char *freed_frame_text(const struct units *units, const struct node *node, uint32_t sptr)
{
    struct earth_place place = earth_place_of(sptr);
    const uint32_t *earlier = granule_at(units, node, place.frame)->earlier;

    if (!earlier || !earlier[place.generation])
        return g_strdup_printf("signal to 0x%08x, which is not a slot", sptr);
    return g_strdup_printf("signal to a freed frame: slot %u of an instance of %s that has "
                           "terminated",
                           place.slot, node_function(node, earlier[place.generation]));
}

static char *fault_text(const struct units *units, const struct node *node,
                        const struct unit_trace *trace)
{
    uint32_t value = trace->fault_value;
    struct earth_place place = earth_place_of(value);
    const char *procedure =
        node_function(node, granule_at(units, node, trace->fault_frame)->procedure);
    const char *slot =
        node_function(node, granule_at(units, node, place.frame + place.slot)->fiber);

    switch (trace->fault) {
    case EARTH_BAD_NODE:
        return g_strdup_printf("bad node number %d, in a mesh of %u, in %s", (int32_t)value,
                               units->mesh->count, procedure);
    case EARTH_BAD_ADDRESS:
        return g_strdup_printf("global address 0x%08x is outside memory or misaligned, in %s",
                               value, procedure);
    case EARTH_BAD_LENGTH:
        return g_strdup_printf("a block of %u bytes runs outside memory, in %s", value, procedure);
    case EARTH_NO_TOKENS:
        return g_strdup_printf(
            "tokens are exhausted: one for %s finds no room in the %u words that -G TokenWords "
            "sets, in %s",
            node_function(node, value % (1 << EARTH_ABOVE_CODE)), units->token_words, procedure);
    case EARTH_NO_FRAMES:
        return frames_text(units, node, value);
    case EARTH_FREED_FRAME:
        return freed_frame_text(units, node, value);
    case EARTH_BAD_COUNT:
        return g_strdup_printf("the count of %s is below zero, or above %d", slot,
                               EARTH_MOST_COUNT);
    case EARTH_STILL_READY:
        return g_strdup_printf("%s terminates while another of its fibers is ready", procedure);
    default:
        return g_strdup_printf("%s makes too many of its procedure's fibers ready at once", slot);
    }
}

void units_fail(struct units *units, struct node *node, const struct unit_trace *trace)
{
    mesh_report(units->mesh);
    gs_sim_fail(units->mesh->sim, GS_FAULT, "node %u: %s", node->hart.id,
                fault_text(units, node, trace));
}

// Adds a line for each such slot, unless it has one, and counts those that share it.
static void find_waiting(const struct units *units, const struct node *node, bool has_run,
                         GPtrArray *lines, GHashTable *counts)
{
    for (unsigned i = 0; i < units->granules; i++) {
        const struct granule *frame = granule_at(units, node, i);

        for (const struct granule *slot = frame; frame->is_live && slot < frame + frame->slots;
             slot++) {
            if (!slot->count || slot->has_run != has_run)
                continue;

            char *line =
                g_strdup_printf("%s on node %u lacks %u signal%s%s",
                                node_function(node, slot->fiber), node->hart.id, slot->count,
                                slot->count > 1 ? "s" : "", has_run ? " to run again" : "");
            unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, line));
            if (!count)
                g_ptr_array_add(lines, line);
            g_hash_table_insert(counts, line, GUINT_TO_POINTER(count + 1));
        }
    }
}

// Fibers that have never run come first.
static void list_waiting(const struct units *units, GString *text)
{
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) lines = g_ptr_array_new();

    for (int has_run = 0; has_run < 2; has_run++)
        for (unsigned i = 0; i < units->mesh->count; i++)
            find_waiting(units, &units->mesh->nodes[i], has_run, lines, counts);
    for (unsigned i = 0; i < MIN(lines->len, MOST_SLOTS_LISTED); i++) {
        unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, lines->pdata[i]));

        g_string_append_printf(text, "%s %s", i ? ";" : ":", (char *)lines->pdata[i]);
        if (count > 1)
            g_string_append_printf(text, ", in %u frames", count);
    }
    if (lines->len > MOST_SLOTS_LISTED)
        g_string_append_printf(text, "; and %u more", lines->len - MOST_SLOTS_LISTED);
    if (!lines->len)
        g_string_append(text, ", and no slot waits for a signal");
}

void units_fail_deadlock(struct units *units)
{
    struct mesh *mesh = units->mesh;
    bool spins = false;

    for (struct node *node = mesh->nodes; node < mesh->nodes + mesh->count; node++) {
        if (node->has_stalled && !node->is_idle)
            mesh_fail(mesh, node, GS_HANG, node->hart.pc, "the core has stopped for no reason");
        spins |= !node->is_idle;
    }
    if (spins)
        mesh_fail_everywhere(mesh, GS_FAULT,
                             "deadlock: a fiber loops for ever, and the other nodes are idle");

    GString *text = g_string_new("deadlock: every node is idle while MAIN waits");
    list_waiting(units, text);
    mesh_report(mesh);
    gs_sim_fail(mesh->sim, GS_FAULT, "%s", text->str);
}
