// Reads a text file one line at a time: UTF-8, plain or gzipped, with LF, CRLF or CR endings.

#ifndef GOLDSTEP_FORMATS_LINES_H
#define GOLDSTEP_FORMATS_LINES_H

#include <goldstep/formats/error.h>

enum { GS_LINES_MAX_FILE_MIB = 256 }; // once unzipped

// Calls take() with each line, less its ending, and its number from 1, until that returns false.
// Returns whether the end was reached. If not, *error is set, unless take() stopped without one.
bool gs_lines_read(const char *path,
                   bool (*take)(void *context, char *line, size_t number, GError **error),
                   void *context, GError **error);

#endif
