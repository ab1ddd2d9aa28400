// From a block's plan to a job.

#ifndef CLI_PLAN_H
#define CLI_PLAN_H

#include "cli/cli.h"

// Every block, in the order of their names; NULL ends the list.
extern const struct gs_block *const blocks[];

// Returns NULL with *error set.
const struct gs_block *plan_find_block(const char *name, GError **error);

// Adds the block's Verilog, as sources whose modules are found by name.
bool plan_add_verilog(sources *all, const struct gs_block *block, const char *top, GError **error);

// Runs the plan, and fills in the job's sources and parameters.
bool plan_fill_job(job *it, const struct gs_block *block, const arguments *given, GError **error);

#endif
