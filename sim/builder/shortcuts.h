// Takes work out of Verilator's C++ where the code shows that it is never needed. A version of
// Verilator that writes no lines which match is left as it is.

#ifndef BUILDER_SHORTCUTS_H
#define BUILDER_SHORTCUTS_H

#include "builder/design.h"

// `texts` are the contents of all the model's C++ files. Replaces those that it changes.
void shortcuts_take(const design *it, GPtrArray *texts);

#endif
