// The step or the initialize function, as a flat list of statements that can be written out again
// in any selection. Inner braces are opened, and their locals hoisted, where no name changes its
// meaning by that.

#ifndef PARTITION_BODY_H
#define PARTITION_BODY_H

#include "terms.h"

// Sets of cells.
struct effects {
    struct bits *reads;     // perhaps before it has written them
    struct bits *may_write; // on some path
    struct bits *writes;    // whole, and on every path
};

struct statement {
    struct term *term;
    GArray *cursors; // several if one macro gave them
    char *text;      // with the comments above it
    unsigned comment_length;
    struct effects effects;
};

struct local {
    struct symbol *symbol;
    char *declaration; // without its semicolon
};

struct body {
    struct symbol *function;
    struct span braces;
    GArray *locals;
    GPtrArray *statements;
};

// `function` may be NULL, for an empty body. Returns NULL with *error set.
struct body *body_read(struct program *program, struct symbol *function, GError **error);

static inline struct statement *body_statement(const struct body *body, unsigned index)
{
    return body->statements->pdata[index];
}

// Makes all three empty.
void effects_reset(struct effects *effects, const struct program *program);

// Adds those of a statement that runs afterwards.
void effects_append(struct effects *effects, const struct effects *later);

#endif
