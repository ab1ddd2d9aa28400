// The parts of a C declaration, as runs of tokens.

#ifndef THREADED_C_DECLARATION_H
#define THREADED_C_DECLARATION_H

#include "threaded-c/tokens.h"

// In `static int a, *b[2] = {0};` the parts of b are `static int`, `*b[2]` and `{0}`.
struct declaration {
    struct run specifiers, declarator, initializer;
    struct token *name;
};

// `text` has no ';'. `first_name` is the first that it declares, and `name` the one wanted.
struct declaration declaration_of(struct run text, struct token *first_name, struct token *name);

// The output of its type, as a type name.
const char *declaration_type(struct declaration declaration);

// The struct, union or enum that the specifiers define; empty if there is none.
struct run specifiers_definition(struct run specifiers);

#endif
