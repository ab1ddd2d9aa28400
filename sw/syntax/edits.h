// Changes to a text, collected by position and applied together.

#ifndef SYNTAX_EDITS_H
#define SYNTAX_EDITS_H

#include "syntax/syntax.h"

// An empty list. The caller must g_array_unref() it.
GArray *edits_new(void);

// An empty span inserts. Insertions at one place keep their order, ahead of a replacement there.
void edits_replace(GArray *edits, struct span span, const char *format, ...) G_GNUC_PRINTF(3, 4);

// That part of the text, with the edits that lie within it. An edit that starts inside another's
// span is dropped. The caller must g_free() the result.
char *edits_apply(GArray *edits, const char *text, struct span part);

#endif
