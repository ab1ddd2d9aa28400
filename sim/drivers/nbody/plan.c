#include "input.h"

#include <goldstep/block.h>

enum { MOST_CELLS = 64, DEFAULT_CELLS = 8 };

static bool plan_nbody(struct gs_plan *plan, const struct gs_options *options, GError **error)
{
    g_auto(nbody_input) input = {0};
    const char *save = gs_options_get(options, "save");
    int64_t cells = DEFAULT_CELLS;

    if ((save && !gs_matrix_can_save(save, error)) || !nbody_input_read(&input, options, error))
        return false;
    if (input.table)
        gs_plan_measures_cycles(plan);
    return gs_plan_parameter(plan, "Cells", 1, MOST_CELLS, &cells, error);
}

const struct gs_block nbody_block = {
    .name = "nbody",
    .summary = "gravitational forces among N bodies",
    .top = "nbody",
    .files = (const char *const[]){"rtl/common/float32_pkg.sv", "rtl/systolic/nbody_pkg.sv",
                                   "sim/drivers/systolic/feed.c", NULL},
    .options =
        (const struct gs_option[]){
            {"bodies", "FILE", "a row for each body: mass, x, y, z, or columns with those names"},
            {"gravity", "K", "the gravitational constant (default 1)"},
            {"softening", "E", "a length whose square is added to each distance's (default 0)"},
            {"save", "FILE", "write the forces, as .csv, .tsv, .txt or .npy"},
            {0},
        },
    .example = "--bodies planets.csv --gravity 6.6743e-11",
    .plan = plan_nbody,
};
