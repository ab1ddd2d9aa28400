#include "synth/area.h"

// Every row whose pattern matches a type of cell counts. LUTs used as memory or as shift registers
// are among the LUTs, and Xilinx's block RAM is counted in halves of 18 Kib.
static const struct {
    const char *types, *resource;
    unsigned each;
} costs[] = {
    {"SB_LUT4|LUT[1-6]|INV", "luts", 1},
    {"SRL.*|RAM(32|64)X1S", "lut_rams", 1},
    {"RAM(32|64)X1D|RAM128X1S", "lut_rams", 2},
    {"RAM(32|64)M|RAM128X1D|RAM256X1S", "lut_rams", 4},
    {"RAM32M16|RAM64M8|RAM256X1D|RAM512X1S|RAM64X8SW|RAM32X16DR8", "lut_rams", 8},
    {"SB_DFF.*|FD[CPRS]E(_1)?", "flip_flops", 1},
    {"SB_CARRY|CARRY[48]", "carries", 1},
    {"SB_RAM40_4K.*|RAMB18.*", "ram_blocks", 1},
    {"RAMB36.*", "ram_blocks", 2},
    {"URAM288.*", "ram_blocks", 16},
    {"SB_MAC16|DSP48.*", "dsps", 1},
};

json_t *area_of(const netlist *mapped)
{
    json_t *area = json_object();
    json_t *cells = json_object();
    const char *type;
    json_t *count;

    for (unsigned i = 0; i < mapped->cell_count; i++)
        json_add(cells, mapped->cells[i].type, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(costs); i++) {
        g_autofree char *pattern = g_strdup_printf("^(%s)$", costs[i].types);

        json_add(area, costs[i].resource, 0);
        json_object_foreach (cells, type, count)
            if (g_regex_match_simple(pattern, type, G_REGEX_RAW, 0))
                json_add(area, costs[i].resource, json_integer_value(count) * costs[i].each);
    }
    json_add(area, "luts", json_whole(area, "lut_rams"));
    json_object_set_new(area, "cells", cells);
    return area;
}
