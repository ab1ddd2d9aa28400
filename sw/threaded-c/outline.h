// The procedures and fibers of a program, found from its tokens alone.

#ifndef THREADED_C_OUTLINE_H
#define THREADED_C_OUTLINE_H

#include "threaded-c/tokens.h"

struct fiber {
    struct token *start;     // the word FIBER, or the procedure's name
    const char *name;        // NULL for the first fiber
    struct run count, reset; // empty if not given
    struct run body;         // between the braces
    GString *copies;         // declarations that the output starts it with
};

// A declaration or a definition.
struct procedure {
    struct run text, parameters;
    struct token *name;
    GPtrArray *fibers; // empty in a declaration

    // Parts of the output.
    GString *arguments, *locals; // the members of its two structs
    GString *hoisted;            // the types and static variables that its fibers share
};

struct program {
    const char *path;
    struct run tokens;
    GPtrArray *procedures; // in order
};

// Also spells the probe of the headings. What it finds lasts as long as the process.
bool outline_read(struct program *program, GError **error);

// These return NULL if there is none.
struct procedure *program_first_mention(const struct program *program, const char *name);
struct procedure *program_definition(const struct program *program, const char *name);
struct procedure *program_procedure_at(const struct program *program, const struct token *token);
struct fiber *procedure_fiber_named(const struct procedure *procedure, const char *name);

// Counts are taken by the first fiber, so only a body belongs to a later one.
struct fiber *procedure_fiber_at(const struct procedure *procedure, const struct token *token);

bool procedure_is_main(const struct procedure *procedure);

#endif
