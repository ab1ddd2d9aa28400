// From a design to the objects that simulate it.

#ifndef BUILDER_ENGINE_H
#define BUILDER_ENGINE_H

#include "builder/design.h"

struct engine_options {
    bool is_traced;
    bool keeps_internals;
    const GPtrArray *compile; // from runtime_build()
};

// Adds the objects to `linked`, and Verilator's warnings to `warnings`.
bool engine_build(const toolchain *tools, const design *it, const struct engine_options *options,
                  GPtrArray *linked, GString *warnings, GError **error);

#endif
