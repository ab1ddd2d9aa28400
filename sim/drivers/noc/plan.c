#include "input.h"

#include <goldstep/block.h>
#include <goldstep/formats/matrix.h>
#include <goldstep/formats/svg.h>

enum { MAX_VCS = 8, MAX_DEPTH = 256 };

static bool plan_side(struct gs_plan *plan, const char *name, int64_t side, GError **error)
{
    int64_t given = side;

    return (gs_plan_parameter(plan, name, 1, NOC_MAX_SIDE, &given, NULL) && given == side) ||
           gs_error(error, "-G %s: give the shape with --mesh COLUMNSxROWS", name);
}

static bool plan_depth(struct gs_plan *plan, const char *name, int64_t depth, GError **error)
{
    return gs_plan_parameter(plan, name, 2, MAX_DEPTH, &depth, error) &&
           (!(depth & (depth - 1)) ||
            gs_error(error, "-G %s must be a power of two, not %d", name, (int)depth));
}

static bool plan_classes(struct gs_plan *plan, const struct noc_input *input, GError **error)
{
    int64_t classes = input->classes;

    return gs_plan_parameter(plan, "Classes", 1, NOC_MAX_CLASSES, &classes, error) &&
           (classes >= input->classes ||
            gs_error(error, "%s has packets of class %u, so -G Classes must be at least %u",
                     input->traffic_name, input->classes - 1, input->classes));
}

static bool plan_noc(struct gs_plan *plan, const struct gs_options *options, GError **error)
{
    g_auto(noc_input) input = {0};
    const char *save = gs_options_get(options, "save");
    const char *plot = gs_options_get(options, "plot");
    int64_t vcs = 1;
    int64_t width = 32;

    if ((save && !gs_matrix_can_save(save, error)) || (plot && !gs_svg_can_save(plot, error)) ||
        !noc_input_read(&input, options, error))
        return false;

    if (input.traffic != NOC_BUILT_IN)
        gs_plan_measures_cycles(plan);

    return plan_side(plan, "Cols", input.columns, error) &&
           plan_side(plan, "Rows", input.rows, error) && plan_classes(plan, &input, error) &&
           gs_plan_parameter(plan, "Vcs", 1, MAX_VCS, &vcs, error) &&
           plan_depth(plan, "Depth", vcs == 1 ? 8 : 4, error) &&
           plan_depth(plan, "QueueDepth", 4, error) &&
           gs_plan_parameter(plan, "Width", 8, 64, &width, error);
}

const struct gs_block noc_block = {
    .name = "noc",
    .summary = "mesh network-on-chip",
    .top = "noc",
    .files = (const char *const[]){"rtl/noc/noc_pkg.sv", NULL},
    .options =
        (const struct gs_option[]){
            {"mesh", "XxY", "columns and rows (default 2x3)"},
            {"traffic", "T", "uniform, transpose, bitcomp, hotspot, or a table of packets"},
            {"rate", "R", "flits offered a node a cycle, up to 1 (default 0.1)"},
            {"packet", "FLITS", "the length of a packet (default 4)"},
            {"hotspot", "NODE", "where hotspot traffic goes (default 0)"},
            {"warm-up", "N", "cycles before the --cycles that are measured (default 3000, 10000)"},
            {"sweep", NULL, "measure and draw latency against load, up to saturation"},
            {"max-latency", "N", "the latency that counts as saturation (default: 3 x zero-load)"},
            {"plot", "FILE", "draw link use and the sweep as .svg (default for a sweep: in --out)"},
            {"save", "FILE", "write a row for each load or packet, as .csv, .tsv, .txt or .npy"},
            {0},
        },
    .example = "--mesh 8x8 --traffic uniform --sweep -G Vcs=4",
    .plan = plan_noc,
};
