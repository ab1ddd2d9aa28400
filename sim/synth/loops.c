#include "synth/loops.h"

#include "synth/faults.h"

enum { MOST_NAMES_IN_A_LOOP = 8 };

struct loop_search {
    const netlist *netlist;
    bool (*passes_through)(const struct cell *cell);
    enum { UNSEEN, ON_PATH, CLEARED } * states; // of the cells
    GArray *path;                               // of nets, against the flow
};

// Returns true when the path ends in a loop.
static bool reaches_loop(struct loop_search *search, unsigned net)
{
    const struct cell *cell = net_driver(search->netlist, net);
    ptrdiff_t index = cell ? cell - search->netlist->cells : 0;

    if (!cell || search->states[index] == CLEARED || !search->passes_through(cell))
        return false;
    g_array_append_val(search->path, net);
    if (search->states[index] == ON_PATH)
        return true;
    search->states[index] = ON_PATH;
    for (guint i = 0; i < cell->inputs->len; i++)
        if (reaches_loop(search, net_at(cell->inputs, i)))
            return true;
    search->states[index] = CLEARED;
    g_array_set_size(search->path, search->path->len - 1);
    return false;
}

static json_t *loop_fault(const netlist *it, const GArray *path)
{
    const struct cell *start = net_driver(it, net_at(path, path->len - 1));
    g_autoptr(GPtrArray) names = words_new();
    g_autofree char *place = NULL;
    unsigned first = NO_NET;

    for (guint i = path->len - 1; i == path->len - 1 || net_driver(it, net_at(path, i)) != start;
         i--) {
        unsigned net = net_at(path, i);

        place = place ? place : cell_place(it, net_driver(it, net));
        if (it->nets[net].wire && names->len < MOST_NAMES_IN_A_LOOP)
            g_ptr_array_add(names, net_name(it, net));
        else if (it->nets[net].wire)
            words_add_once(names, "...");
        first = it->nets[first].wire ? first : net;
    }
    place = place ? place : net_place(it, first);
    words_add(names, names->len ? names->pdata[0] : "...", NULL);

    g_autofree char *list = words_join(names, " -> ");
    return fault_new("loop", net_signal(it, first), place, "'%s' is in a combinational loop: %s",
                     net_signal(it, first), list);
}

json_t *loop_find(const netlist *it, const bool *is_start,
                  bool (*passes_through)(const struct cell *))
{
    struct loop_search search = {it, passes_through,
                                 g_malloc0_n(it->cell_count + 1, sizeof *search.states),
                                 g_array_new(FALSE, FALSE, sizeof(unsigned))};
    json_t *fault = NULL;

    for (unsigned net = NO_NET + 1; net < it->net_count && !fault; net++)
        if (is_start[net] && reaches_loop(&search, net))
            fault = loop_fault(it, search.path);
    g_array_unref(search.path);
    g_free(search.states);
    return fault;
}
