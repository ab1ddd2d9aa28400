#include "builder/members.h"

#include "builder/files.h"

struct reader {
    const char *folder;
    GHashTable *bodies; // by function
    GHashTable *used;   // members' paths
    GArray *members;
};

static GRegex *pattern(const char *text)
{
    return g_regex_new(text, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_OPTIMIZE, 0, NULL);
}

#define FOR_MATCHES(match, regex, text)                                        \
    for (g_regex_match(regex, text, 0, &(match)); g_match_info_matches(match); \
         g_match_info_next(match, NULL))

static bool read_bodies(const struct reader *reader, GError **error)
{
    g_autoptr(GPtrArray) paths = folder_list(reader->folder, ".cpp");
    g_autoptr(GRegex) function = pattern("^\\w[^(\\n]* (\\w+)\\(\\w+\\* vlSelf[^)]*\\) \\{"
                                         "(.*\\}$|\\n(?:(?!\\}).*+\\n)*+)");

    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *code = file_read("/", paths->pdata[i], error);
        g_autoptr(GMatchInfo) match = NULL;

        if (!code)
            return false;
        if (strstr(paths->pdata[i], "__Slow.cpp") || strstr(paths->pdata[i], "__Trace"))
            continue;
        FOR_MATCHES(match, function, code)
        g_hash_table_insert(reader->bodies, g_match_info_fetch(match, 1),
                            g_match_info_fetch(match, 2));
    }
    return true;
}

// Follows calls, since instances of one module share its functions, but not all of them.
static void note_uses(const struct reader *reader, const GRegex *use, const char *function,
                      const char *instance)
{
    const char *body = g_hash_table_lookup(reader->bodies, function);
    g_autoptr(GMatchInfo) match = NULL;

    if (!body || !g_hash_table_add(reader->used, g_strconcat(instance, "/", function, NULL)))
        return;
    FOR_MATCHES(match, use, body)
    {
        g_autofree char *callee = g_match_info_fetch(match, 1);
        g_autofree char *other = g_match_info_fetch(match, 2);
        g_autofree char *member = g_match_info_fetch(match, 3);
        const char *owner = other && *other ? other : instance;

        if (member && *member)
            g_hash_table_add(reader->used, g_strconcat(owner, ".", member, NULL));
        else if (callee && *callee)
            note_uses(reader, use, callee, owner);
    }
}

static bool find_uses(const struct reader *reader, GError **error)
{
    g_autoptr(GRegex) use = pattern("(?:\\b(\\w+)\\(\\(?&?)?(?:vlSelf(?:Ref)?|vlSymsp->(TOP\\w*))"
                                    "(?:(?:->|\\.)(\\w+))?");
    GHashTableIter functions;
    void *name;

    if (!read_bodies(reader, error))
        return false;
    g_hash_table_iter_init(&functions, reader->bodies);
    while (g_hash_table_iter_next(&functions, &name, NULL))
        if (strstr(name, "___024root___"))
            note_uses(reader, use, name, "TOP");
    return true;
}

static unsigned size_of_bits(unsigned width)
{
    return width > 64 ? (width + 31) / 32 * 4 : width > 32 ? 8 : width > 16 ? 4 : width > 8 ? 2 : 1;
}

// A declaration is VL_IN8(name,7,0), or a type such as VlUnpacked<CData/*7:0*/, 4> and a name.
static void add_member(const struct reader *reader, const char *instance, const GMatchInfo *line)
{
    g_autofree char *port = g_match_info_fetch_named(line, "port");
    g_autofree char *name = *port ? g_strdup(port) : g_match_info_fetch_named(line, "name");
    g_autofree char *left = g_match_info_fetch_named(line, "left");
    g_autofree char *right = g_match_info_fetch_named(line, "right");
    struct member member = {.path = g_strconcat(instance, ".", name, NULL),
                            .type = g_match_info_fetch(line, 0)};

    if (left && *left)
        member.width =
            1 + (unsigned)ABS(g_ascii_strtoll(left, NULL, 10) - g_ascii_strtoll(right, NULL, 10));
    else if (strstr(member.type, " double "))
        member.width = 64;
    member.element_size = size_of_bits(member.width);
    member.is_used = g_hash_table_contains(reader->used, member.path);
    g_array_append_val(reader->members, member);
}

static bool add_members(const struct reader *reader, const GRegex *declaration, const char *class,
                        const char *instance, GError **error)
{
    g_autofree char *name = g_strconcat(class, ".h", NULL);
    g_autofree char *header = file_read(reader->folder, name, error);
    char *start = header ? strstr(header, "// DESIGN SPECIFIC STATE") : NULL;
    g_autoptr(GMatchInfo) match = NULL;

    if (!start)
        return header;
    *strstr(start, "// INTERNAL VARIABLES") = '\0';
    FOR_MATCHES(match, declaration, start)
    add_member(reader, instance, match);
    return true;
}

static void member_clear(void *member)
{
    g_free(((struct member *)member)->path);
    g_free(((struct member *)member)->type);
}

GArray *members_read(const char *folder, const char *model, GError **error)
{
    g_autoptr(GHashTable) bodies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(struct member));
    struct reader reader = {folder, bodies, used, members};
    g_autofree char *name = g_strdup_printf("V%s__Syms.h", model);
    g_autofree char *symbols = file_read(folder, name, error);
    g_autoptr(GRegex) instances = pattern("^    (V\\w+) +(TOP\\w*);");
    g_autoptr(GRegex) declaration = pattern(
        "(?J) (?:VL_(?:IN|OUT)\\w*\\((?<port>\\w+)[^,]*,(?<left>-?\\d+),(?<right>-?\\d+).*"
        "|(?<= "
        "{4})(?:(?:VlUnpacked<)*(?:[CSIQ]Data|VlWide<\\d+>)/\\*(?<left>-?\\d+):(?<right>-?\\d+)"
        "|(?!static )\\w).* (?<name>\\w+));$");
    g_autoptr(GMatchInfo) match = NULL;

    g_array_set_clear_func(members, member_clear);
    if (!symbols || !find_uses(&reader, error))
        return NULL;
    FOR_MATCHES(match, instances, symbols)
    {
        g_autofree char *class = g_match_info_fetch(match, 1);
        g_autofree char *instance = g_match_info_fetch(match, 2);

        if (!add_members(&reader, declaration, class, instance, error))
            return NULL;
    }
    return g_steal_pointer(&members);
}
