// A block's plan: the half of it that is compiled into the command, without a model.
//
// sim/drivers/NAME/plan.c defines `const struct gs_block NAME_block`, and is linked with the
// input.c and any plan_*.c beside it. The check program is input.c, every other C file in that
// folder, and sim/golden/NAME.c.
// Blocks share C through a folder with no plan.c: its plan_*.c and *_input.c are linked into the
// command too, and `files` names what a check program takes from it, or from another block.
// Modules are found by file name in the folders of rtl/, and the view is waves/NAME.gtkw.

#ifndef GOLDSTEP_BLOCK_H
#define GOLDSTEP_BLOCK_H

#include <goldstep/formats/options.h>

struct gs_option {
    const char *name;  // one letter for -k, more for --query
    const char *value; // its name in --help, or NULL if the option takes none
    const char *help;
};

struct gs_plan;

struct gs_block {
    const char *name;
    const char *summary;
    const char *top;                 // the driver includes "TOP.h"
    const char *const *files;        // packages and further C, from the data folder; NULL ends it
    const struct gs_option *options; // ends with a NULL name
    const char *operands; // their name in --help, or NULL for none; each is the option "operand"
    const char *example;  // arguments, for --help

    // Checks the input, and chooses the parameters that -G left open.
    bool (*plan)(struct gs_plan *plan, const struct gs_options *options, GError **error);
};

// Sets *value to what -G gave the parameter, failing unless that is an integer from low to high.
// Without -G, the parameter gets *value as it stands.
bool gs_plan_parameter(struct gs_plan *plan, const char *name, int64_t low, int64_t high,
                       int64_t *value, GError **error);

// Replaces the block's top module for this run. The header keeps its name.
void gs_plan_top(struct gs_plan *plan, const char *top);

// Picks a variant of the block for this run: the C files in the folder of that name, within the
// block's, join the check program, and the view is waves/NAME_VARIANT.gtkw.
void gs_plan_variant(struct gs_plan *plan, const char *name);

// Passes a result of the plan, such as a file that it made, to the driver's request.
void gs_plan_request(struct gs_plan *plan, const char *name, const char *value);

// Says that the input is the user's own, so that the run does not stall unless --stall asks.
void gs_plan_measures_cycles(struct gs_plan *plan);

#endif
