// Verilator's runtime and the precompiled prelude, built once for each Verilator.

#ifndef BUILDER_RUNTIME_H
#define BUILDER_RUNTIME_H

#include "builder/toolchain.h"

// These must stay the same between the precompiled header and the files that use it.
#define OPTIMIZE_HOT "-O3"
#define OPTIMIZE_LIGHTLY "-O1"
#define OPTIMIZE_COLD "-O0"

// Builds what is missing, and adds the objects and libraries that a model needs to `linked`.
// Returns the command, up to its -O, that compiles a model's C++; or NULL with *error set.
GPtrArray *runtime_build(const toolchain *tools, bool is_traced, bool counts_coverage,
                         GPtrArray *linked, GError **error);

#endif
