// C, reduced to what decides where a statement reads and writes.

#ifndef PARTITION_TERMS_H
#define PARTITION_TERMS_H

#include "memory.h"

enum term_kind {
    // Places, with their parts.
    TERM_VARIABLE,
    TERM_MEMBER,  // the struct
    TERM_POINTEE, // the pointer

    TERM_CONSTANT,
    TERM_ADDRESS, // the place
    TERM_CAST,    // the operand
    TERM_UNARY,   // the operand
    TERM_BINARY,  // both operands
    TERM_ASSIGN,  // the place and the value
    TERM_UPDATE,  // the place and the other operand, as in += and ++
    TERM_CHOICE,  // the condition and both branches, of `if` or `?:`
    TERM_LIST,    // the members of an initializer
    TERM_CALL,    // the arguments, of a function of the model
    TERM_PURE,    // the arguments, of a library function that reads nothing else
    TERM_COPY,    // where to, where from, and how many bytes
    TERM_FILL,    // where, with what, and how many bytes
    TERM_COMPARE, // two places, and how many bytes

    TERM_BLOCK,  // the statements, or the operands of a comma
    TERM_LOOP,   // the condition, the body and the increment
    TERM_SWITCH, // the value and the body
    TERM_CASE,   // the statement
    TERM_BREAK,
    TERM_CONTINUE,
    TERM_RETURN, // the value

    TERM_REFUSED, // an error if it can be reached
};

// An operator of one character is that character, and one of two is OPERATOR() of them. It is
// UNKNOWN_OPERATOR inside a macro, where libclang does not show it.
#define OPERATOR(first, second) ((first) | (second) << 8)
enum { UNKNOWN_OPERATOR };

struct term {
    enum term_kind kind;
    CXCursor cursor;
    struct term **parts; // one that C leaves out is an empty block
    unsigned count;

    unsigned bytes;
    enum number_kind number_kind;
    unsigned stride; // for a pointer, the bytes of what it points to
    bool is_array, has_call;

    int operation;
    struct symbol *symbol; // of a variable or a call
    int64_t number;        // of a constant; a member's offset
    bool is_known;         // of a constant: it is an integer
    bool is_bit_field;
    bool is_late;    // the update gives the old value; the loop tests after its body
    bool is_default; // of a case
    const char *refusal;
};

// Translates a statement, an expression or a local's declaration within `function`, with every
// function that it calls, and lays out the variables that they use.
struct term *terms_of(struct program *program, struct symbol *function, CXCursor cursor);

// The two in turn.
struct term *terms_chain(struct term *first, struct term *second);

// What terms.c and its halves, expressions.c and calls.c, share.

struct translation {
    struct program *program;
    struct symbol *function;
};

// A term with the cursor's type, and these parts, which NULL ends.
struct term *term_new(enum term_kind kind, CXCursor cursor, ...) G_GNUC_NULL_TERMINATED;
void term_append(struct term *term, struct term *part);
struct term *term_refused(CXCursor cursor, const char *format, ...) G_GNUC_PRINTF(2, 3);
struct term *term_number(CXCursor cursor, int64_t number);

struct term *translate(const struct translation *it, CXCursor cursor);
struct term *translate_expression(const struct translation *it, CXCursor cursor);
struct term *translate_variable(const struct translation *it, CXCursor cursor,
                                CXCursor declaration);
struct term *translate_call(const struct translation *it, CXCursor cursor);

// The refusal of a name that no file defines.
struct term *translate_missing(const struct translation *it, CXCursor cursor, const char *name);

#endif
