// Moves what a procedure's fibers share out of its body: variables to the frame, and types and
// static variables to file scope.

#ifndef THREADED_C_FRAME_H
#define THREADED_C_FRAME_H

#include "threaded-c/tree.h"

// Respells the bodies, and fills in each procedure's parts of the output.
bool frames_lay_out(const struct program *program, CXTranslationUnit unit, GError **error);

#endif
