// Lets the instances of a large, repeated module share one copy of its code. Verilator would give
// each its own, which takes long to compile and overflows the processor's caches.

#ifndef BUILDER_SHARING_H
#define BUILDER_SHARING_H

#include "builder/json.h"

// Returns the commands of a Verilator configuration file for the "modules" of a syntax tree's
// summary, or "" if none is worth sharing. The caller must g_free() it.
char *sharing_choose(const json_t *modules);

// `texts` are the contents of all the model's C++ files. Where several functions are the same but
// for the names of their temporaries, the rest become calls to the first.
void sharing_merge_functions(GPtrArray *texts);

#endif
