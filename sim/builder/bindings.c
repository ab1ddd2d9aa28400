#include "builder/bindings.h"

#include "builder/cache.h"
#include "builder/template.h"

// Takes `text`, which is NULL if its template could not be filled.
static char *store(const design *it, const char *suffix, char *text, GError **error)
{
    g_autofree char *contents = text;
    g_autofree char *name = g_strconcat(it->name, suffix, NULL);

    return contents ? cache_text(name, contents, error) : NULL;
}

// Takes the list.
static char *lines_of(GPtrArray *lines)
{
    char *text = words_join(lines, "\n");

    g_ptr_array_unref(lines);
    return text;
}

static char *c_string(const char *text)
{
    g_autofree char *escaped = g_strescape(text, NULL);

    return g_strconcat("\"", escaped, "\"", NULL);
}

static unsigned stored_bits(const struct port *port)
{
    unsigned width = range_size(port->range);

    return width > 64   ? (width + 31) / 32 * 32
           : width > 32 ? 64
           : width > 16 ? 32
           : width > 8  ? 16
                        : 8;
}

static char *declare_member(const struct port *port, const char *name)
{
    unsigned bits = stored_bits(port);
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%sint%u_t %s", port->is_signed && bits <= 64 ? "" : "u",
                    bits > 64 ? 32 : bits, name);
    for (guint i = 0; i < port->dimensions->len; i++)
        g_string_append_printf(text, "[%u]",
                               range_size(g_array_index(port->dimensions, struct range, i)));
    if (bits > 64)
        g_string_append_printf(text, "[%u]", bits / 32);
    return g_string_free(text, FALSE);
}

// In C++ and in the wrapper, port number 3 is p3.
static char *members(const design *it, enum gs_direction direction, bool is_for_c)
{
    GPtrArray *lines = words_new();

    for (unsigned i = 0; i < it->ports->len; i++) {
        const struct port *port = design_port(it, i);
        g_autofree char *numbered = g_strdup_printf("p%u", i);
        g_autofree char *member = declare_member(port, is_for_c ? port->member : numbered);
        unsigned width = range_size(port->range);

        if (port->direction == direction)
            words_addf(lines, "    %s; // %u bit%s%s", member, width, width == 1 ? "" : "s",
                       design_clock_index(it, i) >= 0 ? ", a clock, which the sim drives" : "");
    }
    if (!lines->len)
        words_add(lines, "    uint8_t none;", NULL);
    return lines_of(lines);
}

static char *constants(const design *it)
{
    GPtrArray *lines = words_new();
    const char *name;
    json_t *value;

    json_object_foreach (it->parameters, name, value) {
        g_autofree char *prefixed = g_strconcat("param_", name, NULL);
        g_autofree char *legal = c_identifier(prefixed);
        json_int_t number = json_integer_value(value);

        if (strcmp(legal, prefixed) == 0 && number != INT64_MIN)
            words_addf(lines, number < 0 ? "#define %s_%s (%lld)" : "#define %s_%s %lld", it->name,
                       legal, number);
    }
    for (unsigned i = 0; i < it->ports->len; i++)
        words_addf(lines, "#define %s_width_%s %u", it->name, design_port(it, i)->member,
                   range_size(design_port(it, i)->range));
    return lines_of(lines);
}

unsigned bindings_stamp(const design *it)
{
    g_autofree char *defines = constants(it);
    g_autofree char *in = members(it, GS_INPUT, true);
    g_autofree char *out = members(it, GS_OUTPUT, true);
    g_autofree char *all = g_strconcat(defines, in, "|", out, NULL);

    return g_str_hash(all);
}

char *bindings_header(const design *it, GError **error)
{
    g_autofree char *stamp = g_strdup_printf("%u", bindings_stamp(it));
    g_autofree char *defines = constants(it);
    g_autofree char *in = members(it, GS_INPUT, true);
    g_autofree char *out = members(it, GS_OUTPUT, true);

    return store(it, ".h",
                 template_fill("header.h.in", error, "NAME", it->name, "STAMP", stamp, "CONSTANTS",
                               defines, "IN_MEMBERS", in, "OUT_MEMBERS", out, NULL),
                 error);
}

static void add_table_rows(GPtrArray *rows, const struct port *port)
{
    g_autoptr(GPtrArray) in_verilog = port_elements(port, false);
    g_autoptr(GPtrArray) in_c = port_elements(port, true);
    struct part whole = {"", 0, port->range, port->is_signed};

    for (guint i = 0; i < in_c->len; i++) {
        for (guint j = 0; j <= port->parts->len; j++) {
            const struct part *part = j ? &g_array_index(port->parts, struct part, j - 1) : &whole;
            g_autofree char *name = g_strconcat(port->name, in_verilog->pdata[i], part->path, NULL);
            g_autofree char *quoted = c_string(name);

            words_addf(rows, "    {%s, %s(%s%s) + %u, %u, %u, %d, %d, %d},", quoted,
                       port->direction == GS_INPUT ? "INPUT" : "OUTPUT", port->member,
                       (char *)in_c->pdata[i], part->lowest_bit, range_size(part->range),
                       j ? 0 : stored_bits(port), part->range.left, part->range.right,
                       part->is_signed);
        }
    }
}

char *bindings_tables(const design *it, GError **error)
{
    GPtrArray *port_rows = words_new();
    GPtrArray *clock_rows = words_new();
    GPtrArray *reset_rows = words_new();

    for (unsigned i = 0; i < it->ports->len; i++)
        add_table_rows(port_rows, design_port(it, i));
    for (guint i = 0; i < it->clocks->len; i++) {
        const struct clock *clock = &g_array_index(it->clocks, struct clock, i);
        g_autofree char *name = c_string(design_port(it, clock->port)->name);
        words_addf(clock_rows, "    {%s, %" G_GUINT64_FORMAT "},", name, clock->period_ps);
    }
    for (guint i = 0; i < it->resets->len; i++) {
        const struct reset *reset = &g_array_index(it->resets, struct reset, i);
        g_autofree char *name = c_string(design_port(it, reset->port)->name);
        words_addf(reset_rows, "    {%s, %d},", name, reset->is_active_low);
    }

    g_autofree char *ports = lines_of(port_rows);
    g_autofree char *clocks = lines_of(clock_rows);
    g_autofree char *resets = lines_of(reset_rows);
    g_autofree char *top = c_string(it->top);
    return store(it, "_model.c",
                 template_fill("model.c.in", error, "NAME", it->name, "TOP", top, "PORTS", ports,
                               "CLOCKS", clocks, "RESETS", resets, NULL),
                 error);
}

char *bindings_main(const design *it, const char *template, GError **error)
{
    return store(it, "_main.c", template_fill(template, error, "NAME", it->name, NULL), error);
}

static struct range down_to_zero(const struct port *port)
{
    return (struct range){(int)range_size(port->range) - 1, 0};
}

static char *declare_wire(const struct port *port, struct range bits, const char *prefix,
                          const char *name)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, "  %s wire %s", prefix, port->is_signed ? "signed " : "");
    if (bits.left || bits.right)
        g_string_append_printf(text, "[%d:%d] ", bits.left, bits.right);
    g_string_append_printf(text, "%s ", name);
    for (guint i = 0; i < port->dimensions->len; i++) {
        struct range range = g_array_index(port->dimensions, struct range, i);
        g_string_append_printf(text, "[%d:%d]", range.left, range.right);
    }
    return g_string_free(text, FALSE);
}

// For the wave, the value expected of output p3 comes in as e3.
static void add_expected(GPtrArray *wires, GPtrArray *named, const struct port *port,
                         unsigned index)
{
    g_autofree char *numbered = g_strdup_printf("e%u", index);
    g_autofree char *escaped = g_strconcat("\\", port->name, NULL);
    g_autofree char *copy = declare_wire(port, port->range, " ", escaped);

    g_ptr_array_add(wires, declare_wire(port, down_to_zero(port), "input", numbered));
    words_addf(named, "%s;\n    assign %s = goldstep.%s;", copy, escaped, numbered);
}

char *bindings_wrapper(const design *it, bool is_traced, GError **error)
{
    g_autoptr(GPtrArray) wires = words_new();
    g_autoptr(GPtrArray) pins = words_new();
    g_autoptr(GPtrArray) settings = words_new();
    GPtrArray *expected_lines = words_new();

    for (unsigned i = 0; i < it->ports->len; i++) {
        const struct port *port = design_port(it, i);
        bool is_input = port->direction == GS_INPUT;
        g_autofree char *numbered = g_strdup_printf("p%u", i);

        g_ptr_array_add(
            wires, declare_wire(port, down_to_zero(port), is_input ? "input" : "output", numbered));
        words_addf(pins, "    .\\%s (%s)", port->name, numbered);
        if (is_traced && !is_input)
            add_expected(wires, expected_lines, port, i);
    }
    words_add(wires, "", NULL);
    for (guint i = 0; i < it->overrides->len; i++) {
        g_auto(GStrv) halves = g_strsplit(it->overrides->pdata[i], "=", 2);
        words_addf(settings, ".%s(%s)", halves[0], halves[1]);
    }

    g_autofree char *ports = words_join(wires, ",\n");
    g_autofree char *connections = words_join(pins, ",\n");
    g_autofree char *parameters = words_join(settings, ", ");
    g_autofree char *expected = lines_of(expected_lines);
    return store(it, "_wrapper.sv",
                 template_fill("wrapper.sv.in", error, "TOP", it->top, "PORTS", ports, "PARAMETERS",
                               parameters, "CONNECTIONS", connections, "EXPECTED", expected, NULL),
                 error);
}

char *bindings_engine(const design *it, bool is_traced, GError **error)
{
    GPtrArray *input_lines = words_new();
    GPtrArray *clock_lines = words_new();
    GPtrArray *output_lines = words_new();
    GPtrArray *expected_lines = words_new();

    for (unsigned i = 0; i < it->ports->len; i++) {
        const struct port *port = design_port(it, i);
        unsigned width = range_size(port->range);

        if (design_clock_index(it, i) >= 0)
            words_addf(clock_lines, "        root.p%u = clocks >> %d & 1;", i,
                       design_clock_index(it, i));
        else if (port->direction == GS_INPUT)
            words_addf(input_lines, "        goldstep::put<%u>(root.p%u, in.p%u);", width, i, i);
        else
            words_addf(output_lines, "        goldstep::get<%u>(root.p%u, out.p%u);", width, i, i);
        if (port->direction == GS_OUTPUT)
            words_addf(expected_lines, "        goldstep::put<%u>(root.e%u, expected.p%u);", width,
                       i, i);
    }

    g_autofree char *in = members(it, GS_INPUT, false);
    g_autofree char *out = members(it, GS_OUTPUT, false);
    g_autofree char *inputs = lines_of(input_lines);
    g_autofree char *clocks = lines_of(clock_lines);
    g_autofree char *outputs = lines_of(output_lines);
    g_autofree char *expected = lines_of(expected_lines);
    return store(it, "_engine.cpp",
                 template_fill("engine.cpp.in", error, "NAME", it->name, "IS_TRACED",
                               is_traced ? "1" : "0", "IN_MEMBERS", in, "OUT_MEMBERS", out,
                               "PUT_INPUTS", inputs, "PUT_CLOCKS", clocks, "HAS_CLOCKS",
                               it->clocks->len ? "true" : "false", "GET_OUTPUTS", outputs,
                               "PUT_EXPECTED", expected, NULL),
                 error);
}
