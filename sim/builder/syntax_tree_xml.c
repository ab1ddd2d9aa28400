#include "builder/syntax_tree.h"

#include <libxml/parser.h>
#include <stdlib.h>

struct tree {
    GHashTable *types; // nodes by id
    GHashTable *files; // paths by id
};

static const char *attribute(const xmlNode *node, const char *name)
{
    const xmlAttr *found = xmlHasProp(node, (const xmlChar *)name);

    return found && found->children ? (const char *)found->children->content : "";
}

static bool is(const xmlNode *node, const char *name)
{
    return strcmp((const char *)node->name, name) == 0;
}

static xmlNode *child(xmlNode *parent, const char *name)
{
    xmlNode *node = xmlFirstElementChild(parent);

    while (node && !is(node, name))
        node = xmlNextElementSibling(node);
    return node;
}

#define FOR_CHILDREN(node, parent)                                \
    for (xmlNode * (node) = xmlFirstElementChild(parent); (node); \
         (node) = xmlNextElementSibling(node))

// A location is FILE_ID,LINE,COLUMN,...
static GStrv locate(const struct tree *tree, const xmlNode *node, const char **path)
{
    GStrv location = g_strsplit(attribute(node, "loc"), ",", -1);

    *path = g_hash_table_lookup(tree->files, location[0]);
    return location;
}

// The XML does not say whether a struct is packed, so this reads its declaration.
static bool is_packed(const struct tree *tree, const xmlNode *record)
{
    const char *path;
    g_auto(GStrv) location = locate(tree, record, &path);
    g_autofree char *text = NULL;

    if (!g_file_get_contents(path, &text, NULL, NULL))
        return true;

    const char *start = text;
    for (long line = strtol(location[1], NULL, 10); line > 1 && strchr(start, '\n'); line--)
        start = strchr(start, '\n') + 1;
    start += MIN(strlen(start), strtoul(location[2], NULL, 10) - 1);
    return !g_regex_match_simple("^(struct|union)\\s*\\{", start, G_REGEX_RAW, 0);
}

static long bound(const xmlNode *constant)
{
    int64_t value = 0;

    literal_value(attribute(constant, "name"), false, &value);
    return (int32_t)value;
}

static json_t *read_type(const struct tree *tree, const char *id)
{
    xmlNode *node = g_hash_table_lookup(tree->types, id);

    if (!node)
        return type_unsupported("of an unknown type");
    if (is(node, "basicdtype"))
        return type_basic(attribute(node, "name"), strtol(attribute(node, "left"), NULL, 10),
                          strtol(attribute(node, "right"), NULL, 10), *attribute(node, "signed"));
    if (is(node, "refdtype") || is(node, "enumdtype") || is(node, "constdtype"))
        return read_type(tree, attribute(node, "sub_dtype_id"));
    if (is(node, "packarraydtype") || is(node, "unpackarraydtype")) {
        xmlNode *range = child(node, "range");
        return type_array(is(node, "packarraydtype"), bound(xmlFirstElementChild(range)),
                          bound(xmlLastElementChild(range)),
                          read_type(tree, attribute(node, "sub_dtype_id")));
    }
    if (is(node, "structdtype") || is(node, "uniondtype")) {
        json_t *fields = json_array();

        FOR_CHILDREN (member, node)
            json_array_append_new(fields,
                                  json_pack("{ss so}", "name", attribute(member, "name"), "type",
                                            read_type(tree, attribute(member, "sub_dtype_id"))));
        return type_record(is(node, "uniondtype"), is_packed(tree, node), fields);
    }
    return type_unsupported(is(node, "ifacerefdtype") ? "an interface" : "not made of bits");
}

static void read_variable(const struct tree *tree, xmlNode *variable, json_t *summary)
{
    const char *name = attribute(variable, "name");
    g_autoptr(json_t) type = read_type(tree, attribute(variable, "dtype_id"));
    xmlNode *value = child(variable, "const");
    bool is_interface =
        strcmp(attribute(variable, "vartype"), "ifaceref") == 0 && *attribute(variable, "pinIndex");

    if (*attribute(variable, "dir") || is_interface) {
        const char *path;
        g_auto(GStrv) location = locate(tree, variable, &path);

        summary_add_port(summary, name, attribute(variable, "dir"), path, location[1], type);
    } else if (value && (*attribute(variable, "param") || *attribute(variable, "localparam"))) {
        summary_add_parameter(summary, name, attribute(value, "name"), type);
    }
}

static void read_instance(xmlNode *instance, json_t *module)
{
    xmlNode *range = child(instance, "range");
    long span = range ? bound(xmlFirstElementChild(range)) - bound(xmlLastElementChild(range)) : 0;
    json_t *pins = module_add_part(module, attribute(instance, "defName"), labs(span) + 1);

    FOR_CHILDREN (pin, instance)
        if (child(pin, "varref"))
            json_object_set_new(pins, attribute(child(pin, "varref"), "name"),
                                json_string(attribute(pin, "name")));
}

static void read_body(xmlNode *parent, json_t *module)
{
    FOR_CHILDREN (node, parent) {
        if (is(node, "instance")) {
            read_instance(node, module);
            continue;
        }
        if (is(node, "varref"))
            json_add(module, "size", 1);
        if (is(node, "varref") && is(parent, "senitem") &&
            strstr("POS NEG", attribute(parent, "edgeType")))
            module_add_edge(module, attribute(node, "name"));
        read_body(node, module);
    }
}

static void read_module(const struct tree *tree, xmlNode *node, json_t *summary)
{
    json_t *module =
        summary_add_module(summary, attribute(node, "name"), attribute(node, "origName"));

    FOR_CHILDREN (port, node) {
        if (is(port, "var") && *attribute(port, "pinIndex")) {
            g_autoptr(json_t) type = read_type(tree, attribute(port, "dtype_id"));

            module_add_port(module, attribute(port, "name"),
                            strcmp(attribute(port, "dir"), "input") == 0, type);
        }
    }
    read_body(node, module);
}

json_t *syntax_tree_read_xml(const char *path, GError **error)
{
    xmlDoc *document = xmlReadFile(path, "UTF-8",
                                   XML_PARSE_HUGE | XML_PARSE_NOBLANKS | XML_PARSE_RECOVER |
                                       XML_PARSE_NOERROR | XML_PARSE_NONET);
    xmlNode *root = xmlDocGetRootElement(document);
    xmlNode *netlist = child(root, "netlist");
    xmlNode *top = child(netlist, "module");

    if (!top) {
        xmlFreeDoc(document);
        (void)gs_error(error, "the Verilog files hold no module");
        return NULL;
    }

    g_autoptr(GHashTable) types = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    struct tree tree = {types, files};
    json_t *summary = summary_new(attribute(top, "name"));

    FOR_CHILDREN (file, child(root, "files")) {
        g_hash_table_insert(files, (void *)attribute(file, "id"),
                            (void *)attribute(file, "filename"));
        summary_add_file(summary, attribute(file, "filename"));
    }
    FOR_CHILDREN (type, child(netlist, "typetable"))
        g_hash_table_insert(types, (void *)attribute(type, "id"), type);
    FOR_CHILDREN (node, top)
        if (is(node, "var"))
            read_variable(&tree, node, summary);
    FOR_CHILDREN (node, netlist)
        if (is(node, "module"))
            read_module(&tree, node, summary);
    xmlFreeDoc(document);
    return summary;
}
