#include "synth/array_ports.h"

#include "builder/files.h"
#include "builder/template.h"

#include <stdlib.h>

#define COMMENT "//[^\\n]*+|/\\*(?s:.*?)\\*/"

GPtrArray *array_ports_names(const struct port *port)
{
    g_autoptr(GPtrArray) elements = port_elements(port, true);
    GPtrArray *names = words_new();

    for (guint i = 0; i < elements->len; i++)
        words_addf(names, "%s%s", port->name, g_strdelimit(elements->pdata[i], "[]", '$'));
    return names;
}

bool array_ports_exist(const design *top)
{
    for (unsigned i = 0; i < top->ports->len; i++)
        if (design_port(top, i)->dimensions->len)
            return true;
    return false;
}

static void append_declaration(GString *code, const struct port *port)
{
    g_string_append_printf(code, "logic %s[%d:%d] \\%s ", port->is_signed ? "signed " : "",
                           port->range.left, port->range.right, port->name);
    for (guint i = 0; i < port->dimensions->len; i++) {
        struct range range = g_array_index(port->dimensions, struct range, i);
        g_string_append_printf(code, "[%d:%d]", range.left, range.right);
    }
}

// The array as a variable inside the module, tied to its elements' ports.
static char *inner_array(const struct port *port, const GPtrArray *names)
{
    g_autoptr(GPtrArray) elements = port_elements(port, false);
    GString *code = g_string_new(" ");

    append_declaration(code, port);
    g_string_append_c(code, ';');
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *element = g_strconcat(port->name, elements->pdata[i], NULL);
        bool is_input = port->direction == GS_INPUT;

        g_string_append_printf(code, " assign %s = %s;",
                               is_input ? element : (char *)names->pdata[i],
                               is_input ? (char *)names->pdata[i] : element);
    }
    return g_string_free(code, FALSE);
}

// A declaration that this does not find, as in a macro, is left for Yosys to refuse.
static bool split_port(GString *text, const struct port *port, unsigned long line)
{
    g_autofree char *name = g_regex_escape_string(port->name, -1);
    g_autofree char *pattern = g_strdup_printf(
        "\\A(?:.*\\n){%lu}(?:" COMMENT "|.)*?(?<![\\w$])(%s(?: *(\\[(?:[^][\\n]|(?2))*\\]))+)"
        "(?:" COMMENT "|[^;])*+;",
        line - 1, name);
    g_autoptr(GRegex) declaration = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    int end = 0;
    int body = 0;

    if (!declaration || !g_regex_match(declaration, text->str, 0, &match))
        return false;

    g_autoptr(GPtrArray) names = array_ports_names(port);
    g_autofree char *list = words_join(names, ", ");
    g_autofree char *array = inner_array(port, names);

    g_match_info_fetch_pos(match, 0, NULL, &body);
    g_match_info_fetch_pos(match, 1, &start, &end);
    g_string_insert(text, body, array);
    g_string_insert(g_string_erase(text, start, end - start), start, list);
    return true;
}

char *array_ports_split(const design *top, const char *path)
{
    g_autofree char *contents = array_ports_exist(top) ? file_read("", path, NULL) : NULL;
    GString *text = g_string_new(contents);
    bool is_changed = false;

    for (unsigned i = 0; contents && i < top->ports->len; i++) {
        const struct port *port = design_port(top, i);
        const char *colon = strrchr(port->place, ':');
        g_autofree char *home = g_strndup(port->place, (size_t)(colon - port->place));

        if (port->dimensions->len && is_same_file(home, path))
            is_changed |= split_port(text, port, strtoul(colon + 1, NULL, 10));
    }
    return g_string_free(text, !is_changed);
}

char *array_ports_shim(const design *top, const char *inner, GError **error)
{
    g_autoptr(GString) ports = g_string_new(NULL);
    g_autoptr(GString) pins = g_string_new(NULL);

    for (unsigned i = 0; i < top->ports->len; i++) {
        const struct port *port = design_port(top, i);
        g_autoptr(GPtrArray) names = array_ports_names(port);
        g_autoptr(GPtrArray) elements = port_elements(port, false);

        g_string_append_printf(ports, "%s  %s ", i ? ",\n" : "",
                               port->direction == GS_INPUT ? "input" : "output");
        append_declaration(ports, port);
        for (guint j = 0; j < names->len; j++)
            g_string_append_printf(pins, "%s    .\\%s (\\%s %s)", pins->len ? ",\n" : "",
                                   (char *)names->pdata[j], port->name, (char *)elements->pdata[j]);
    }
    return template_fill("synth_shim.sv.in", error, "TOP", top->top, "PORTS", ports->str, "INNER",
                         inner, "CONNECTIONS", pins->str, NULL);
}
