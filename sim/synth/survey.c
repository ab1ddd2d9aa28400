// Finds the sites among a module's cells, and says what each is in the source's terms.

#include "synth/netlist.h"
#include "synth/sites.h"

enum { LONGEST_CHAIN = 1000 };

struct survey {
    sites *sites;
    const netlist *netlist;
    const char *module;
    const struct cell *cell;
    struct excerpt place; // of the cell
};

static size_t pin_width(const struct cell *cell, const char *port)
{
    return json_array_size(cell_pin(cell, port));
}

static unsigned pin_net(const struct cell *cell, const char *port, size_t bit)
{
    return net_of(json_array_get(cell_pin(cell, port), bit));
}

static bool is_read(const netlist *it, unsigned net)
{
    return it->nets[net].readers || it->nets[net].is_output;
}

// Takes `subject`. An undefined bit has no value to change.
static void add_bit(const struct survey *it, const char *port, size_t bit, unsigned position,
                    char *subject)
{
    const char *constant = json_string_value(json_array_get(cell_pin(it->cell, port), bit));

    if (constant && !strchr("01", *constant))
        g_free(subject);
    else
        sites_add_pin(it->sites, &it->place, subject,
                      (struct pin){it->netlist->space, it->module, it->cell->name, port,
                                   (unsigned)bit, position, constant});
}

static void add_port(const struct survey *it, const char *port, const char *lead, const char *name)
{
    for (unsigned bit = 0; bit < pin_width(it->cell, port); bit++) {
        unsigned net = pin_net(it->cell, port, bit);

        if (net == NO_NET || is_read(it->netlist, net))
            add_bit(it, port, bit, bit, g_strconcat(lead, name, NULL));
    }
}

// As a line of the source calls it, in any turn of a loop: g_lane[2].sums[3] is `sums`.
static char *plain_name(const char *name)
{
    const char *last = strrchr(name, '.') ? strrchr(name, '.') + 1 : name + (*name == '\\');

    return g_strndup(last, strcspn(last, "["));
}

static char *memory_name(const struct cell *cell)
{
    return plain_name(json_text(json_object_get(cell->json, "parameters"), "MEMID"));
}

// The variable that a net is assigned to.
struct target {
    char *name; // NULL if it is not known
    unsigned position;
    bool is_memory;
};

static bool is_branch(const struct cell *cell)
{
    return g_str_has_prefix(cell->name, "$procmux") && cell_pin(cell, "S");
}

// Where the cell sends the net, if it only passes it on: through a branch, or into a register.
static unsigned passed_to(const struct cell *cell, unsigned net)
{
    const char *output = is_branch(cell) ? "Y" : "Q";

    for (const char *const *port = is_branch(cell) ? (const char *const[]){"A", "B", NULL}
                                                   : (const char *const[]){"D", NULL};
         *port && pin_width(cell, output); port++)
        for (size_t bit = 0; bit < pin_width(cell, *port); bit++)
            if (pin_net(cell, *port, bit) == net)
                return pin_net(cell, output, bit % pin_width(cell, output));
    return NO_NET;
}

static struct target target_of(const netlist *it, unsigned net, unsigned position)
{
    for (unsigned step = 0; net != NO_NET && step < LONGEST_CHAIN; step++) {
        const struct net *here = &it->nets[net];
        unsigned next = NO_NET;

        if (here->wire)
            return (struct target){plain_name(here->wire_name), here->position, false};
        for (GSList *each = here->readers; each && next == NO_NET; each = each->next) {
            const struct cell *reader = each->data;

            if (g_str_has_prefix(reader->type, "$memwr"))
                return (struct target){memory_name(reader), position, true};
            next = passed_to(reader, net);
        }
        net = next;
    }
    return (struct target){NULL, position, false};
}

// The value that a case item matches, from the comparison that selects it; or -1.
static int64_t case_label(const netlist *it, unsigned select)
{
    const struct cell *cell = net_driver(it, select);
    int64_t label = 0;

    if (cell && cell_is(cell, "$reduce_or"))
        return case_label(it, pin_net(cell, "A", 0));
    if (!cell || !g_str_has_prefix(cell->name, "$procmux") || pin_width(cell, "B") > 62)
        return -1;
    for (size_t bit = 0; bit < pin_width(cell, "B"); bit++) {
        const char *constant = json_string_value(json_array_get(cell_pin(cell, "B"), bit));

        if (!constant)
            return -1;
        label |= (int64_t)(*constant == '1') << bit;
    }
    return label;
}

struct branch_words {
    char *select, *taken, *passed;
};

static struct branch_words words_for_branch(const struct survey *it, size_t branch)
{
    const char *text = it->place.text;
    int64_t label = case_label(it->netlist, pin_net(it->cell, "S", branch));

    if (!g_regex_match_simple("^((unique0?|priority) )?case[xz]?\\b", text, 0, 0))
        return (struct branch_words){g_strdup_printf("the condition `%s`", text),
                                     g_strdup_printf("if `%s`", text),
                                     g_strdup_printf("unless `%s`", text)};

    g_autofree char *item = label >= 0
                                ? g_strdup_printf("the item for %" G_GINT64_FORMAT, label)
                                : g_strdup_printf("branch %zu", pin_width(it->cell, "S") - branch);
    return (struct branch_words){g_strconcat("the choice of ", item, NULL),
                                 g_strconcat("in ", item, NULL), g_strdup("by default")};
}

// An `if` or a `case` is a multiplexer for each variable that it assigns.
static void add_branch(const struct survey *it, size_t branch)
{
    struct branch_words words = words_for_branch(it, branch);
    unsigned width = (unsigned)pin_width(it->cell, "Y");
    bool has_select = false;

    for (unsigned bit = 0; bit < width; bit++) {
        unsigned net = pin_net(it->cell, "Y", bit);
        struct target target = target_of(it->netlist, net, bit);
        g_autofree char *name = target.name ? target.name : g_strdup("a temporary");

        if (!is_read(it->netlist, net))
            continue;
        if (!has_select)
            add_bit(it, "S", branch, 0, g_strdup_printf("%s for %s", words.select, name));
        has_select = true;
        if (target.is_memory) // these bits only enable the write
            break;
        add_bit(it, "B", branch * width + bit, target.position,
                g_strdup_printf("what %s takes %s", name, words.taken));
        if (branch == 0)
            add_bit(it, "A", bit, target.position,
                    g_strdup_printf("what %s takes %s", name, words.passed));
    }
    g_free(words.select);
    g_free(words.taken);
    g_free(words.passed);
}

// Its clock is left alone, and so is its output, which carries its initial value.
static void add_register(const struct survey *it)
{
    for (unsigned bit = 0; bit < pin_width(it->cell, "D"); bit++) {
        unsigned net = pin_net(it->cell, "Q", bit);
        struct target target = target_of(it->netlist, net, bit);
        g_autofree char *name = target.name;

        if (!name || !is_read(it->netlist, net))
            continue;
        add_bit(it, "D", bit, target.position, g_strdup_printf("what %s stores", name));
        if (bit == 0) {
            add_port(it, "ARST", "the reset of ", name);
            add_port(it, "EN", "the enable of ", name);
        }
    }
}

static void add_memory_port(const struct survey *it)
{
    g_autofree char *name = memory_name(it->cell);
    bool reads = g_str_has_prefix(it->cell->type, "$memrd");

    add_port(it, "ADDR", reads ? "the address read in " : "the address written in ", name);
    add_port(it, "DATA", reads ? "the word read from " : "the word written to ", name);
}

static void add_operator(const struct survey *it)
{
    g_autofree char *text = g_strdup_printf("`%s`", it->place.text);

    if (cell_pin(it->cell, "S")) {
        add_port(it, "S", "the condition of ", text);
        add_port(it, "B", "the first choice of ", text);
        add_port(it, "A", "the second choice of ", text);
    } else {
        add_port(it, "A", cell_pin(it->cell, "B") ? "the left side of " : "the operand of ", text);
        add_port(it, "B", "the right side of ", text);
        add_port(it, "Y", "", text);
    }
}

// Yosys gives a select with a variable index no line, so it goes by the signal that it drives.
static void add_unplaced(struct survey *it)
{
    const struct net *result = &it->netlist->nets[pin_net(it->cell, "Y", 0)];
    const char *src = json_text(json_object_get(result->wire, "attributes"), "src");

    if (cell_is(it->cell, "$shiftx") &&
        sites_excerpt(it->sites, it->netlist->space, src, &it->place)) {
        g_autofree char *name = plain_name(result->wire_name);

        add_port(it, "B", "the index that selects ", name);
        add_port(it, "Y", "what is selected as ", name);
    }
}

static void add_cell(struct survey it)
{
    const struct cell *cell = it.cell;
    const char *src = json_text(json_object_get(cell->json, "attributes"), "src");

    if (*cell->type != '$' || g_str_has_prefix(cell->type, "$paramod"))
        return;
    if (!sites_excerpt(it.sites, it.netlist->space, src, &it.place))
        add_unplaced(&it);
    else if (is_branch(cell))
        for (size_t branch = 0; branch < pin_width(cell, "S"); branch++)
            add_branch(&it, branch);
    else if (cell_pin(cell, "Q"))
        add_register(&it);
    else if (g_str_has_prefix(cell->type, "$memrd") || g_str_has_prefix(cell->type, "$memwr"))
        add_memory_port(&it);
    else if (cell_pin(cell, "Y") && *it.place.text && !g_str_has_prefix(cell->name, "$proc") &&
             !g_str_has_prefix(cell->name, "$auto"))
        add_operator(&it);
    g_free(it.place.text);
}

bool sites_survey(sites *it, const workspace *space, const char *path, GError **error)
{
    g_autoptr(json_t) modules = netlist_load_modules(path, error);
    const char *name;
    json_t *module;

    json_object_foreach (modules, name, module) {
        g_autoptr(netlist) cells = netlist_new(space, module);

        for (unsigned i = 0; i < cells->cell_count; i++)
            add_cell((struct survey){it, cells, name, .cell = &cells->cells[i]});
    }
    return modules;
}
