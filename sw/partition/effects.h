// Finds what each statement reads and writes, by running it on what is known of its values.
//
// Calls are followed into their functions, and loops with known bounds are unrolled, so that a
// loop over an array is seen to write all of it. Local integers and pointers are followed in the
// order of execution; a pointer in memory may point wherever it is ever set to.

#ifndef PARTITION_EFFECTS_H
#define PARTITION_EFFECTS_H

#include "body.h"
#include "values.h"

// Fills in the effects of every statement of both. Fails on C whose effects cannot be known.
bool effects_find(struct program *program, struct body *initialize, struct body *step,
                  GError **error);

// What effects.c, control.c and accesses.c share.

// What holds on every path to a point.
struct state {
    struct bits *written; // since the statement began
    unsigned count;
    struct value locals[]; // of the running function, by slot
};

struct analysis {
    struct program *program;
    GError *error;
    targets **pointers; // for each cell
    bool have_pointers_grown;

    struct effects *effects;
    struct state *now; // NULL where nothing can reach
    struct state **broken, **continued, **returned;
    struct value *result;
    GPtrArray *callers;
    unsigned unordered; // depth within operands that C may evaluate in any order
    int fuel;           // iterations that may still be unrolled
};

struct state *state_new(const struct bits *written, unsigned count);

// These accept NULL.
struct state *state_copy(const struct state *state);
void state_free(struct state *state);

// Makes *into hold for the paths of both, and frees `other`.
void state_join(struct state **into, struct state *other);
bool state_has_same_locals(const struct state *one, const struct state *other);

// Keeps the first refusal.
void analysis_refuse(struct analysis *it, const struct term *term, const char *why);

struct value analysis_read(struct analysis *it, targets *place, unsigned bytes);
void analysis_write(struct analysis *it, const struct term *term, targets *place, unsigned bytes,
                    struct value value);

// A term may be NULL.
struct value run_term(struct analysis *it, const struct term *term);
struct value run_either(struct analysis *it, struct value condition, const struct term *yes,
                        const struct term *no);

void run_loop(struct analysis *it, const struct term *loop);
void run_switch(struct analysis *it, const struct term *term);
void run_return(struct analysis *it, const struct term *term);

#endif
