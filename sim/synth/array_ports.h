// Yosys reads no unpacked array at a port. So it is given a copy of the top module's file in which
// each element is a port of its own, and a shim puts the arrays together again.

#ifndef SYNTH_ARRAY_PORTS_H
#define SYNTH_ARRAY_PORTS_H

#include "builder/design.h"

// The ports that Yosys sees for this one. The caller must g_ptr_array_unref() the list.
GPtrArray *array_ports_names(const struct port *port);

// The text for Yosys, with every line where it was, or NULL if the file needs no change.
// The caller must g_free() the strings that these return.
char *array_ports_split(const design *top, const char *path);

bool array_ports_exist(const design *top);

// A module with the top's name and ports, around `inner`. Returns NULL with *error set.
char *array_ports_shim(const design *top, const char *inner, GError **error);

#endif
