// Files for one test, in a folder that is made on first use and deleted when the test ends.
// Criterion gives each test its own process, which also owns every string returned here.

#ifndef SUPPORT_SCRATCH_H
#define SUPPORT_SCRATCH_H

#include <glib.h>

// Makes the folders that lead to it.
const char *scratch_path(const char *name);

// These return the file's path.
const char *scratch_write(const char *name, const char *contents);
// A copy of the file, under the same name, in which `from` is replaced. It must occur just once.
const char *scratch_mutant(const char *path, const char *from, const char *to);

// The whole of any file.
const char *contents_of(const char *path);

// Frees the string when the test ends, and returns it.
const char *kept(char *text);
const char *formatted(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
