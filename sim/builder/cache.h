// The build cache. An entry is a folder, named by the hash of its recipe and of the contents of
// every file that making it read. Entries appear in one step and never change.
//
//     g_autoptr(cache_entry) entry = cache_open("object", recipe, error);
//     if (entry && !entry->is_made) {
//         ... write into entry->folder, cache_depend() on what was read, then cache_commit()
//     }

#ifndef BUILDER_CACHE_H
#define BUILDER_CACHE_H

#include "builder/words.h"

typedef struct cache_entry {
    char *folder; // a scratch folder until the entry is made
    bool is_made;
    GPtrArray *inputs;

    char *stem; // the path that entries of this recipe start with
    int lock;
    gint64 began_us;
} cache_entry;

// Waits while another process makes the same entry. Returns NULL with *error set.
cache_entry *cache_open(const char *kind, const GPtrArray *recipe, GError **error);

// Discards an entry that was not committed.
void cache_close(cache_entry *entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cache_entry, cache_close)

// The file need not exist: then the entry depends on its absence.
void cache_depend(cache_entry *entry, const char *path);

// For each input found through one of the folders, depends on the same name in the others, where a
// new file could hide it.
void cache_depend_on_search(cache_entry *entry, const GPtrArray *folders);

// Fails if an input changed while the entry was being made.
bool cache_commit(cache_entry *entry, GError **error);

// The path of a file with this name and contents. Returns NULL with *error set.
// The caller must g_free() the strings that these return.
char *cache_text(const char *name, const char *contents, GError **error);

char *cache_path(const char *relative);

// What tells one installed program or library from another, without reading it.
char *cache_identity(const char *path);

char *cache_hash(const GPtrArray *words);

#endif
