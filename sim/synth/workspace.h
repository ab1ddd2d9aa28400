// A scratch folder in which Yosys and nextpnr run. The user's files appear there as links with
// plain names, so that no path of the user's is ever part of a script.

#ifndef SYNTH_WORKSPACE_H
#define SYNTH_WORKSPACE_H

#include "builder/words.h"

typedef struct workspace {
    char *folder;
    char *yosys;
    GPtrArray *targets;   // of the links, as the user named them
    unsigned cpu_seconds; // after which a program is ended, or 0
} workspace;

// Returns NULL with *error set.
workspace *workspace_open(GError **error);

// Deletes the folder.
void workspace_close(workspace *it);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(workspace, workspace_close)

// The name of a link to the file or folder, or NULL with *error set.
// The caller must g_free() the strings that these return.
char *workspace_link(workspace *it, const char *path, GError **error);

// The same for a file with other contents, which messages call by that path.
char *workspace_stand_for(workspace *it, const char *path, const char *contents, GError **error);

// The text with the user's own paths in place of the links.
char *workspace_real_paths(const workspace *it, const char *text);

// The first place in the user's files that a `src` attribute gives, as FILE:LINE; or NULL.
char *workspace_place(const workspace *it, const char *src);

// The start of a command line that runs the program in the folder.
GPtrArray *workspace_command(const workspace *it, const char *program);

// Runs a script from sim/templates, or from the folder if one of that name was written there.
// `warnings` may be NULL.
bool workspace_run_yosys(const workspace *it, const char *script, char **warnings, GError **error);

// Runs the text of a script that reads the file `source` and writes `product`, unless the cache has
// the result. Returns the product's lasting path, or NULL with *error set. Later scripts find it in
// the folder.
char *workspace_make(const workspace *it, const char *source, const char *script,
                     const char *product, GError **error);

#endif
