// Variables, cut into the cells between which dependences are found: one for each number or
// pointer, through arrays and structs. A union, or a struct with bit-fields, is one cell.

#ifndef PARTITION_MEMORY_H
#define PARTITION_MEMORY_H

#include "bits.h"
#include "program.h"

enum number_kind { NOT_A_NUMBER, SIGNED, UNSIGNED, BOOLEAN, REAL };

struct cell {
    struct symbol *variable;
    const char *name; // as C writes it: rtDW.filter.states[2]
    CXCursor field;   // of the variable's own struct, or null
    unsigned offset, bytes;
    enum number_kind kind;
    bool is_pointer; // or holds one
    bool follows;    // it comes straight after the previous cell, in an array
};

// Neighbouring cells of one array.
struct run {
    unsigned first, count, bytes;
};

// Gives the variable its cells, once. One that cannot carry a dependence, such as a constant table,
// gets none. Returns false if there are too many.
bool memory_lay_out(struct program *program, struct symbol *variable);

static inline const struct cell *memory_cell(const struct program *program, unsigned index)
{
    return &g_array_index(program->cells, struct cell, index);
}

// The variable's first cell that ends after this offset.
unsigned memory_cell_at(const struct program *program, const struct symbol *variable,
                        unsigned offset);

// Whether a message can carry it. An address means nothing on another node.
bool memory_can_send(const struct cell *cell);

// An empty set of cells. The caller must g_free() it.
struct bits *memory_set(const struct program *program);

// The caller must g_array_unref() the result.
GArray *memory_runs(const struct program *program, const struct bits *cells);

// Looks through typedefs.
enum number_kind type_number_kind(CXType type);
bool type_is_array(CXType type);
bool type_holds_pointer(CXType type);
bool type_is_constant(CXType type);

// An array of CXCursor, empty for what is no struct or union. The caller must g_array_unref() it.
GArray *type_fields(CXType type);

#endif
