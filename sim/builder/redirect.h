// Changes the calls in Verilator's C++ that it has no hooks for: initial values, initial blocks,
// $readmem and $dumpvars.

#ifndef BUILDER_REDIRECT_H
#define BUILDER_REDIRECT_H

#include <stdbool.h>

// `is_cold` is for the files that run once. The caller must g_free() the result.
char *redirect_calls(const char *code, bool is_cold);

#endif
