// The syntax tree of a program's probe, tied back to the tokens.

#ifndef THREADED_C_TREE_H
#define THREADED_C_TREE_H

#include "syntax/syntax.h"
#include "threaded-c/outline.h"

struct node {
    CXCursor cursor;
    enum CXCursorKind kind;
    CXType type;         // canonical
    struct token *token; // where it stands: a declaration's name, or the use of a macro
    const struct node *parent;
};

// Returns NULL with *error set. The caller must syntax_free() it.
CXTranslationUnit tree_parse(const struct program *program, GError **error);

// Visits the cursor and all below it, parents first, until a visit returns false.
typedef bool tree_visitor(const struct node *node, void *context, GError **error);
bool tree_walk(const struct program *program, CXCursor cursor, tree_visitor *visit, void *context,
               GError **error);

// NULL if it is in a header.
struct token *tree_token(const struct program *program, CXCursor cursor);
struct token *tree_first_token(const struct program *program, CXCursor cursor);

CXType tree_type(CXCursor cursor);
bool type_is_array(CXType type);
bool type_is_scalar(CXType type);

// The expression beneath any parentheses and implicit conversions.
CXCursor tree_bare(CXCursor expression);

// Whether it is a variable with automatic storage.
bool tree_is_automatic(CXCursor declaration);

// An implicit conversion, which includes reading a value.
bool node_is_conversion(const struct node *node);

// The `&`, or the decay of an array, that gives away the address of this object or of a part of it.
// NULL if there is none.
const struct node *node_address(const struct node *object);

// The nearest ancestor of that kind, or NULL.
const struct node *node_within(const struct node *node, enum CXCursorKind kind);

// The nearest ancestor that is no parenthesis.
const struct node *node_user(const struct node *node);

#endif
