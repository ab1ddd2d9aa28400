// What the plans of several systolic blocks share.

#ifndef SYSTOLIC_PLANS_H
#define SYSTOLIC_PLANS_H

#include "drivers/matmul/input.h"
#include "filter_input.h"

#include <goldstep/block.h>
#include <goldstep/formats/image.h>

#define SAVE_OPTION(what)                                                   \
    {                                                                       \
        "save", "FILE", "write " what ", as .csv, .tsv, .txt, .npy or .png" \
    }
#define LEVELS_OPTION                                                        \
    {                                                                        \
        "levels", "HOW", "fit the values to a PNG's levels: clip or stretch" \
    }

// Checks --save and --levels for a result with such pixels, before the work is done.
bool plan_saving(const struct gs_options *options, struct gs_pixels pixels, GError **error);

// For matmul and cannon: the options, and the parameters Width and Probe. A tile of the array takes
// K rounded up to whole blocks.
extern const struct gs_option product_options[];
bool plan_product(struct gs_plan *plan, const struct gs_options *options, const matmul_input *input,
                  size_t rows, size_t cols, size_t block, GError **error);

// For fir and conv: the parameter Width.
bool plan_filter(struct gs_plan *plan, const filter_input *input, GError **error);

#endif
