// The preprocessor, applied to the program's own text only.

#ifndef THREADED_C_PREPROCESS_H
#define THREADED_C_PREPROCESS_H

#include <goldstep/formats/error.h>

// Decides conditions as the cores' compiler does, and expands the program's own headers and macros,
// so that nothing can hide an operation or a frame variable. The system's headers and macros stay
// as they are, so that the text suits the host's C library too. `flags` are -D and -I words.
//
// Returns text with line markers and no comments, or NULL with *error set. The caller must g_free()
// it.
char *preprocess(const char *path, const GPtrArray *flags, GError **error);

#endif
