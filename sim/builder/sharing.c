#include "builder/sharing.h"

// Sharing costs a call, and a copy of the inputs, for each instance. That pays only for a module of
// some size, counted in uses of variables, and only once all its copies crowd the caches.
enum { FEWEST_INSTANCES = 4, SMALLEST_MODULE = 300, SMALLEST_TOTAL = 4000 };

// With its parts inlined, so that a column of small cells is large.
static double size_of(const json_t *modules, const char *name, json_t *known)
{
    const json_t *module = json_object_get(modules, name);
    double size = (double)json_whole(module, "size");
    const char *part;
    json_t *use;

    if (json_object_get(known, name))
        return json_real_value(json_object_get(known, name));
    json_object_foreach (json_object_get(module, "parts"), part, use)
        size += (double)json_whole(use, "count") * size_of(modules, part, known);
    json_object_set_new(known, name, json_real(size));
    return size;
}

// Whether a block in the module, or in a part that the net is wired to, waits for its edge.
static bool has_edge(const json_t *modules, const char *name, const char *net)
{
    const json_t *module = json_object_get(modules, name);
    const char *part;
    json_t *use;

    if (json_object_get(json_object_get(module, "edges"), net))
        return true;
    json_object_foreach (json_object_get(module, "parts"), part, use) {
        const json_t *ports = json_object_get(json_object_get(modules, part), "ports");
        const char *port = json_text(json_object_get(use, "pins"), net);

        if (g_str_has_prefix(port, "__pinNumber"))
            port = json_text(
                json_array_get(ports, strtoul(port + strlen("__pinNumber"), NULL, 10) - 1), "name");
        if (*port && has_edge(modules, part, port))
            return true;
    }
    return false;
}

// In a configuration file, other names could be patterns.
static bool is_plain(const char *name)
{
    return g_regex_match_simple("^[A-Za-z_]\\w*$", name, G_REGEX_RAW, 0);
}

// Verilator replaces an input by what drives it, which differs from one instance to the next,
// unless the input is public. A clock is best replaced, so that all instances share one trigger.
static void share(const json_t *modules, const char *name, GString *commands)
{
    const json_t *module = json_object_get(modules, name);
    const char *source = json_text(module, "source");
    const json_t *port;
    size_t i;

    g_string_append_printf(commands, "no_inline -module \"%s\"\n", source);
    json_array_foreach (json_object_get(module, "ports"), i, port) {
        const char *input = json_text(port, "name");

        if (json_is_true(json_object_get(port, "is_data_input")) && is_plain(input) &&
            !has_edge(modules, name, input))
            g_string_append_printf(commands, "public_flat_rd -module \"%s\" -var \"%s\"\n", source,
                                   input);
    }
}

// Only the outermost are chosen: code that reaches into a shared part cannot itself be shared.
char *sharing_choose(const json_t *modules)
{
    g_autoptr(json_t) sizes = json_object();
    g_autoptr(json_t) counts = json_object(); // of instances that are in no shared module
    GString *commands = g_string_new(NULL);
    const char *name;
    json_t *module;

    json_object_foreach ((json_t *)modules, name, module) {
        json_int_t count = json_object_size(counts) ? json_whole(counts, name) : 1;
        double size = size_of(modules, name, sizes);
        const char *part;
        json_t *use;

        if (count >= FEWEST_INSTANCES && size >= SMALLEST_MODULE &&
            (double)count * size >= SMALLEST_TOTAL && is_plain(json_text(module, "source"))) {
            share(modules, name, commands);
            continue;
        }
        json_object_foreach (json_object_get(module, "parts"), part, use)
            json_add(counts, part, count * json_whole(use, "count"));
    }
    return g_string_free(commands, FALSE);
}

// The function from its parameters on, without its own name, and with Verilator's temporaries
// numbered as they appear. A name after `.` or `->` is a member, and no temporary.
static char *digest_of(const char *name, const char *from, const char *end)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) plain = g_string_sized_new((gsize)(end - from));

    for (const char *at = from; at < end;) {
        const char *word = at;

        while (g_ascii_isalnum(*at) || *at == '_')
            at++;
        if (at == word) {
            g_string_append_c(plain, *at++);
        } else if (g_str_has_prefix(word, "__V") && word[-1] != '.' && word[-1] != '>') {
            char *temporary = g_strndup(word, (gsize)(at - word));
            void *number = g_hash_table_lookup(numbers, temporary);

            number = number ? number : GUINT_TO_POINTER(g_hash_table_size(numbers) + 1);
            g_hash_table_insert(numbers, temporary, number);
            g_string_append_printf(plain, "@%u", GPOINTER_TO_UINT(number));
        } else if ((size_t)(at - word) != strlen(name) || strncmp(word, name, at - word) != 0) {
            g_string_append_len(plain, word, at - word);
        }
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, plain->str, (gssize)plain->len);
}

// GCC would copy the logic after a reset's `if` into both of its arms, and run out of registers.
static const char no_hoisting[] =
    "__attribute__((optimize(\"no-tree-pre\", \"fp-contract=off\")))\n";

static gboolean merge_function(const GMatchInfo *function, GString *result, void *firsts)
{
    g_autofree char *whole = g_match_info_fetch(function, 0);
    g_autofree char *name = g_match_info_fetch(function, 1);
    g_autofree char *parameter = g_match_info_fetch(function, 2);
    g_autofree char *digest = digest_of(name, strchr(whole, '('), strchr(whole, '\0'));
    const char *first = g_hash_table_lookup(firsts, digest);

    // A static variable is one function's own.
    if (first && !strstr(whole, " static ")) {
        g_string_append_printf(result, "void %s(%s);\nvoid %s(%s) { %s(vlSelf); }", first,
                               parameter, name, parameter, first);
    } else {
        g_string_append_printf(result, "%s%s", strstr(name, "_nba_") ? no_hoisting : "", whole);
        g_hash_table_insert(firsts, g_steal_pointer(&digest), g_steal_pointer(&name));
    }
    return FALSE;
}

// Verilator merges functions itself, but not those that hold an inlined Verilog function, a look-up
// table or a wide expression: it numbers their temporaries across instances.
void sharing_merge_functions(GPtrArray *texts)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GRegex) function = g_regex_new(
        "^(?:VL_\\w+ )?void (\\w+__TOP__\\w+)\\((\\w+\\* vlSelf)\\) \\{\\n(?:(?!\\}).*+\\n)*+\\}$",
        G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);

    for (guint i = 0; i < texts->len; i++) {
        char *merged =
            g_regex_replace_eval(function, texts->pdata[i], -1, 0, 0, merge_function, firsts, NULL);

        if (merged) {
            g_free(texts->pdata[i]);
            texts->pdata[i] = merged;
        }
    }
}
