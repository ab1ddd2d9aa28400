// The variables in Verilator's C++ for a model, read from that code.

#ifndef BUILDER_MEMBERS_H
#define BUILDER_MEMBERS_H

#include "builder/words.h"

struct member {
    char *path;     // in the model's state, as "TOP__a__DOT__b.count"
    char *type;     // as declared
    unsigned width; // of an element, or 0 if it is not plain bits
    unsigned element_size;
};

// An array of struct member. Returns NULL with *error set. The caller must g_array_unref() it.
GArray *members_read(const char *folder, const char *model, GError **error);

#endif
