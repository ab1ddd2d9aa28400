// Fills a file of sim/templates, or one named by its path in the data folder.

#ifndef BUILDER_TEMPLATE_H
#define BUILDER_TEMPLATE_H

#include <goldstep/formats/error.h>

// Replaces each @KEY@ with its value, from the KEY, value pairs that follow; NULL ends them. Values
// are not searched for keys. Returns NULL with *error set. The caller must g_free() the result.
char *template_fill(const char *name, GError **error, ...) G_GNUC_NULL_TERMINATED;

#endif
