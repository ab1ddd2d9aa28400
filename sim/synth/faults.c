#include "synth/faults.h"

#include "synth/loops.h"

enum { LONGEST_TRACE = 1000 };

json_t *fault_new(const char *cause, const char *signal, const char *place, const char *format, ...)
{
    g_autoptr(GString) message = g_string_new(place);
    va_list values;

    g_string_append(message, place ? ": " : "");
    va_start(values, format);
    g_string_append_vprintf(message, format, values);
    va_end(values);
    return json_pack("{ss ss so so* so}", "kind", "fault", "cause", cause, "signal",
                     json_from_bytes(signal), "place", place ? json_from_bytes(place) : NULL,
                     "message", json_from_bytes(message->str));
}

// One for each signal, however many of its bits are at fault. Takes the fault, if not NULL.
static void add_fault(json_t *faults, json_t *fault)
{
    const json_t *known;
    size_t i;

    json_array_foreach (faults, i, known) {
        if (json_says(known, "signal", json_text(fault, "signal"))) {
            json_decref(fault);
            return;
        }
    }
    json_array_append_new(faults, fault);
}

// For each net, whether an output or a memory depends on it. The caller must g_free() it.
static bool *find_used(const netlist *it)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(unsigned));
    g_autofree bool *is_followed = g_new0(bool, it->cell_count + 1);
    bool *is_used = g_new0(bool, it->net_count);

    for (unsigned net = NO_NET + 1; net < it->net_count; net++)
        if (it->nets[net].is_output)
            g_array_append_val(pending, net);
    for (const struct cell *cell = it->cells; cell < it->cells + it->cell_count; cell++)
        if (!cell->outputs->len)
            g_array_append_vals(pending, cell->inputs->data, cell->inputs->len);
    for (guint i = 0; i < pending->len; i++) {
        is_used[net_at(pending, i)] = true;
        for (GSList *each = it->nets[net_at(pending, i)].drivers; each; each = each->next) {
            const struct cell *cell = each->data;

            if (!is_followed[cell - it->cells])
                g_array_append_vals(pending, cell->inputs->data, cell->inputs->len);
            is_followed[cell - it->cells] = true;
        }
    }
    return is_used;
}

// Whether the cell can leave the net at z, as each of several drivers must. RTLIL stores a
// constant z as x.
static bool can_let_go(const netlist *it, const struct cell *cell, unsigned net, unsigned *budget)
{
    const json_t *outputs = cell_pin(cell, "Y");
    const json_t *bit;
    size_t i;

    if (!cell_is(cell, "$_BUF_") && !cell_is(cell, "$mux") && !cell_is(cell, "$pmux"))
        return cell_is(cell, "$tribuf");
    for (const char *const *pin = (const char *const[]){"A", "B", NULL}; *pin; pin++) {
        json_array_foreach (cell_pin(cell, *pin), i, bit) {
            const struct cell *source = net_driver(it, net_of(bit));

            if (net_of(json_array_get(outputs, i % json_array_size(outputs))) != net || !*budget)
                continue;
            --*budget;
            if (g_strcmp0(json_string_value(bit), "x") == 0 ||
                (source && can_let_go(it, source, net_of(bit), budget)))
                return true;
        }
    }
    return false;
}

static bool has_conflict(const netlist *it, unsigned net)
{
    const struct net *shared = &it->nets[net];

    if (shared->is_input && !shared->is_output)
        return shared->drivers;
    if (g_slist_length(shared->drivers) < 2)
        return false;
    for (GSList *each = shared->drivers; each; each = each->next)
        if (!can_let_go(it, each->data, net, &(unsigned){LONGEST_TRACE}))
            return true;
    return false;
}

// A plain assignment has no line of its own, so it is known by what it copies.
static char *describe_driver(const netlist *it, const struct cell *cell)
{
    for (unsigned step = 0; cell && cell_is(cell, "$_BUF_") && step < LONGEST_TRACE; step++) {
        if (!cell->inputs->len)
            return g_strdup("a constant");
        if (it->nets[net_at(cell->inputs, 0)].wire)
            return g_strdup_printf("'%s'", net_signal(it, net_at(cell->inputs, 0)));
        cell = net_driver(it, net_at(cell->inputs, 0));
    }

    char *place = cell ? cell_place(it, cell) : NULL;
    return place ? place : g_strdup("an assignment");
}

static json_t *conflict_fault(const netlist *it, unsigned net)
{
    g_autoptr(GPtrArray) drivers = words_new();
    g_autofree char *place = net_place(it, net);

    if (it->nets[net].is_input && !it->nets[net].is_output)
        words_add(drivers, "the input port", NULL);
    for (GSList *each = it->nets[net].drivers; each; each = each->next)
        g_ptr_array_add(drivers, describe_driver(it, each->data));
    words_sort(drivers);

    g_autofree char *list = words_join(drivers, " and ");
    return fault_new("drivers", net_signal(it, net), place, "'%s' has multiple drivers: %s",
                     net_signal(it, net), list);
}

static void find_conflicts(const netlist *it, const bool *is_used, json_t *faults)
{
    for (unsigned net = NO_NET + 1; net < it->net_count; net++)
        if (is_used[net] && has_conflict(it, net))
            add_fault(faults, conflict_fault(it, net));
}

static void find_latches(const netlist *it, const bool *is_used, json_t *faults)
{
    for (const struct cell *cell = it->cells; cell < it->cells + it->cell_count; cell++) {
        if (!strstr(cell->type, "dlatch"))
            continue;
        for (guint i = 0; i < cell->outputs->len; i++) {
            const char *signal = net_signal(it, net_at(cell->outputs, i));
            g_autofree char *place = cell_place(it, cell);

            place = place ? place : net_place(it, net_at(cell->outputs, i));
            if (is_used[net_at(cell->outputs, i)])
                add_fault(
                    faults,
                    fault_new("latch", signal, place,
                              "'%s' is a latch: it is not assigned on every path through its block",
                              signal));
        }
    }
}

static bool is_wiring(const struct cell *cell)
{
    return cell_is(cell, "$_BUF_") || cell_is(cell, "$_NOT_");
}

// The memories have no clocked read ports yet. A black box may hold anything.
static bool is_combinational(const struct cell *cell)
{
    return *cell->type == '$' && !cell_pin(cell, "Q");
}

static bool is_undriven(const struct net *net)
{
    return !net->drivers && !net->is_input && net->wire;
}

// A loop such as `y = y & 1` folds to a net with no driver, and shows only as it was written.
static void find_folded_loop(const netlist *written, const netlist *folded, const bool *is_used,
                             json_t *faults)
{
    const json_t *wires = json_object_get(written->module, "netnames");
    g_autofree bool *is_suspect = g_new0(bool, written->net_count);

    for (unsigned net = NO_NET + 1; net < folded->net_count; net++) {
        const struct net *each = &folded->nets[net];

        if (is_used[net] && is_undriven(each))
            is_suspect[net_of(
                json_array_get(json_object_get(json_object_get(wires, each->wire_name), "bits"),
                               each->position))] = true;
    }
    add_fault(faults, loop_find(written, is_suspect, is_combinational));
}

static void warn_of_undriven(const netlist *it, const bool *is_used, json_t *warnings)
{
    g_autoptr(GPtrArray) signals = words_new();

    for (unsigned net = NO_NET + 1; net < it->net_count; net++) {
        const struct net *each = &it->nets[net];

        if (!is_used[net] || !is_undriven(each) || words_contain(signals, each->wire_name))
            continue;

        g_autofree char *place = net_place(it, net);
        g_autofree char *name = net_name(it, net);
        g_autofree char *text =
            g_strdup_printf("%s%s'%s' has no driver, so logic that depends on it may be left out",
                            place ? place : "", place ? ": " : "", name);
        words_add(signals, each->wire_name, NULL);
        json_array_append_new(warnings, json_from_bytes(text));
    }
}

json_t *faults_find(const workspace *space, GError **error)
{
    if (!workspace_run_yosys(space, "synth_faults.ys", NULL, error))
        return NULL;

    g_autoptr(netlist) written = netlist_read(space, "written.json", error);
    g_autoptr(netlist) folded = written ? netlist_read(space, "folded.json", error) : NULL;
    if (!folded)
        return NULL;

    g_autofree bool *used_as_written = find_used(written);
    g_autofree bool *used_when_folded = find_used(folded);
    json_t *faults = json_array();
    json_t *warnings = json_array();

    find_conflicts(written, used_as_written, faults);
    add_fault(faults, loop_find(written, used_as_written, is_wiring));

    // Folding a design with those faults leaves nonsense.
    if (!json_array_size(faults)) {
        find_latches(folded, used_when_folded, faults);
        add_fault(faults, loop_find(folded, used_when_folded, is_combinational));
        find_folded_loop(written, folded, used_when_folded, faults);
    }
    if (!json_array_size(faults))
        warn_of_undriven(folded, used_when_folded, warnings);
    return json_pack("{so so si}", "faults", faults, "warnings", warnings, "nets",
                     (int)written->net_count);
}
