#include "builder/syntax_tree.h"

#include <goldstep/signal.h>

json_t *summary_new(const char *top)
{
    return json_pack("{ss s[] s{} s[] s{}}", "top", top, "files", "parameters", "ports", "modules");
}

void summary_add_file(json_t *summary, const char *path)
{
    if (*path != '<') // as in <built-in>
        json_array_append_new(json_object_get(summary, "files"), json_from_bytes(path));
}

void summary_add_port(json_t *summary, const char *name, const char *direction, const char *path,
                      const char *line, json_t *type)
{
    g_autofree char *place = g_strconcat(path, ":", line, NULL);

    json_array_append_new(json_object_get(summary, "ports"),
                          json_pack("{ss ss so sO}", "name", name, "direction", direction, "place",
                                    json_from_bytes(place), "type", type));
}

void summary_add_parameter(json_t *summary, const char *name, const char *literal,
                           const json_t *type)
{
    int64_t value;

    if (literal_value(literal, json_is_true(json_object_get(type, "signed")), &value))
        json_object_set_new(json_object_get(summary, "parameters"), name, json_integer(value));
}

json_t *summary_add_module(json_t *summary, const char *name, const char *source)
{
    json_t *module = json_pack("{ss s{} s[] s{}}", "source", source, "edges", "ports", "parts");

    json_object_set_new(json_object_get(summary, "modules"), name, module);
    return module;
}

void module_add_port(json_t *module, const char *name, bool is_input, const json_t *type)
{
    while (json_object_get(type, "element"))
        type = json_object_get(type, "element");
    json_array_append_new(json_object_get(module, "ports"),
                          json_pack("{ss sb}", "name", name, "is_data_input",
                                    is_input && !json_says(type, "kind", "unsupported")));
}

void module_add_edge(json_t *module, const char *net)
{
    json_object_set_new(json_object_get(module, "edges"), net, json_true());
}

json_t *module_add_part(json_t *module, const char *name, long count)
{
    json_t *parts = json_object_get(module, "parts");

    if (!json_object_get(parts, name))
        json_object_set_new(parts, name, json_pack("{s{}}", "pins"));
    json_add(json_object_get(parts, name), "count", count);
    return json_object_get(json_object_get(parts, name), "pins");
}

json_t *type_unsupported(const char *what)
{
    return json_pack("{ss ss}", "kind", "unsupported", "what", what);
}

json_t *type_basic(const char *keyword, long left, long right, bool is_signed)
{
    static const char *const integers[] = {"logic",   "bit",     "byte", "shortint", "int",
                                           "longint", "integer", "time", NULL};
    g_autofree char *what = g_strconcat("a ", keyword, NULL);

    if (!g_strv_contains(integers, keyword))
        return type_unsupported(what);
    return json_pack("{ss sI sI sb}", "kind", "vector", "left", (json_int_t)left, "right",
                     (json_int_t)right, "signed", is_signed);
}

json_t *type_array(bool is_packed, long left, long right, json_t *element)
{
    return json_pack("{ss sI sI so}", "kind", is_packed ? "packed" : "unpacked", "left",
                     (json_int_t)left, "right", (json_int_t)right, "element", element);
}

json_t *type_record(bool is_union, bool is_packed, json_t *fields)
{
    if (is_packed)
        return json_pack("{ss so}", "kind", is_union ? "union" : "struct", "fields", fields);
    json_decref(fields);
    return type_unsupported(is_union ? "an unpacked union" : "an unpacked struct");
}

bool literal_value(const char *literal, bool is_signed, int64_t *value)
{
    char *rest = NULL;
    uint64_t width = g_ascii_strtoull(literal, &rest, 10);
    guint64 bits = 0;

    if (width < 1 || width > 64 || *rest++ != '\'')
        return false;
    rest += *rest == 's';
    if (*rest != 'h' || !g_ascii_string_to_unsigned(rest + 1, 16, 0, UINT64_MAX, &bits, NULL))
        return false;
    *value = is_signed ? gs_sign_extend(bits, (unsigned)width) : (int64_t)bits;
    return true;
}
