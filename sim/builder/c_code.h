// Compiling C, and linking the check program.

#ifndef BUILDER_C_CODE_H
#define BUILDER_C_CODE_H

#include "builder/toolchain.h"

// What the C files of one program come to.
struct objects {
    GPtrArray *paths;
    GString *symbols;  // of them all, as `nm -P` lists them
    GString *warnings; // the compiler's
};

// `flags` come last, so that the user's can override ours.
bool c_code_compile(const toolchain *tools, const char *source, const GPtrArray *flags,
                    struct objects *objects, GError **error);

// The same with any GCC. The command names the source, and the recipe holds the command.
bool c_code_compile_by(GPtrArray *command, const GPtrArray *recipe, const char *source,
                       struct objects *objects, GError **error);

bool objects_define(const struct objects *objects, const char *symbol);
bool objects_use(const struct objects *objects, const char *symbol);

// Returns the program's path, which the caller must g_free(), or NULL with *error set.
char *c_code_link(const toolchain *tools, const GPtrArray *arguments, GError **error);

// The same with any GCC. The recipe holds the command.
char *c_code_link_by(GPtrArray *command, const GPtrArray *recipe, GError **error);

#endif
