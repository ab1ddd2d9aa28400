// Verilator's command line, and what comes back from it.

#ifndef BUILDER_VERILATOR_H
#define BUILDER_VERILATOR_H

#include "builder/sources.h"
#include "builder/toolchain.h"

// Verilator and the arguments that read the sources. Returns NULL with *error set.
GPtrArray *verilator_command(const toolchain *tools, const sources *all, GError **error);

// The folders that it searches, as that command names them.
GPtrArray *verilator_search_folders(const GPtrArray *command);

// Runs it. Its messages, in *error or in *warnings, name the user's own paths.
bool verilator_run(const GPtrArray *command, char **warnings, GError **error);

// Verilator cuts a path at a space and expands a dollar, so it is given a link in place of such a
// path. This puts the real ones back into a text. The caller must g_free() the result.
char *verilator_real_paths(const char *text);

// The warnings if they are few, or else a line for each kind and the `path` that holds them all.
// The caller must g_free() the result.
char *verilator_brief_warnings(const char *warnings, const char *path);

#endif
