// The mesh passes if it printed what the model does under some schedule. Failing that, it passes
// only if the schedule is seen to matter, and it printed all that the schedules have in common.

#include "host.h"

#include "state.h"

#include <glib/gstdio.h>
#include <goldstep/agent.h>
#include <goldstep/report.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

enum { SCHEDULES = 32, LEAST_SECONDS = 2 };

// The same output at each grain, from the one that the fibers allow.
typedef struct {
    GHashTable *at[GRAINS];
} output;

static void output_clear(output *it)
{
    for (unsigned grain = 0; grain < GRAINS; grain++)
        g_clear_pointer(&it->at[grain], g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(output, output_clear)

// Words are kept beside lines, for what is steady in a line that varies.
static void output_add(output *it, const char *console, enum grain coarsest)
{
    for (unsigned grain = coarsest; grain <= MAX(coarsest, GRAIN_WORD); grain++) {
        if (!it->at[grain])
            it->at[grain] = pieces_new();
        pieces_add(it->at[grain], console, grain);
    }
}

// The model is far faster than the simulation, so that is time enough.
static void limit_time(void *seconds)
{
    rlim_t limit = GPOINTER_TO_SIZE(seconds);

    setrlimit(RLIMIT_CPU, &(struct rlimit){limit, limit});
}

static void take_consoles(output *it, const struct units *units, const char *folder)
{
    for (unsigned i = 0; i < units->mesh->count; i++) {
        g_autofree char *path = g_strdup_printf("%s/node%u.txt", folder, i);
        g_autofree char *bytes = NULL;
        size_t size = 0;

        g_file_get_contents(path, &bytes, &size, NULL);
        g_remove(path);

        g_autofree char *text = g_utf8_make_valid(bytes ? bytes : "", (gssize)size);
        output_add(it, text, units->grain);
    }
    g_rmdir(folder);
}

// Returns NULL, or the model's complaint, which the caller must g_free().
static char *run_model(output *it, const struct units *units, unsigned columns, unsigned seed)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_dir_make_tmp("goldstep-XXXXXX", &error);
    g_autofree char *nodes = g_strdup_printf("-n%u", units->mesh->count);
    g_autofree char *width = g_strdup_printf("-x%u", columns);
    g_autofree char *schedule = g_strdup_printf("-s%u", seed);
    const char *command[] = {
        gs_options_get(gs_request(), "host-model"), nodes, width, schedule, "-o", folder, NULL};
    g_autofree char *complaint = NULL;
    size_t seconds = LEAST_SECONDS + clock() / CLOCKS_PER_SEC;
    int status = 0;

    gs_abandon_on(error);
    g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, limit_time,
                 GSIZE_TO_POINTER(seconds), NULL, &complaint, &status, &error);
    take_consoles(it, units, folder);
    gs_abandon_on(error);
    if (WIFSIGNALED(status))
        gs_abandon("the program ends on the mesh, but not on the host's model, where nothing else "
                   "happens while a fiber runs; --mesh-only leaves the model out");
    return status ? g_utf8_make_valid(g_strchomp(complaint), -1) : NULL;
}

// Whether the end of the run found it in a fiber, which on the model would have been finished.
static bool is_cut_short(const struct units *units, const struct node *node)
{
    return !node->has_exited && !units->of[node->hart.id].core_waits;
}

static _Noreturn void fail(const struct units *units, const char *what)
{
    struct mesh *mesh = units->mesh;
    GString *text = g_string_new(g_utf8_make_valid(what, -1));

    for (const struct node *node = mesh->nodes; node < mesh->nodes + mesh->count; node++) {
        if (is_cut_short(units, node)) {
            g_string_append_printf(text, "; the run ended while node %u was still in %s",
                                   node->hart.id,
                                   node_function(node, units->of[node->hart.id].fiber));
            break;
        }
    }
    mesh_report(mesh);
    gs_sim_fail(mesh->sim, GS_MISMATCH,
                "%s. If the program relies on something in which the model differs, such as the "
                "order in which a call's arguments are evaluated, --mesh-only leaves it out",
                text->str);
}

// Less any line that the end of the run cut short. The caller must g_free() it.
static char *finished_output(const struct units *units, const struct node *node)
{
    size_t size = node->output->len;

    while (is_cut_short(units, node) && size > units->of[node->hart.id].printed &&
           node->output->str[size - 1] != '\n')
        size--;
    return g_utf8_make_valid(node->output->str, (gssize)size);
}

static void pass(const struct units *units, size_t compared, size_t all)
{
    static const char *const names[] = {"line", "word", "character"};
    const char *name = names[units->grain];

    gs_agent_checked(units->mesh->sim, NULL, compared);
    if (gs_request_is_primary())
        gs_report("host_model",
                  json_pack("{ss sI sI}", "unit", name, "compared", (json_int_t)compared, "varying",
                            (json_int_t)(all - compared)));
    if (units->mesh->shows_output && compared == all)
        printf("the host's model prints the same\n");
    else if (units->mesh->shows_output)
        printf("the host's model prints the same, as far as can be told: %zu of the %zu %ss "
               "depend on the schedule\n",
               all - compared, all, name);
}

static bool are_same(GHashTable *one, GHashTable *other)
{
    return !pieces_find_lacking(one, other) && !pieces_find_lacking(other, one);
}

// What the schedules have in common.
struct agreement {
    output common;
    size_t fewest, most; // pieces
    bool varies;
};

static void agree(struct agreement *it, output *run, enum grain own)
{
    size_t total = pieces_total(run->at[own]);

    if (!it->common.at[own]) {
        *it = (struct agreement){*run, total, total, false};
        *run = (output){0};
        return;
    }
    it->varies |= !are_same(it->common.at[own], run->at[own]);
    it->fewest = MIN(it->fewest, total);
    it->most = MAX(it->most, total);
    for (unsigned grain = own; grain < GRAINS && run->at[grain]; grain++)
        pieces_keep_common(it->common.at[grain], run->at[grain]);
}

static void judge(const struct units *units, const output *mesh, const struct agreement *model)
{
    GHashTable *printed = mesh->at[units->grain], *common = model->common.at[units->grain];
    const char *surplus = pieces_find_lacking(printed, common);

    for (unsigned grain = units->grain; grain < GRAINS && mesh->at[grain]; grain++) {
        const char *lacking = pieces_find_lacking(model->common.at[grain], mesh->at[grain]);

        if (lacking && surplus && !model->varies)
            fail(units, g_strdup_printf("the mesh prints \"%s\", and the host's model \"%s\"",
                                        surplus, lacking));
        if (lacking)
            fail(units, g_strdup_printf(
                            "the host's model always prints \"%s\", more often than the mesh does",
                            lacking));
    }
    if (!model->varies)
        fail(units,
             g_strdup_printf("the mesh prints \"%s\", more often than the host's model ever does",
                             surplus));
    if (units->grain == GRAIN_LINE && model->fewest == model->most &&
        pieces_total(printed) != model->most)
        fail(units, g_strdup_printf("the mesh prints %s lines than the host's model ever does",
                                    pieces_total(printed) > model->most ? "more" : "fewer"));
    pass(units, pieces_total(common), pieces_total(printed));
}

void host_compare(struct units *units, unsigned columns)
{
    struct agreement model = {0};
    g_auto(output) mesh = {0};
    g_autofree char *complaint = NULL;

    if (!gs_options_get(gs_request(), "host-model"))
        return;
    for (unsigned i = 0; i < units->mesh->count; i++) {
        g_autofree char *text = finished_output(units, &units->mesh->nodes[i]);
        output_add(&mesh, text, units->grain);
    }

    GHashTable *printed = mesh.at[units->grain];
    bool is_matched = false;
    for (unsigned seed = 1; seed <= SCHEDULES && !is_matched; seed++) {
        g_auto(output) run = {0};

        if ((complaint = run_model(&run, units, columns, seed)))
            fail(units,
                 g_strdup_printf("the program ends well on the mesh, but on the host's model: %s",
                                 complaint));
        is_matched = are_same(printed, run.at[units->grain]);
        agree(&model, &run, units->grain);
    }
    if (is_matched)
        pass(units, pieces_total(printed), pieces_total(printed));
    else
        judge(units, &mesh, &model);
    output_clear(&model.common);
}
