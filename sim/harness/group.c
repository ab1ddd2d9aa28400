#include "harness/beats.h"

#include <goldstep/group.h>

struct member {
    const char *role; // in lower case
    struct gs_signal signal;
};

struct gs_group {
    struct gs_sim *sim;
    const char *spec;
    struct member *members;
    size_t count;
    unsigned clock;
};

static bool is_one_of(const char *role, const char *roles)
{
    g_auto(GStrv) spellings = g_strsplit(roles, "|", -1);

    return g_strv_contains((const char *const *)spellings, role);
}

static bool is_clock_or_reset(const struct gs_model *model, const char *name)
{
    for (size_t i = 0; i < model->clock_count; i++)
        if (strcmp(model->clocks[i].name, name) == 0)
            return true;
    for (size_t i = 0; i < model->reset_count; i++)
        if (strcmp(model->resets[i].name, name) == 0)
            return true;
    return false;
}

// What follows the stem in a port's name, less any mark of direction; NULL if it lacks the stem.
static char *role_of(const char *name, const char *stem)
{
    size_t length = strlen(stem);
    bool is_marked = strchr("ioIO", name[0]) && name[1] == '_';

    if (is_marked && (!length || g_ascii_strncasecmp(name, stem, length) != 0))
        name += 2;
    if (g_ascii_strncasecmp(name, stem, length) != 0)
        return NULL;

    g_autofree char *rest = g_ascii_strdown(name + length, -1);
    g_autoptr(GRegex) mark = g_regex_new("_(i|o|in|out)(?=$|\\[)", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(mark, rest, -1, 0, "", 0, NULL);
}

// A port that is named just as its group is, like din beside din_valid, has the empty role.
static char *role_in_group(const char *name, const char *stem)
{
    g_autofree char *prefix = g_strndup(stem, strlen(stem) - g_str_has_suffix(stem, "_"));
    g_autofree char *rest = *prefix ? role_of(name, prefix) : NULL;

    return rest && (!*rest || *rest == '[') ? g_steal_pointer(&rest) : role_of(name, stem);
}

// `element` is "[3]" to keep that element of each array, or "" to keep them all.
static void gather(struct gs_group *group, const char *stem, const char *element)
{
    const struct gs_model *model = group->sim->model;

    group->count = 0;
    for (const struct gs_port *port = model->ports; port < model->ports + model->port_count;
         port++) {
        if (!port->stored || is_clock_or_reset(model, port->name))
            continue;

        g_autofree char *role = role_in_group(port->name, stem);
        char *index = role && *element ? strchr(role, '[') : NULL;
        if (!role || (index && !g_str_has_prefix(index, element)))
            continue;
        if (index)
            memmove(index, index + strlen(element), strlen(index + strlen(element)) + 1);
        group->members[group->count++] = (struct member){
            sim_keep(group->sim, g_steal_pointer(&role)), gs_signal_of(group->sim, port)};
    }
}

static void take_lane(struct gs_group *group, uint32_t lanes, uint32_t lane, const char *element)
{
    for (struct member *it = group->members; it < group->members + group->count; it++) {
        struct gs_signal *signal = &it->signal;

        if (strchr(signal->name, '['))
            continue;
        if (lane >= lanes || signal->width % lanes)
            gs_abandon("'%s' cannot take lane %u of %s, which has %u bits for %u lanes",
                       group->spec, lane, signal->name, signal->width, lanes);
        signal->name = sim_keep(group->sim, g_strconcat(signal->name, element, NULL));
        signal->width /= lanes;
        signal->bit += lane * signal->width;
        signal->is_signed &= lanes == 1;
    }
}

static bool has_member(const struct gs_group *group, const struct gs_signal *signal)
{
    for (const struct member *it = group->members; it < group->members + group->count; it++)
        if (it->signal.port == signal->port)
            return true;
    return false;
}

static void keep_handshake(struct gs_group *group)
{
    size_t kept = 0;

    for (size_t i = 0; i < group->count; i++)
        if (is_one_of(group->members[i].role, VALID "|" READY))
            group->members[kept++] = group->members[i];
    group->count = kept;
}

// `names` is as in "+a+b". An array comes with all its elements.
static void add_named(struct gs_group *group, const char *names)
{
    const struct gs_model *model = group->sim->model;
    g_auto(GStrv) each = g_strsplit(names, "+", -1);

    for (char **name = each; *name; name++) {
        g_autofree char *array = g_strconcat(*name, "[", NULL);
        bool is_found = !**name;

        for (const struct gs_port *port = model->ports;
             **name && port < model->ports + model->port_count; port++) {
            struct gs_signal signal = gs_signal_of(group->sim, port);

            if (!port->stored ||
                (strcmp(port->name, *name) != 0 && !g_str_has_prefix(port->name, array)))
                continue;
            is_found = true;
            if (!has_member(group, &signal))
                group->members[group->count++] =
                    (struct member){sim_keep(group->sim, role_of(port->name, "")), signal};
        }
        if (!is_found)
            gs_abandon("'%s': %s has no port '%s'", group->spec, model->top, *name);
    }
}

static unsigned named_clock(const struct gs_model *model, const char *name)
{
    for (unsigned i = 0; i < model->clock_count; i++)
        if (strcmp(model->clocks[i].name, name) == 0)
            return i;
    gs_abandon("'%s' is not one of the clocks; name it with --clock", name);
}

// Names for the two sides of a clock crossing, so that `in` goes with wclk and `m` with rd_clk.
static unsigned clock_of_side(const struct gs_model *model, const char *prefix)
{
    static const char *const sides[] = {"in|din|s|w|wr|write|src|push|enq",
                                        "out|dout|m|r|rd|read|dst|pop|deq"};
    g_autofree char *word = g_ascii_strdown(prefix, (gssize)strcspn(prefix, "_"));

    for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
        g_autofree char *pattern =
            g_strdup_printf("(^|_)(%s)_?a?cl(oc)?k|cl(oc)?k_?(%s)(_|$)", sides[side], sides[side]);

        for (unsigned i = 0; is_one_of(word, sides[side]) && i < model->clock_count; i++)
            if (g_regex_match_simple(pattern, model->clocks[i].name, G_REGEX_CASELESS | G_REGEX_RAW,
                                     0))
                return i;
    }
    return 0;
}

// s_axis goes with s_clk or s_axis_aclk, and wr with wr_clk or clk_wr.
static unsigned likely_clock(const struct gs_model *model, const char *prefix)
{
    size_t word = strcspn(prefix, "_");
    g_autofree char *suffix = g_strdup_printf("_%.*s", (int)word, prefix);
    size_t best_score = 0;
    unsigned best = 0;

    for (unsigned i = 0; i < model->clock_count; i++) {
        const char *name = model->clocks[i].name;
        size_t score = 0;

        while (prefix[score] && prefix[score] == name[score])
            score++;
        if (score < word)
            score = g_str_has_suffix(name, suffix) ? word : 0;
        if (score > best_score) {
            best_score = score;
            best = i;
        }
    }
    return best_score ? best : clock_of_side(model, prefix);
}

static _Noreturn void abandon_unbound(struct gs_group *group, const char *key_role,
                                      enum gs_direction direction)
{
    g_autofree char *key = g_strndup(key_role, strcspn(key_role, "|"));
    g_autoptr(GString) prefixes = g_string_new(NULL);
    g_autofree char *pattern = g_strdup_printf("^(.*?)_?(%s)$", key_role);
    g_autoptr(GRegex) form = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);

    gather(group, "", "");
    for (const struct member *it = group->members; it < group->members + group->count; it++) {
        g_auto(GStrv) pieces = g_regex_split(form, it->role, 0);

        if (it->signal.direction == direction && g_strv_length(pieces) > 2)
            g_string_append_printf(prefixes, "%s'%s' for %s", prefixes->len ? ", " : "; try ",
                                   pieces[1], it->signal.name);
    }
    gs_abandon("%s has no %s named %s with the prefix '%s'%s", group->sim->model->top,
               direction == GS_INPUT ? "input" : "output", key, group->spec, prefixes->str);
}

struct gs_group *gs_group_open(struct gs_sim *sim, const char *spec, const char *key_role,
                               enum gs_direction key_direction)
{
    enum { PREFIX = 1, ELEMENT, NAMED, CLOCK };
    g_autoptr(GRegex) form = g_regex_new("^(.*?)((?:\\[\\d{1,9}\\])?)((?:\\+[^@]*)?)@?((?<=@).+|)$",
                                         G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    struct gs_group *group = gs_sim_allocate(sim, sizeof *group);

    g_regex_match(form, spec, 0, &match);
    g_autofree char *prefix = g_match_info_fetch(match, PREFIX);
    g_autofree char *element = g_match_info_fetch(match, ELEMENT);
    g_autofree char *named = g_match_info_fetch(match, NAMED);
    g_autofree char *clock = g_match_info_fetch(match, CLOCK);
    g_autofree char *separated = g_strconcat(prefix, "_", NULL);

    group->sim = sim;
    group->spec = sim_keep(sim, g_strdup(spec));
    group->members = gs_sim_allocate(sim, sim->model->port_count * sizeof *group->members);
    group->clock = *clock ? named_clock(sim->model, clock) : likely_clock(sim->model, prefix);

    // In i_valid and o_ready, i and o mark directions, and the group has no prefix.
    gather(group, is_one_of(prefix, "i|o|i_|o_") ? "" : separated, element);
    if (!gs_group_find(group, key_role, key_direction).width)
        gather(group, prefix, element);

    struct gs_signal key = gs_group_find(group, key_role, key_direction);
    if (!key.width)
        abandon_unbound(group, key_role, key_direction);
    if (*element && !strchr(key.name, '['))
        take_lane(group, key.width, (uint32_t)g_ascii_strtoull(element + 1, NULL, 10), element);
    if (*named && !*prefix)
        keep_handshake(group);
    add_named(group, named);
    return group;
}

struct gs_signal gs_group_find(const struct gs_group *group, const char *role,
                               enum gs_direction direction)
{
    for (const struct member *it = group->members; it < group->members + group->count; it++)
        if (it->signal.direction == direction && is_one_of(it->role, role))
            return it->signal;
    return (struct gs_signal){.words = gs_sim_ports(group->sim, direction), .direction = direction};
}

struct gs_signal gs_group_require(const struct gs_group *group, const char *role,
                                  enum gs_direction direction)
{
    struct gs_signal signal = gs_group_find(group, role, direction);

    if (!signal.width)
        gs_abandon("%s has no %s named %.*s with the prefix '%s'", group->sim->model->top,
                   direction == GS_INPUT ? "input" : "output", (int)strcspn(role, "|"), role,
                   group->spec);
    return signal;
}

const struct gs_signal *gs_group_rest(const struct gs_group *group, const char *excluded_roles,
                                      enum gs_direction direction, size_t *count)
{
    struct gs_signal *rest = gs_sim_allocate(group->sim, group->count * sizeof *rest);

    *count = 0;
    for (const struct member *it = group->members; it < group->members + group->count; it++)
        if (it->signal.direction == direction && !is_one_of(it->role, excluded_roles) &&
            !gs_signal_is_reserved(group->sim, &it->signal))
            rest[(*count)++] = it->signal;
    return rest;
}

unsigned gs_group_clock(const struct gs_group *group)
{
    return group->clock;
}
