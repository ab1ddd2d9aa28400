// From a design to the objects that simulate it.

#ifndef BUILDER_ENGINE_H
#define BUILDER_ENGINE_H

#include "builder/design.h"

// A traced model that will run for only moments is quicker to build unoptimized.
enum tracing_kind { UNTRACED, TRACED, TRACED_BRIEFLY };

enum coverage_kind { NO_COVERAGE, LINE_COVERAGE, LINE_AND_TOGGLE_COVERAGE };

struct engine_options {
    enum tracing_kind tracing;
    bool keeps_internals;
    enum coverage_kind coverage;
    const GPtrArray *compile; // from runtime_build()
};

// Adds the objects to `linked`, and Verilator's warnings to `warnings`. Returns the folder that
// holds the model's C++, which the caller must g_free(), or NULL with *error set.
char *engine_build(const toolchain *tools, const design *it, const struct engine_options *options,
                   GPtrArray *linked, GString *warnings, GError **error);

#endif
