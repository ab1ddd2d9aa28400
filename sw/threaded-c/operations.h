// The words of the language that are not headings: operations, GLOBAL and the like.

#ifndef THREADED_C_OPERATIONS_H
#define THREADED_C_OPERATIONS_H

#include "threaded-c/outline.h"

// Checks what needs no types, and spells each for the probe and for earth.h.
bool operations_translate(const struct program *program, GError **error);

#endif
