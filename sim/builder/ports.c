// From the types in the syntax tree to ports, their parts and their names in C.

#include "builder/design.h"
#include "builder/verilator.h"

// Past these, the tables would take longer to compile than the model.
enum { MOST_PARTS = 4096, MOST_ELEMENTS = 65536 };

char *c_identifier(const char *name)
{
    static const char taken[] =
        "^(_[A-Z_].*|asm|auto|bool|break|case|char|const|continue|default|do|double|else|enum|"
        "errno|"
        "extern|false|float|for|goto|if|inline|int|linux|long|register|restrict|return|short|"
        "signed|"
        "sizeof|static|std(in|out|err)|struct|switch|true|typedef|typeof|union|unix|unsigned|void|"
        "volatile|while|EOF|INFINITY|NAN|NULL)$";
    g_autofree char *plain =
        g_strcanon(g_strdup(name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');

    return g_strconcat(g_ascii_isdigit(*plain) ? "_" : "", plain,
                       g_regex_match_simple(taken, plain, 0, 0) ? "_" : "", NULL);
}

static bool is_member_taken(const design *it, const char *member, unsigned by_other_than)
{
    for (unsigned i = 0; i < it->ports->len; i++) {
        const struct port *port = design_port(it, i);

        if (i != by_other_than && strcmp(port->member ? port->member : port->name, member) == 0)
            return true;
    }
    return false;
}

// A port whose name is already legal keeps it.
static void name_members(design *it)
{
    for (unsigned i = 0; i < it->ports->len; i++) {
        struct port *port = design_port(it, i);
        g_autofree char *legal = c_identifier(port->name);
        GString *member = g_string_new(legal);

        while (is_member_taken(it, member->str, i))
            g_string_append_c(member, '_');
        port->member = g_string_free(member, FALSE);
    }
}

static struct range range_of(const json_t *type)
{
    return (struct range){(int)json_whole(type, "left"), (int)json_whole(type, "right")};
}

static unsigned width_of(const json_t *type)
{
    const json_t *field;
    unsigned width = 0;
    size_t i;

    if (json_says(type, "kind", "vector"))
        return range_size(range_of(type));
    if (json_says(type, "kind", "packed"))
        return range_size(range_of(type)) * width_of(json_object_get(type, "element"));
    json_array_foreach (json_object_get(type, "fields"), i, field) {
        unsigned own = width_of(json_object_get(field, "type"));
        width = json_says(type, "kind", "union") ? MAX(width, own) : width + own;
    }
    return width;
}

// Anything but a plain vector is a pattern of bits: unsigned, and numbered from 0.
static struct range bits_of(const json_t *type)
{
    return json_says(type, "kind", "vector") ? range_of(type)
                                             : (struct range){(int)width_of(type) - 1, 0};
}

static void add_parts(GArray *parts, const json_t *type, const char *path, unsigned lowest_bit);

static void add_part(GArray *parts, const json_t *type, char *path, unsigned lowest_bit)
{
    struct part part = {path, lowest_bit, bits_of(type),
                        json_is_true(json_object_get(type, "signed"))};

    g_array_append_val(parts, part);
    add_parts(parts, type, path, lowest_bit);
}

// The first field of a struct, and the left element of an array, are in the top bits.
static void add_parts(GArray *parts, const json_t *type, const char *path, unsigned lowest_bit)
{
    unsigned above = width_of(type);
    const json_t *field;
    size_t i;

    json_array_foreach (json_object_get(type, "fields"), i, field) {
        const json_t *own = json_object_get(field, "type");

        above = json_says(type, "kind", "union") ? 0 : above - width_of(own);
        add_part(parts, own, g_strconcat(path, ".", json_text(field, "name"), NULL),
                 lowest_bit + above);
    }
    if (json_says(type, "kind", "packed")) {
        const json_t *element = json_object_get(type, "element");
        struct range range = range_of(type);
        int way = range.left >= range.right ? 1 : -1;

        for (unsigned j = 0; j < range_size(range) && parts->len < MOST_PARTS; j++)
            add_part(parts, element, g_strdup_printf("%s[%d]", path, range.right + way * (int)j),
                     lowest_bit + j * width_of(element));
    }
}

static void part_clear(void *part)
{
    g_free(((struct part *)part)->path);
}

void port_clear(void *port)
{
    struct port *it = port;

    g_free(it->name);
    g_free(it->member);
    g_free(it->place);
    g_array_unref(it->dimensions);
    g_array_unref(it->parts);
}

static bool add_port(design *it, const json_t *found, GError **error)
{
    const json_t *type = json_object_get(found, "type");
    uint64_t elements = 1;
    struct port port = {
        .name = g_strdup(json_text(found, "name")),
        .place = verilator_real_paths(json_text(found, "place")),
        .direction = json_says(found, "direction", "input") ? GS_INPUT : GS_OUTPUT,
        .is_inout =
            !json_says(found, "direction", "input") && !json_says(found, "direction", "output"),
        .dimensions = g_array_new(FALSE, FALSE, sizeof(struct range)),
        .parts = g_array_new(FALSE, FALSE, sizeof(struct part)),
    };

    for (; json_says(type, "kind", "unpacked"); type = json_object_get(type, "element")) {
        struct range dimension = range_of(type);

        g_array_append_val(port.dimensions, dimension);
        elements = MIN(elements * range_size(dimension), MOST_ELEMENTS + 1);
    }
    port.range = bits_of(type);
    port.is_signed = json_is_true(json_object_get(type, "signed"));
    g_array_set_clear_func(port.parts, part_clear);
    add_parts(port.parts, type, "", 0);
    g_array_append_val(it->ports, port);

    if (json_says(type, "kind", "unsupported"))
        return gs_error(
            error,
            "%s: the port '%s' is %s, and Goldstep drives only bits. Wrap %s in a module "
            "whose ports are vectors, packed structs or arrays of them",
            port.place, port.name, json_text(type, "what"), it->top);
    if (elements > MOST_ELEMENTS)
        return gs_error(error, "%s: the port '%s' has more than %d elements", port.place, port.name,
                        MOST_ELEMENTS);
    return true;
}

bool design_add_ports(design *it, const json_t *summary, GError **error)
{
    const json_t *port;
    size_t i;

    json_array_foreach (json_object_get(summary, "ports"), i, port)
        if (!add_port(it, port, error))
            return false;
    name_members(it);
    return true;
}

int design_find_port(const design *it, const char *name)
{
    for (unsigned i = 0; i < it->ports->len; i++)
        if (strcmp(design_port(it, i)->name, name) == 0)
            return (int)i;
    return -1;
}

GPtrArray *port_elements(const struct port *port, bool as_in_c)
{
    GPtrArray *suffixes = words_new();

    words_add(suffixes, "", NULL);
    for (guint d = 0; d < port->dimensions->len; d++) {
        struct range range = g_array_index(port->dimensions, struct range, d);
        g_autoptr(GPtrArray) outer = suffixes;
        int first = as_in_c ? 0 : MIN(range.left, range.right);

        suffixes = words_new();
        for (guint i = 0; i < outer->len; i++)
            for (unsigned j = 0; j < range_size(range); j++)
                words_addf(suffixes, "%s[%d]", (char *)outer->pdata[i], first + (int)j);
    }
    return suffixes;
}
