// Widens spans of C text, so that what is moved or removed takes its punctuation and comments.

#ifndef PARTITION_SPANS_H
#define PARTITION_SPANS_H

#include "syntax/syntax.h"

// Through `mark`, if only blanks and comments stand before it.
struct span span_through(const char *text, struct span span, char mark);

// With the comments that stand directly above it, and one that follows on its last line.
struct span span_with_comments(const char *text, struct span span);

// Also with its indentation, its line's end, and a blank line below if there is one above.
struct span span_to_remove(const char *text, struct span span);

#endif
