// The struct that carries a procedure's arguments.

#ifndef THREADED_C_ARGUMENTS_H
#define THREADED_C_ARGUMENTS_H

#include "threaded-c/tree.h"

// Fills in the members. The types are those of this mention, which is the first, and the names
// those of the definition.
bool arguments_lay_out(const struct program *program, struct procedure *mention, CXCursor cursor,
                       GError **error);

#endif
