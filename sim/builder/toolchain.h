// The Verilator and the compilers that a build uses.

#ifndef BUILDER_TOOLCHAIN_H
#define BUILDER_TOOLCHAIN_H

#include "builder/words.h"

typedef struct toolchain {
    char *verilator, *cc, *cxx;
    char *verilator_include;
    unsigned verilator_version; // 5006 for 5.006
    char *identity;             // for recipes: changes with the tools and with the processor
    unsigned jobs;
    const char *processor_flag;
} toolchain;

// What it builds runs only on this kind of processor, unless `is_portable`. Returns NULL with
// *error set.
toolchain *toolchain_open(unsigned jobs, bool is_portable, GError **error);

void toolchain_close(toolchain *tools);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(toolchain, toolchain_close)

// A recipe that starts with the tools' identity and holds the command, which may be NULL.
GPtrArray *toolchain_recipe(const toolchain *tools, const GPtrArray *command);

// Adds what C needs to include Goldstep's headers, and what a check needs to link.
void toolchain_add_c_flags(GPtrArray *command);
void toolchain_add_libraries(GPtrArray *command);

#endif
