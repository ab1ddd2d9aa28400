// The rules of the language that need types, and that C's own do not cover.

#ifndef THREADED_C_RULES_H
#define THREADED_C_RULES_H

#include "threaded-c/tree.h"

// Also respells a PUT_SYNC that its type forces to be a block move. The frames must have been laid
// out.
bool rules_check(const struct program *program, CXTranslationUnit unit, GError **error);

#endif
