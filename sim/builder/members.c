#include "builder/members.h"

#include "builder/dataflow.h"
#include "builder/files.h"

static unsigned size_of_bits(unsigned width)
{
    return width > 64 ? (width + 31) / 32 * 4 : width > 32 ? 8 : width > 16 ? 4 : width > 8 ? 2 : 1;
}

// A declaration is VL_IN8(name,7,0), or a type such as VlUnpacked<CData/*7:0*/, 4> and a name.
static void add_member(GArray *members, const char *instance, const GMatchInfo *line)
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
    g_array_append_val(members, member);
}

static bool add_members(GArray *members, const char *folder, const GRegex *declaration,
                        const char *class, const char *instance, GError **error)
{
    g_autofree char *name = g_strconcat(class, ".h", NULL);
    g_autofree char *header = file_read(folder, name, error);
    char *start = header ? strstr(header, "// DESIGN SPECIFIC STATE") : NULL;
    g_autoptr(GMatchInfo) match = NULL;

    if (!start)
        return header;
    *strstr(start, "// INTERNAL VARIABLES") = '\0';
    FOR_MATCHES (match, declaration, start)
        add_member(members, instance, match);
    return true;
}

static void member_clear(void *member)
{
    g_free(((struct member *)member)->path);
    g_free(((struct member *)member)->type);
}

GArray *members_read(const char *folder, const char *model, GError **error)
{
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(struct member));
    g_autofree char *name = g_strdup_printf("V%s__Syms.h", model);
    g_autofree char *symbols = file_read(folder, name, error);
    g_autoptr(GRegex) instances = code_pattern("^    (V\\w+) +(TOP\\w*);");
    g_autoptr(GRegex) declaration = code_pattern(
        "(?J) (?:VL_(?:IN|OUT)\\w*\\((?<port>\\w+)[^,]*,(?<left>-?\\d+),(?<right>-?\\d+).*"
        "|(?<= "
        "{4})(?:(?:VlUnpacked<)*(?:[CSIQ]Data|VlWide<\\d+>)/\\*(?<left>-?\\d+):(?<right>-?\\d+)"
        "|(?!static )\\w).* (?<name>\\w+));$");
    g_autoptr(GMatchInfo) match = NULL;

    g_array_set_clear_func(members, member_clear);
    if (!symbols)
        return NULL;
    FOR_MATCHES (match, instances, symbols) {
        g_autofree char *class = g_match_info_fetch(match, 1);
        g_autofree char *instance = g_match_info_fetch(match, 2);

        if (!add_members(members, folder, declaration, class, instance, error))
            return NULL;
    }
    return g_steal_pointer(&members);
}
