// The files of a check, sorted by kind, and the flags that go with them.

#ifndef BUILDER_SOURCES_H
#define BUILDER_SOURCES_H

#include "builder/words.h"

// Every member is a list of strings.
typedef struct sources {
    GPtrArray *verilog;
    GPtrArray *verilog_libraries; // read only for the modules that are used
    GPtrArray *c;
    GPtrArray *linked;  // objects and libraries
    GPtrArray *folders; // searched for includes, modules and memory files
    GPtrArray *defines; // NAME or NAME=VALUE
    GPtrArray *vflags, *cflags, *ldflags;
} sources;

sources *sources_new(void);
void sources_free(sources *all);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sources, sources_free)

// Takes a file, by its extension, or +incdir+ or +define+. A Verilog file brings its folder.
bool sources_add(sources *all, const char *argument, GError **error);

bool sources_add_folder(sources *all, const char *folder, GError **error);

// Reads a -f list. Its paths are relative to the working directory or, failing that, to the list.
bool sources_add_list(sources *all, const char *path, GError **error);

// Adds each package that is used, not listed, and in a file of its name in one of the folders. Then
// moves each package ahead of the files that use it.
void sources_order_packages(sources *all);

#endif
