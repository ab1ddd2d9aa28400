// Chooses the mesh, and tells the driver which program each node runs.

#include "input.h"
#include "programs.h"

#include "builder/files.h"

#include <goldstep/block.h>

enum { LARGEST_SIDE = 8, PLAIN_KIB = 64, THREADED_KIB = 512, MOST_FRAME_KIB = 512 };
enum { QUEUE_DEPTH = 16, DEEPEST_QUEUE = 256, TOKEN_WORDS = 65536, MOST_TOKEN_WORDS = 1 << 20 };

static bool save_copy(const programs *all, const char *elf, const char *folder, unsigned node,
                      GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/node%u.elf", folder, node);
    g_autofree char *bytes = NULL;
    size_t size;

    for (guint i = 0; i < all->list->len; i++)
        if (is_same_file(path, g_array_index(all->list, struct program, i).name))
            return gs_error(error, "--emit %s would overwrite %s, an input of this run", folder,
                            path);
    return folder_make(folder, error) && g_file_get_contents(elf, &bytes, &size, error) &&
           g_file_set_contents(path, bytes, (gssize)size, error);
}

static bool plan_power_of_two(struct gs_plan *plan, const char *name, int64_t value, int64_t most,
                              GError **error)
{
    return gs_plan_parameter(plan, name, 2, most, &value, error) &&
           ((value & (value - 1)) == 0 ||
            gs_error(error, "-G %s must be a power of two, not %d", name, (int)value));
}

// Gives the size of the RAM, and of the part of it that holds frames.
static bool plan_tile(struct gs_plan *plan, bool is_threaded, int64_t *memory_kib,
                      int64_t *frame_kib, GError **error)
{
    int64_t has_unit = is_threaded;

    *memory_kib = is_threaded ? THREADED_KIB : PLAIN_KIB;
    if (!gs_plan_parameter(plan, "Earth", has_unit, has_unit, &has_unit, error) ||
        !gs_plan_parameter(plan, "MemoryKiB", 1 + has_unit, SOC_MOST_KIB, memory_kib, error) ||
        !plan_power_of_two(plan, "QueueDepth", QUEUE_DEPTH, DEEPEST_QUEUE, error))
        return false;
    *frame_kib = is_threaded ? *memory_kib / 2 : 0;
    if (!is_threaded)
        return true;
    gs_plan_variant(plan, "threaded");
    return gs_plan_parameter(plan, "FrameKiB", 1, MIN(*memory_kib - 1, MOST_FRAME_KIB), frame_kib,
                             error) &&
           plan_power_of_two(plan, "TokenWords", TOKEN_WORDS, MOST_TOKEN_WORDS, error);
}

static bool check_size(const soc_program *program, const char *name, int64_t memory_kib,
                       int64_t frame_kib, GError **error)
{
    size_t room = (memory_kib - frame_kib) * 1024;
    g_autofree char *frames =
        frame_kib ? g_strdup_printf(", less %d for frames, which -G FrameKiB sets", (int)frame_kib)
                  : g_strdup("");

    return program->bytes <= room ||
           gs_error(error,
                    "%s is too large for the RAM by %zu bytes: it takes %zu before any stack, "
                    "and a node has %d KiB, which -G MemoryKiB sets%s",
                    name, program->bytes - room, program->bytes, (int)memory_kib, frames);
}

static bool plan_threaded(struct gs_plan *plan, const programs *all, GError **error)
{
    const char *timeline = gs_options_get(all->options, "timeline");

    if (all->list->len > 1)
        return gs_error(error, "a Threaded-C program runs on every node, so give only one");
    if (timeline && !g_str_has_suffix(timeline, ".json"))
        return gs_error(error, "--timeline %s: the name must end in .json", timeline);
    if (!all->has_translated || gs_options_get(all->options, "mesh-only"))
        return true;

    g_autofree char *model = programs_build_for_host(all, error);
    if (model)
        gs_plan_request(plan, "host-model", model);
    return model;
}

static bool plan_program(struct gs_plan *plan, programs *all, unsigned node, GError **error)
{
    const struct program *it = &g_array_index(all->list, struct program, node);
    g_autofree char *elf = it->objects ? programs_link(all, it, error) : g_strdup(it->name);
    g_autofree char *name = all->list->len > 1 ? g_strdup_printf("%s, for node %u,", it->name, node)
                                               : g_strdup(it->name);
    g_autoptr(soc_program) program = elf ? soc_program_read(elf, name, error) : NULL;
    const char *folder = gs_options_get(all->options, "emit");
    int64_t memory_kib, frame_kib;

    if (!program || (program->is_threaded && !plan_threaded(plan, all, error)))
        return false;
    if (!program->is_threaded && gs_options_get(all->options, "timeline"))
        return gs_error(error, "--timeline shows fibers, and %s is not Threaded-C", it->name);
    if (!plan_tile(plan, program->is_threaded, &memory_kib, &frame_kib, error) ||
        !check_size(program, name, memory_kib, frame_kib, error) ||
        (folder && it->objects && !save_copy(all, elf, folder, node, error)))
        return false;
    gs_plan_request(plan, "program", elf);
    return true;
}

static bool check_count(const programs *all, unsigned nodes, GError **error)
{
    bool has_sources = false;

    for (guint i = 0; i < all->list->len; i++)
        has_sources |= g_array_index(all->list, struct program, i).objects != NULL;
    if (!all->list->len)
        return gs_error(error, "%s",
                        all->has_translated ? "none of the files defines THREADED MAIN"
                                            : "none of the files defines main()");
    if (all->shared->len && !has_sources)
        return gs_error(error, "an ELF file is a whole program, and no source can be added to it");
    if (all->list->len != 1 && all->list->len != nodes)
        return gs_error(error,
                        "there are %u programs and the mesh has %u node%s: give one program, or "
                        "one for each node",
                        all->list->len, nodes, nodes == 1 ? "" : "s");
    return true;
}

static bool plan_mesh(struct gs_plan *plan, const char *mesh, unsigned *nodes, GError **error)
{
    if (mesh && !g_regex_match_simple("^[1-8][xX][1-8]\\z", mesh, G_REGEX_RAW, 0))
        return gs_error(error, "--mesh takes COLUMNSxROWS, from 1x1 to 8x8, not '%s'", mesh);

    int64_t columns = mesh ? mesh[0] - '0' : 2, rows = mesh ? mesh[2] - '0' : 3;
    if (!gs_plan_parameter(plan, "Cols", mesh ? columns : 1, mesh ? columns : LARGEST_SIDE,
                           &columns, error) ||
        !gs_plan_parameter(plan, "Rows", mesh ? rows : 1, mesh ? rows : LARGEST_SIDE, &rows, error))
        return false;
    *nodes = columns * rows;
    return true;
}

static bool plan_soc(struct gs_plan *plan, const struct gs_options *options, GError **error)
{
    g_auto(programs) all = programs_new(options);
    g_autofree char *built_in = data_path("sw/apps/flood.c");
    const char *operand;
    unsigned nodes;

    if (!plan_mesh(plan, gs_options_get(options, "mesh"), &nodes, error))
        return false;
    for (size_t i = 0; (operand = gs_options_nth(options, "operand", i)); i++)
        if (!programs_add(&all, operand, error))
            return false;
    if (!gs_options_get(options, "operand") && !programs_add(&all, built_in, error))
        return false;
    if (!check_count(&all, nodes, error))
        return false;
    for (guint i = 0; i < all.list->len; i++)
        if (!plan_program(plan, &all, i, error))
            return false;
    return true;
}

const struct gs_block soc_block = {
    .name = "soc",
    .summary = "mesh of RV32IM cores that runs C and Threaded-C",
    .top = "soc",
    .files = (const char *const[]){"rtl/noc/noc_pkg.sv", "rtl/core/core_pkg.sv",
                                   "rtl/earth/earth_pkg.sv", "rtl/soc/soc_pkg.sv",
                                   "sim/golden/soc_csrs.c", NULL},
    .options =
        (const struct gs_option[]){
            {"mesh", "XxY", "columns and rows, from 1x1 to 8x8 (default 2x3)"},
            {"D", "NAME[=VALUE]", "define a C macro"},
            {"I", "DIR", "look here too for C headers"},
            {"cflags", "FLAGS", "pass these to the RISC-V compiler, after -O2"},
            {"emit", "DIR", "keep each linked program there, as nodeN.elf"},
            {"timeline", "FILE.json", "write Threaded-C's fibers there, for Perfetto"},
            {"mesh-only", NULL, "do not compare Threaded-C's output with the host's model"},
            {0},
        },
    .operands = "[FILE]...",
    .example = "hello.c --mesh 4x4",
    .plan = plan_soc,
};
