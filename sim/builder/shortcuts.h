// Takes work out of Verilator 5.006's scheduling loop where a design's code shows that it is never
// needed. Other versions have no lines that match, and are left as they are.

#ifndef BUILDER_SHORTCUTS_H
#define BUILDER_SHORTCUTS_H

#include "builder/design.h"

// `texts` are the contents of all the model's C++ files. Replaces those that it changes.
void shortcuts_take(const design *it, GPtrArray *texts);

#endif
