// Cuts the model's files down to what one node needs.

#ifndef PARTITION_TRIM_H
#define PARTITION_TRIM_H

#include "needs.h"

// Lists of edits, by source. The caller must g_hash_table_unref() it.
GHashTable *trim_new(void);

// The list for one source.
GArray *trim_edits(GHashTable *edits, const struct source *source);

// Removes the functions, variables and fields that are not needed. What cannot be removed is added
// to the needs.
void trim_unneeded(GHashTable *edits, needs *needed);

// Adds the text of each needed C file and of its headers to `files`, by name.
void trim_apply(GHashTable *edits, const needs *needed, GTree *files);

#endif
