// How a text table is written: what separates its cells, and which lines are comments.

#ifndef FORMATS_DIALECT_H
#define FORMATS_DIALECT_H

#include <stdbool.h>

// Returns ',', ';', '\t', or ' ' for runs of blanks; 0 if no line of text has two cells.
char gs_dialect_separator(const char *text);

// line starts at its first character that is not a blank.
bool gs_dialect_is_comment(const char *line);

#endif
