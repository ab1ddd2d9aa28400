// Folders and whole files.

#ifndef BUILDER_FILES_H
#define BUILDER_FILES_H

#include <goldstep/formats/error.h>

// A path in the data folder, which lies at ../share/goldstep from the executable.
// The caller must g_free() the strings that these return.
char *data_path(const char *relative);

// Returns NULL with *error set.
char *file_read(const char *folder, const char *name, GError **error);

// Replaces the file in one step.
bool file_write(const char *folder, const char *name, const char *contents, GError **error);

// Whether both exist, and are one file.
bool is_same_file(const char *path, const char *other);

// Makes it, and its parents, if need be.
bool folder_make(const char *folder, GError **error);

// A new, empty folder inside `parent`. Returns NULL with *error set.
char *folder_make_scratch(const char *parent, GError **error);

// Deletes it and everything in it. Accepts NULL.
void folder_remove(const char *folder);

// The paths, in order, of the entries whose names end so. Empty if the folder cannot be read.
GPtrArray *folder_list(const char *folder, const char *suffix);

#endif
