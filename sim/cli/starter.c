#include "cli/starter.h"

#define VALID "(?:^|_)tvalid|_?valid|_?vld"
#define HANDSHAKE VALID "|(?:^|_)tready|_?ready|_?rdy"

// Each is known by an input that no other has.
static const struct bus {
    const char *name, *title, *key, *read_data, *arguments;
} buses[] = {
    {"axi", "AXI", "_?aw_?valid", "_?r_?data", ""},
    {"apb", "APB", "_?pselx?", "_?prdata", ""},
    {"wishbone", "Wishbone", "_?cyc", "_?(?:dat|data|dat_r|dat_miso|rdata)", ", 0"},
};

// What comes before the role in the port's name, less marks of direction; NULL if it lacks the
// role.
static char *prefix_of(const struct port *port, const char *role)
{
    g_autofree char *pattern =
        g_strdup_printf("^(?:[io]_)?(\\w*?)(?:%s)(?:_(?:i|o|in|out))?$", role);
    g_autoptr(GRegex) form = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    return g_regex_match(form, port->name, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static bool is_one_bit(const struct port *port)
{
    return range_size(port->range) == 1 && !port->dimensions->len;
}

static GPtrArray *prefixes_with(const design *model, const char *role, enum gs_direction direction)
{
    GPtrArray *prefixes = words_new();

    for (unsigned i = 0; i < model->ports->len; i++) {
        const struct port *port = design_port(model, i);
        g_autofree char *prefix = prefix_of(port, role);

        if (prefix && port->direction == direction && is_one_bit(port))
            words_add_once(prefixes, prefix);
    }
    return prefixes;
}

static bool has_prefix(const struct port *port, const char *prefix)
{
    g_autofree char *pattern = g_strconcat("^([io]_)?", prefix, NULL);

    return g_regex_match_simple(pattern, port->name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

// Less clocks and resets; and for a stream, which has a `prefix`, less handshakes.
static GPtrArray *data_ports(const design *model, enum gs_direction direction, const char *prefix)
{
    GPtrArray *ports = g_ptr_array_new();

    for (unsigned i = 0; i < model->ports->len; i++) {
        struct port *port = design_port(model, i);
        g_autofree char *handshake = is_one_bit(port) ? prefix_of(port, HANDSHAKE) : NULL;

        if (port->direction == direction && design_clock_index(model, i) < 0 &&
            !design_is_reset(model, i) && (!prefix || (!handshake && has_prefix(port, prefix))))
            g_ptr_array_add(ports, port);
    }
    return ports;
}

static void describe(GString *comment, const GPtrArray *ports, const char *holder)
{
    for (guint i = 0; i < ports->len; i++) {
        const struct port *port = ports->pdata[i];
        unsigned width = range_size(port->range);

        g_string_append_printf(comment, "    // %s%s", holder, port->member);
        for (guint j = 0; j < port->dimensions->len; j++)
            g_string_append_printf(comment, "[%u]",
                                   range_size(g_array_index(port->dimensions, struct range, j)));
        g_string_append_printf(comment, ": %u bit%s%s%s\n", width, width == 1 ? "" : "s",
                               port->is_signed ? ", signed" : "",
                               width > 64 ? ", in 32-bit words, low word first" : "");
    }
}

static bool choose_bus(starter *it, const design *model, const struct bus *bus)
{
    g_autoptr(GPtrArray) prefixes = prefixes_with(model, bus->key, GS_INPUT);

    for (unsigned i = 0; prefixes->len && i < model->ports->len; i++) {
        const struct port *port = design_port(model, i);
        g_autofree char *prefix = prefix_of(port, bus->read_data);

        if (port->direction == GS_OUTPUT && g_strcmp0(prefix, prefixes->pdata[0]) == 0) {
            it->kind = "bus";
            it->summary =
                g_strdup_printf("word by word, through the %s port '%s'", bus->title, prefix);
            it->groups[GS_INPUT] = g_steal_pointer(&prefix);
            it->bus = bus->name;
            it->bus_arguments = bus->arguments;
            it->word_bits = MIN(range_size(port->range), 64);
            return true;
        }
    }
    return false;
}

// Where the prefix finds no payload, the spec names every port that could be part of one.
static void take_stream(starter *it, const design *model, enum gs_direction direction,
                        const char *prefix)
{
    g_autoptr(GPtrArray) prefixed = data_ports(model, direction, prefix);
    g_autoptr(GPtrArray) all = data_ports(model, direction, "");
    GString *spec = g_string_new(prefix);

    for (guint i = 0; !prefixed->len && i < all->len; i++) {
        const struct port *port = all->pdata[i];

        if (g_regex_match_simple("^\\w+$", port->name, G_REGEX_RAW, 0))
            g_string_append_printf(spec, "+%s", port->name);
        else
            g_ptr_array_remove_index(all, i--);
    }
    it->groups[direction] = g_string_free(spec, FALSE);
    describe(it->comments[direction], prefixed->len ? prefixed : all,
             direction == GS_INPUT ? "in->" : "out.");
}

static void choose_cycles(starter *it, const design *model, guint streams)
{
    g_autoptr(GPtrArray) inputs = data_ports(model, GS_INPUT, NULL);
    g_autoptr(GPtrArray) outputs = data_ports(model, GS_OUTPUT, NULL);

    it->kind = "cycles";
    it->summary = g_strdup_printf(
        streams > 2 ? "cycle by cycle. For its %u valid/ready groups, the driver can open sources, "
                      "sinks and buses instead"
                    : "cycle by cycle",
        streams);
    describe(it->comments[GS_INPUT], inputs, "in->");
    describe(it->comments[GS_OUTPUT], outputs, "out->");
}

starter *starter_choose(const design *model)
{
    starter *it = g_new(starter, 1);
    g_autoptr(GPtrArray) ins = prefixes_with(model, VALID, GS_INPUT);
    g_autoptr(GPtrArray) outs = prefixes_with(model, VALID, GS_OUTPUT);

    *it = (starter){.comments = {g_string_new(NULL), g_string_new(NULL)}};
    for (size_t i = 0; i < G_N_ELEMENTS(buses); i++)
        if (choose_bus(it, model, &buses[i]))
            return it;
    if (ins->len != 1 || outs->len != 1) {
        choose_cycles(it, model, ins->len + outs->len);
        return it;
    }
    take_stream(it, model, GS_INPUT, ins->pdata[0]);
    take_stream(it, model, GS_OUTPUT, outs->pdata[0]);
    it->kind = "stream";
    it->summary = g_strdup_printf("beat by beat, with --stream %s:%s", it->groups[GS_INPUT],
                                  it->groups[GS_OUTPUT]);
    return it;
}

void starter_free(starter *it)
{
    g_free(it->summary);
    for (size_t i = 0; i < G_N_ELEMENTS(it->groups); i++) {
        g_free(it->groups[i]);
        g_string_free(it->comments[i], TRUE);
    }
    g_free(it);
}
