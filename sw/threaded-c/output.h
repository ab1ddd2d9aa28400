// The C for a translated program.

#ifndef THREADED_C_OUTPUT_H
#define THREADED_C_OUTPUT_H

#include "threaded-c/outline.h"

// Returns NULL with *error set. The caller must g_free() the result.
char *output_write(const struct program *program, GError **error);

#endif
