// What it takes to carry a snapshot of a model's plain build over into its traced build.

#ifndef BUILDER_VARIABLES_H
#define BUILDER_VARIABLES_H

#include "builder/design.h"

// Fails, saying why, if the model whose C++ is in that folder calls C, draws random numbers or
// handles files: its ports would not be enough to play it again.
bool variables_depend_on_ports_alone(const char *folder, GError **error);

// Adds to `linked` the two tables that gs_play() takes, for the C++ in these folders.
bool variables_build(const toolchain *tools, const design *it, const GPtrArray *compile,
                     const char *plain, const char *traced, GPtrArray *linked, GError **error);

#endif
