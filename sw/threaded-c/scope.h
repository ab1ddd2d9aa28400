// What a procedure declares in its heading and its outermost block, and where it uses each. These
// are the names that its fibers share.

#ifndef THREADED_C_SCOPE_H
#define THREADED_C_SCOPE_H

#include "threaded-c/tree.h"

struct use {
    struct token *token;
    bool only_reads;    // it neither assigns nor takes an address
    bool only_measures; // under sizeof
    bool takes_address;
    bool is_in_loop;
};

struct name {
    enum {
        NAME_ARGUMENT,
        NAME_LOCAL,
        NAME_STATIC,
        NAME_TAG
    } kind; // a typedef or enumerator is static
    CXCursor cursor;
    struct token *token;
    GPtrArray *uses;
    bool is_shadowed; // an inner block declares the same word
};

// Returns a list of struct name, in order, which lasts as long as the process. Returns NULL with
// *error set.
GPtrArray *scope_read(const struct program *program, const struct procedure *procedure,
                      CXCursor definition, GError **error);

#endif
