// The functions, variables and fields that some code names, itself or through others.

#ifndef PARTITION_NEEDS_H
#define PARTITION_NEEDS_H

#include "memory.h"

typedef struct needs {
    struct program *program;
    GHashTable *symbols;
    GHashTable *sources;
    GHashTable *parts; // the USRs of the fields that are named, and of the structs used whole
} needs;

// The caller must needs_free() it.
needs *needs_new(struct program *program);
void needs_free(needs *it);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(needs, needs_free)

// With all that its definition needs.
void needs_add_symbol(needs *it, struct symbol *symbol);

// For a function that is written anew, so that its old definition needs nothing.
void needs_add_name(needs *it, struct symbol *function);

void needs_add_code(needs *it, CXCursor cursor);
void needs_add_cells(needs *it, const struct bits *cells);

// Whether it has a field, or a struct's declaration.
bool needs_have_part(const needs *it, CXCursor part);

#endif
