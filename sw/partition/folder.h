// Files to write, as a GTree from a path within a folder to the text.

#ifndef PARTITION_FOLDER_H
#define PARTITION_FOLDER_H

#include <goldstep/formats/error.h>

// It owns its paths and texts. The caller must g_tree_unref() it.
GTree *files_new(void);

// Copies them all into a subfolder of `files`.
void files_add_folder(GTree *files, const char *name, GTree *inner);

bool files_write(GTree *files, const char *folder, GError **error);

// For a folder of the user's, where a record is kept of what was written. A file is replaced, or
// removed as left over, only if it is as the record has it and is none of the `inputs`. Anything
// else that is in the way is an error, and then nothing has been changed.
bool files_can_publish(GTree *files, const char *folder, const GPtrArray *inputs, GError **error);
bool files_publish(GTree *files, const char *folder, const GPtrArray *inputs, GError **error);

// Whether the path is that of one of the inputs, under any name.
bool is_among_files(const char *path, const GPtrArray *inputs);

#endif
