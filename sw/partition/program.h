// The model's C files, parsed and linked by name.
//
// The partitioner makes one pass and exits, so what describes the model is never freed.

#ifndef PARTITION_PROGRAM_H
#define PARTITION_PROGRAM_H

#include "syntax/syntax.h"

struct source {
    const char *path;
    const char *name; // in a node's folder
    const char *text;
    CXTranslationUnit unit; // NULL for a header
    GPtrArray *headers;     // the sources that it includes, the C library's aside
    GArray *declarations;   // the cursors of its own functions and variables
};

// A function or a variable, of any scope.
struct symbol {
    const char *name;
    CXCursor definition;   // null if the model has none
    struct source *source; // NULL inside a function
    struct source *rival;  // another file of the same folder that defines it too

    bool is_automatic;
    bool is_hoisted;     // declared at the top of a function that is written anew
    bool is_visible;     // the step function can name it
    bool is_port_struct; // it holds the inputs, or the outputs
    bool is_address_taken;
    bool is_overrun; // an access may stray from one of its fields into the next
    bool is_laid_out;
    unsigned bytes, first_cell, cell_count;
    int slot; // among its function's integers and pointers, or -1

    struct term *body;
    GPtrArray *parameters;
    unsigned slot_count;
};

struct program {
    const char *name; // the model's
    struct symbol *step;
    struct symbol *initialize; // may be NULL
    GPtrArray *sources;        // the C files
    GPtrArray *globals;        // the symbols that they define, in order
    GPtrArray *paths;          // of every file that was read
    const char *parse_failure; // why a C file was left out, or NULL

    GHashTable *by_name, *by_cursor, *by_path;

    GArray *cells;            // see memory.h
    GPtrArray *initializers;  // terms that give static pointers their first values
    GPtrArray *library_calls; // the names of the mathematical functions that it calls
    size_t automatic_bytes;   // of all its functions together
};

// Reads the C files in `folders`, of which the first is the model's own. Returns NULL with *error
// set.
struct program *program_read(const GPtrArray *folders, GError **error);

// From entry.c, for program_read(). Chooses the step and initialize functions among those so far.
bool program_find_model(struct program *program, const char *folder, GError **error);

// The symbol that a declaration declares.
struct symbol *program_symbol(struct program *program, CXCursor declaration);

// From now on, the declaration of a local stands for that symbol.
void program_alias(struct program *program, CXCursor declaration, struct symbol *symbol);

// The file in which a cursor stands, or NULL for one of the C library's.
struct source *program_source_of(const struct program *program, CXCursor cursor);

// Why a symbol with a rival cannot be used.
const char *symbol_rivalry(const struct symbol *symbol);

bool symbol_is_defined(const struct symbol *symbol);
bool symbol_is_function(const struct symbol *symbol);

// Looks through parentheses and casts.
CXCursor cursor_bare(CXCursor cursor);

#endif
