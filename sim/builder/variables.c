#include "builder/variables.h"

#include "builder/cache.h"
#include "builder/command.h"
#include "builder/dataflow.h"
#include "builder/files.h"
#include "builder/members.h"
#include "builder/runtime.h"
#include "builder/template.h"

bool variables_depend_on_ports_alone(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = folder_list(folder, ".cpp");
    g_autoptr(GRegex) outside =
        g_regex_new("__Vdpiimwrap|VL_(U?RANDOM|DIST|FOPEN|SYSTEM|WRITEMEM)", G_REGEX_RAW, 0, NULL);

    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *code = file_read("/", paths->pdata[i], error);

        if (!code)
            return false;
        if (g_regex_match(outside, code, 0, NULL))
            return gs_error(error, "the design calls C, draws random numbers or opens files");
    }
    return true;
}

// Of every scope, so that a name alone proves nothing.
static GHashTable *find_loop_indices(const design *it)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRegex) loop = g_regex_new("\\bfor\\s*\\([^=;]*?(\\w+)\\s*=", G_REGEX_RAW, 0, NULL);

    for (guint i = 0; i < it->inputs->len; i++) {
        g_autofree char *text = file_read("", it->inputs->pdata[i], NULL);
        g_autoptr(GMatchInfo) match = NULL;

        for (g_regex_match(loop, text ? text : "", 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL))
            g_hash_table_add(names, g_match_info_fetch(match, 1));
    }
    return names;
}

// TOP.goldstep__DOT__fifo__DOT__count is fifo.count.
static char *name_in_verilog(const char *path)
{
    g_autoptr(GRegex) dot =
        g_regex_new("__DOT__|\\.(__PVT__)?|__(?=goldstep)", G_REGEX_RAW, 0, NULL);
    g_autofree char *dotted = g_regex_replace_literal(dot, path, -1, 0, ".", 0, NULL);
    const char *top = strstr(dotted, ".goldstep.");

    return g_strdup(top ? top + strlen(".goldstep.") : dotted);
}

struct tables {
    GHashTable *plain; // members, by path
    GHashTable *plain_flows, *flows;
    GHashTable *loop_indices;
    GString *plain_rows, *traced_rows;
};

// A module's class keeps even a variable that only its other instances need.
static bool is_carried(const struct tables *tables, const struct member *member)
{
    const struct member *twin = g_hash_table_lookup(tables->plain, member->path);

    return twin && strcmp(twin->type, member->type) == 0 &&
           (g_hash_table_contains(tables->plain_flows, member->path) ||
            !g_hash_table_contains(tables->flows, member->path));
}

// The plain build drops one, and its last value means nothing.
static bool is_loop_index(const struct tables *tables, const struct member *member,
                          const char *name, const struct flow *flow)
{
    return member->width == 32 && (flow->bounds_a_loop || !flow->takes_data) &&
           g_hash_table_contains(tables->loop_indices, strrchr(name, '.') + 1);
}

static bool add_variable(const struct tables *tables, const struct member *member, GError **error)
{
    const struct flow *flow = g_hash_table_lookup(tables->flows, member->path);
    g_autofree char *name = name_in_verilog(member->path);
    bool is_temporary = strstr(member->path, "__V");
    bool is_known = is_carried(tables, member);
    bool is_bookkeeping =
        is_temporary && (!member->width || strstr(name, "Triggered") || strstr(name, "__Vm_"));

    if (is_bookkeeping || (!is_known && (!flow || is_loop_index(tables, member, name, flow))))
        return true;
    if (!member->width)
        return gs_error(error, "%s is not plain bits, so no snapshot holds it", name);
    if (is_known)
        g_string_append_printf(tables->plain_rows, "    VARIABLE(\"\", %s),\n", member->path);
    g_string_append_printf(tables->traced_rows, "    VARIABLE(\"%s\", %s, %u, %u, %d, %d, %d),\n",
                           name, member->path, member->element_size, member->width, is_known,
                           is_temporary, !is_known && dataflow_feeds_itself(flow));
    return true;
}

static bool add_variables(const struct tables *tables, const GArray *members, GError **error)
{
    for (guint i = 0; i < members->len; i++) {
        const struct member *member = &g_array_index(members, struct member, i);
        struct flow *flow = g_hash_table_lookup(tables->flows, member->path);

        if (flow)
            flow->is_known = is_carried(tables, member);
    }
    for (guint i = 0; i < members->len; i++)
        if (!add_variable(tables, &g_array_index(members, struct member, i), error))
            return false;
    return true;
}

static bool add_compile(GPtrArray *commands, const GPtrArray *compile, const design *it,
                        const char *build, const char *code, const GString *rows,
                        const char *folder, GError **error)
{
    g_autofree char *name = g_strconcat(build, ".cpp", NULL);
    g_autofree char *text = template_fill("variables.cpp.in", error, "NAME", it->name, "BUILD",
                                          build, "VARIABLES", rows->str, NULL);
    GPtrArray *command = commands_add(commands, compile);

    words_add(command, OPTIMIZE_COLD, "-I", code, NULL);
    words_addf(command, "%s/%s", folder, name);
    words_addf(command, "-o%s/%s.o", folder, build);
    return text && file_write(folder, name, text, error);
}

static bool make_tables(const toolchain *tools, const design *it, const GPtrArray *compile,
                        const char *plain, const char *traced, const char *folder, GError **error)
{
    g_autoptr(GArray) plain_members = members_read(plain, it->name, error);
    g_autoptr(GArray) members = plain_members ? members_read(traced, it->name, error) : NULL;
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) loop_indices = find_loop_indices(it);
    g_autoptr(GString) plain_rows = g_string_new(NULL);
    g_autoptr(GString) traced_rows = g_string_new(NULL);
    g_autoptr(GPtrArray) commands = commands_new();
    g_autoptr(GHashTable) plain_flows = members ? dataflow_read(plain, error) : NULL;
    g_autoptr(GHashTable) flows = plain_flows ? dataflow_read(traced, error) : NULL;
    struct tables tables = {by_path, plain_flows, flows, loop_indices, plain_rows, traced_rows};

    if (!flows)
        return false;
    for (guint i = 0; i < plain_members->len; i++) {
        struct member *member = &g_array_index(plain_members, struct member, i);
        g_hash_table_insert(by_path, member->path, member);
    }
    return add_variables(&tables, members, error) &&
           add_compile(commands, compile, it, "plain", plain, plain_rows, folder, error) &&
           add_compile(commands, compile, it, "traced", traced, traced_rows, folder, error) &&
           command_run_all(commands, tools->jobs, "Compiling the tables of variables", error);
}

bool variables_build(const toolchain *tools, const design *it, const GPtrArray *compile,
                     const char *plain, const char *traced, GPtrArray *linked, GError **error)
{
    g_autoptr(GPtrArray) recipe = toolchain_recipe(tools, compile);
    g_autofree char *template = data_path("sim/templates/variables.cpp.in");

    words_add(recipe, plain, traced, NULL);

    g_autoptr(cache_entry) entry = cache_open("variables", recipe, error);
    if (!entry)
        return false;
    if (!entry->is_made) {
        cache_depend(entry, template);
        if (!make_tables(tools, it, compile, plain, traced, entry->folder, error) ||
            !cache_commit(entry, error))
            return false;
    }

    g_autoptr(GPtrArray) objects = folder_list(entry->folder, ".o");
    words_add_all(linked, objects);
    return true;
}
