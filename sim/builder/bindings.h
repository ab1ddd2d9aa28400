// The code generated for a design. Each function puts one file into the cache and returns its path,
// which the caller must g_free(), or NULL with *error set.

#ifndef BUILDER_BINDINGS_H
#define BUILDER_BINDINGS_H

#include "builder/design.h"

char *bindings_header(const design *it, GError **error); // NAME.h
char *bindings_tables(const design *it, GError **error); // its gs_model
char *bindings_main(const design *it, const char *template, GError **error);
char *bindings_wrapper(const design *it, bool is_traced, GError **error); // the Verilog top
char *bindings_engine(const design *it, bool is_traced, GError **error);

// Tells the header from one for other ports or parameters.
unsigned bindings_stamp(const design *it);

#endif
