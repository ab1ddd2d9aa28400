// `long` and `char` differ between the mesh and a host.

#ifndef THREADED_C_WIDTHS_H
#define THREADED_C_WIDTHS_H

#include "threaded-c/tokens.h"

// Spells them, and constants such as 1UL, as macros that the host's model can redefine.
void widths_respell(struct run tokens);

#endif
