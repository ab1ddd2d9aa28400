#include "builder/syntax_tree.h"

#include <stdlib.h>

static bool is(const json_t *node, const char *type)
{
    return json_says(node, "type", type);
}

static bool flag(const json_t *node, const char *key)
{
    return json_is_true(json_object_get(node, key));
}

// "7:0" or "[7:0]"; "" gives 0 and 0.
static void read_range(const char *range, long *left, long *right)
{
    char *rest = NULL;

    *left = strtol(range + (*range == '['), &rest, 10);
    *right = *rest == ':' ? strtol(rest + 1, NULL, 10) : 0;
}

static json_t *read_type(const json_t *types, const char *address)
{
    const json_t *node = json_object_get(types, address);
    long left;
    long right;

    if (is(node, "BASICDTYPE")) {
        read_range(json_text(node, "range"), &left, &right);
        return type_basic(json_text(node, "keyword"), left, right, flag(node, "signed"));
    }
    if (is(node, "REFDTYPE") || is(node, "ENUMDTYPE") || is(node, "CONSTDTYPE"))
        return read_type(types, json_text(node, "refDTypep"));
    if (is(node, "PARAMTYPEDTYPE"))
        return read_type(types, json_text(node, "dtypep"));
    if (is(node, "PACKARRAYDTYPE") || is(node, "UNPACKARRAYDTYPE")) {
        read_range(json_text(node, "declRange"), &left, &right);
        return type_array(is(node, "PACKARRAYDTYPE"), left, right,
                          read_type(types, json_text(node, "refDTypep")));
    }
    if (is(node, "STRUCTDTYPE") || is(node, "UNIONDTYPE")) {
        json_t *fields = json_array();
        const json_t *member;
        size_t i;

        json_array_foreach (json_object_get(node, "membersp"), i, member)
            json_array_append_new(fields,
                                  json_pack("{ss so}", "name", json_text(member, "name"), "type",
                                            read_type(types, json_text(member, "dtypep"))));
        return type_record(is(node, "UNIONDTYPE"), flag(node, "packed"), fields);
    }
    return type_unsupported(is(node, "IFACEREFDTYPE") ? "an interface" : "not made of bits");
}

static void read_variable(const json_t *variable, const json_t *types, const json_t *files,
                          json_t *summary)
{
    // Verilator escapes a quote or a backslash in a name twice.
    g_autofree char *name = g_strcompress(json_text(variable, "name"));
    g_autoptr(json_t) type = read_type(types, json_text(variable, "dtypep"));
    g_autofree char *direction = g_ascii_strdown(json_text(variable, "direction"), -1);
    const json_t *value = json_array_get(json_object_get(variable, "valuep"), 0);

    if (*direction && strcmp(direction, "none") != 0) {
        // A location is FILE_ID,LINE:COLUMN,...
        g_auto(GStrv) location = g_strsplit_set(json_text(variable, "loc"), ",:", -1);

        summary_add_port(summary, name, direction,
                         json_text(json_object_get(files, location[0]), "filename"), location[1],
                         type);
    } else if (flag(variable, "isParam") && is(value, "CONST")) {
        summary_add_parameter(summary, name, json_text(value, "name"), type);
    }
}

static json_t *load(const char *path, GError **error)
{
    json_error_t problem;
    json_t *json = json_load_file(path, JSON_ALLOW_NUL, &problem);

    if (!json)
        (void)gs_error(error, "cannot read Verilator's syntax tree: %s", problem.text);
    return json;
}

static const json_t *first_of(const json_t *nodes, const char *type)
{
    const json_t *node;
    size_t i;

    json_array_foreach (nodes, i, node)
        if (is(node, type))
            return node;
    return NULL;
}

static long bound(const json_t *range, const char *side)
{
    int64_t value = 0;

    literal_value(json_text(first_of(json_object_get(range, side), "CONST"), "name"), false,
                  &value);
    return (int32_t)value;
}

static void read_instance(const json_t *instance, json_t *module)
{
    const json_t *range = first_of(json_object_get(instance, "rangep"), "RANGE");
    json_t *pins = module_add_part(module, json_text(instance, "modName"),
                                   labs(bound(range, "leftp") - bound(range, "rightp")) + 1);
    const json_t *pin;
    size_t i;

    json_array_foreach (json_object_get(instance, "pinsp"), i, pin) {
        const json_t *net = first_of(json_object_get(pin, "exprp"), "VARREF");

        if (net)
            json_object_set(pins, json_text(net, "name"), json_object_get(pin, "name"));
    }
}

static void read_body(json_t *node, json_t *module)
{
    const json_t *sensed = first_of(json_object_get(node, "sensp"), "VARREF");
    const char *key;
    json_t *children;
    json_t *child;
    size_t i;

    if (is(node, "CELL")) {
        read_instance(node, module);
        return;
    }
    if (is(node, "VARREF"))
        json_add(module, "size", 1);
    if (sensed && strstr("POS NEG", json_text(node, "edgeType")))
        module_add_edge(module, json_text(sensed, "name"));
    json_object_foreach (node, key, children)
        json_array_foreach (children, i, child)
            read_body(child, module);
}

static void read_module(json_t *node, const json_t *types, json_t *summary)
{
    json_t *module =
        summary_add_module(summary, json_text(node, "name"), json_text(node, "origName"));
    const json_t *port;
    size_t i;

    json_array_foreach (json_object_get(node, "stmtsp"), i, port) {
        if (is(port, "VAR") && *json_text(port, "direction") &&
            !json_says(port, "direction", "NONE")) {
            g_autoptr(json_t) type = read_type(types, json_text(port, "dtypep"));

            module_add_port(module, json_text(port, "name"), json_says(port, "direction", "INPUT"),
                            type);
        }
    }
    read_body(node, module);
}

json_t *syntax_tree_read_json(const char *path, const char *meta_path, GError **error)
{
    g_autoptr(json_t) tree = load(path, error);
    g_autoptr(json_t) meta = tree ? load(meta_path, error) : NULL;
    const json_t *top = first_of(json_object_get(tree, "modulesp"), "MODULE");

    if (meta && !top)
        (void)gs_error(error, "the Verilog files hold no module");
    if (!meta || !top)
        return NULL;

    g_autoptr(json_t) types = json_object();
    const json_t *table = first_of(json_object_get(tree, "miscsp"), "TYPETABLE");
    json_t *files = json_object_get(meta, "files");
    json_t *summary = summary_new(json_text(top, "name"));
    json_t *node;
    const char *id;
    size_t i;

    json_object_foreach (files, id, node)
        summary_add_file(summary, json_text(node, "filename"));
    json_array_foreach (json_object_get(table, "typesp"), i, node)
        json_object_set(types, json_text(node, "addr"), node);
    json_array_foreach (json_object_get(top, "stmtsp"), i, node)
        if (is(node, "VAR"))
            read_variable(node, types, files, summary);
    json_array_foreach (json_object_get(tree, "modulesp"), i, node)
        if (is(node, "MODULE"))
            read_module(node, types, summary);
    return summary;
}
