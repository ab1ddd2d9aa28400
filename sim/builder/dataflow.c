// Where this is unsure, it has one variable read another: that can only cost a wave some time.

#include "builder/dataflow.h"

#include "builder/files.h"
#include "builder/words.h"

struct reader {
    GHashTable *bodies;  // by function
    GHashTable *visited; // each INSTANCE/FUNCTION
    GHashTable *flows;
    GRegex *name;
};

// A function, as one instance runs it.
struct call {
    const struct reader *reader;
    const char *function, *instance;
};

static bool read_bodies(const struct reader *reader, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = folder_list(folder, ".cpp");
    g_autoptr(GRegex) function = code_pattern("^\\w[^(\\n]* (\\w+)\\(\\w+\\* vlSelf[^)]*\\) \\{"
                                              "(.*(?=\\}$)|\\n(?:(?!\\}).*+\\n)*+)");

    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *code = file_read("/", paths->pdata[i], error);
        g_autoptr(GMatchInfo) match = NULL;

        if (!code)
            return false;
        if (g_str_has_suffix(paths->pdata[i], "__Slow.cpp") || strstr(paths->pdata[i], "__Trace__"))
            continue;
        FOR_MATCHES (match, function, code)
            g_hash_table_insert(reader->bodies, g_match_info_fetch(match, 1),
                                g_match_info_fetch(match, 2));
    }
    return true;
}

static void flow_free(void *flow)
{
    g_hash_table_unref(((struct flow *)flow)->sources);
    g_free(flow);
}

// Takes the path.
static struct flow *flow_at(const struct reader *reader, char *path)
{
    struct flow *flow = g_hash_table_lookup(reader->flows, path);

    if (flow) {
        g_free(path);
        return flow;
    }
    flow = g_new0(struct flow, 1);
    flow->sources = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(reader->flows, path, flow);
    return flow;
}

static void read_call(struct call call);

// Adds the variables that the code names to the list, and follows its calls: the instances of one
// module share some of its functions, and not others.
static void read_names(struct call call, const char *code, GPtrArray *named)
{
    g_autoptr(GMatchInfo) match = NULL;

    FOR_MATCHES (match, call.reader->name, code) {
        g_autofree char *callee = g_match_info_fetch(match, 1);
        g_autofree char *other = g_match_info_fetch(match, 2);
        g_autofree char *member = g_match_info_fetch(match, 3);
        g_autofree char *local = g_match_info_fetch(match, 4);
        const char *owner = other && *other ? other : call.instance;

        if (local && *local)
            g_ptr_array_add(
                named, flow_at(call.reader, g_strjoin("/", owner, call.function, local, NULL)));
        else if (member && *member)
            g_ptr_array_add(named, flow_at(call.reader, g_strconcat(owner, ".", member, NULL)));
        else if (callee && *callee)
            read_call((struct call){call.reader, callee, owner});
    }
}

// `named` has the statement's own variables from `own` on, after those of the conditions around it.
// An assignment writes the first of its own, and a call on wide values may write any.
static void connect(const GPtrArray *named, guint own, bool is_assignment)
{
    for (guint written = own; written < (is_assignment ? MIN(own + 1, named->len) : named->len);
         written++) {
        struct flow *flow = named->pdata[written];

        flow->takes_data |= named->len > own + 1;
        for (guint read = 0; read < named->len; read++)
            if (read != written)
                g_hash_table_add(flow->sources, named->pdata[read]);
    }
}

static void read_call(struct call call)
{
    const char *body = g_hash_table_lookup(call.reader->bodies, call.function);
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    g_autoptr(GArray) depths =
        g_array_new(FALSE, FALSE, sizeof(guint)); // of `named`, outside each block
    guint outside = 0;

    if (!body || !g_hash_table_add(call.reader->visited,
                                   g_strconcat(call.instance, "/", call.function, NULL)))
        return;
    for (const char *end; *(end = body + strcspn(body, ";{}")); body = end + 1) {
        g_autofree char *code = g_strchug(g_strndup(body, (size_t)(end - body)));

        // An else keeps the conditions of its if.
        if (!g_str_has_prefix(code, "else"))
            g_ptr_array_set_size(named, (int)outside);

        guint own = named->len;
        read_names(call, code, named);
        if (*end == ';') {
            connect(named, own, strstr(code, "= "));
        } else if (*end == '{') {
            for (guint i = own; i < named->len; i++)
                ((struct flow *)named->pdata[i])->bounds_a_loop |= g_str_has_prefix(code, "while");
            g_array_append_val(depths, outside);
            outside = named->len;
        } else if (depths->len) {
            outside = g_array_index(depths, guint, depths->len - 1);
            g_array_set_size(depths, depths->len - 1);
        }
    }
}

GHashTable *dataflow_read(const char *folder, GError **error)
{
    g_autoptr(GHashTable) bodies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) flows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, flow_free);
    g_autoptr(GRegex) name =
        code_pattern("(?:\\b(\\w+)\\(\\(?&?)?(?:vlSelf(?:Ref)?|vlSymsp->(TOP\\w*))"
                     "(?:(?:->|\\.)(\\w+))?|\\b(?!VL_|vl|Vl|[CSIQ]Data|if\\b|else\\b|while\\b)([A-"
                     "Za-z_]\\w*+)(?![(:])");
    struct reader reader = {bodies, visited, flows, name};
    GHashTableIter functions;
    void *function;

    if (!read_bodies(&reader, folder, error))
        return NULL;
    g_hash_table_iter_init(&functions, bodies);
    while (g_hash_table_iter_next(&functions, &function, NULL))
        if (strstr(function, "___024root___") && !strstr(function, "debug_assertions"))
            read_call((struct call){&reader, function, "TOP"});
    return g_steal_pointer(&flows);
}

bool dataflow_feeds_itself(const struct flow *variable)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();

    for (g_ptr_array_add(waiting, (void *)variable); waiting->len;) {
        const struct flow *flow = g_ptr_array_steal_index_fast(waiting, waiting->len - 1);
        GHashTableIter sources;
        void *source;

        g_hash_table_iter_init(&sources, flow->sources);
        while (g_hash_table_iter_next(&sources, &source, NULL))
            if (!((struct flow *)source)->is_known && g_hash_table_add(seen, source))
                g_ptr_array_add(waiting, source);
    }
    return g_hash_table_contains(seen, variable);
}
