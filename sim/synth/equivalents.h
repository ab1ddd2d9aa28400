// A list of mutants that no check could catch, each with its reason. docs/mutation.md gives the
// format.

#ifndef SYNTH_EQUIVALENTS_H
#define SYNTH_EQUIVALENTS_H

#include "synth/mutant.h"

struct equivalent {
    char *place; // FILE:LINE, of the entry
    char *reason;
    GPtrArray *sites;
    unsigned first, last; // positions
    enum change change;   // or CHANGES for any
};

// The caller must g_array_unref() it.
GArray *equivalents_new(void);

// Adds the file's entries. Fails unless each has a reason, and matches some mutant of the sites.
bool equivalents_read(GArray *entries, const char *path, const sites *all, GError **error);

// The entry that lists the mutant, or NULL.
const struct equivalent *equivalents_find(const GArray *entries, const struct mutant *mutant);

#endif
