// Where each name that a procedure's fibers share comes to live, and how its uses then read.

#ifndef THREADED_C_PLACES_H
#define THREADED_C_PLACES_H

#include "threaded-c/scope.h"

struct frame {
    const struct program *program;
    struct procedure *procedure;
    GPtrArray *names;
    GArray *moved; // runs that leave the fibers, where a variable can only be measured
};

// A later fiber may run many times, so only the first can keep a local to itself.
bool lives_in_frame(const struct frame *frame, const struct name *name);

// A variable's name as a member of the frame, and the expression that reaches it there.
const char *member_name(const struct name *name);
const char *place_of(const struct name *name);

// A name that no other procedure's can clash with.
const char *at_file_scope(const struct frame *frame, const char *word);

// Fails if a fiber's count uses the value of a local.
bool respell_uses(const struct frame *frame, struct name *name, GError **error);

// Where the variable is out of sight, an expression of its type stands in for it.
void respell_measures(const struct frame *frame, const struct name *name, const char *stand_in);

#endif
