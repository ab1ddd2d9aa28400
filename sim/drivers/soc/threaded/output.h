// What a program printed, in a form that does not depend on where or in what order its fibers ran:
// how often each piece occurs, over all the nodes.

#ifndef SOC_OUTPUT_H
#define SOC_OUTPUT_H

#include <glib.h>
#include <stdbool.h>

// A piece is the largest of these that no fiber left unfinished.
enum grain { GRAIN_LINE, GRAIN_WORD, GRAIN_CHARACTER, GRAINS };

// From each piece to its count. The caller must g_hash_table_unref() it.
GHashTable *pieces_new(void);

// Adds one node's console, which is valid UTF-8.
void pieces_add(GHashTable *pieces, const char *console, enum grain grain);

// The first piece, in the order of the alphabet, that occurs less often in `others`, or NULL.
const char *pieces_find_lacking(GHashTable *pieces, GHashTable *others);

// Lowers each count to that in `others`.
void pieces_keep_common(GHashTable *pieces, GHashTable *others);

size_t pieces_total(GHashTable *pieces);

#endif
