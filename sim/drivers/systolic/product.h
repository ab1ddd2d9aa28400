// The check of a matrix multiplier: goes through C tile by tile, compares each row of results with
// the reference, and shows the product. A driver says only how operands enter its array.

#ifndef SYSTOLIC_PRODUCT_H
#define SYSTOLIC_PRODUCT_H

#include "golden/matmul.h"

#include <goldstep/source.h>

// The part of C that the array holds at one time. It has no rows once C is done.
struct tile {
    size_t top, left, rows, columns;
};

struct product_array {
    struct gs_sim *sim;
    size_t rows, cols;
    unsigned width;
    size_t block; // a tile takes K beats, rounded up to a multiple of this

    // Members of dut->out. With no tick, nothing watches the accumulators.
    const void *c, *overflow, *sums;
    const uint8_t *tick;
    bool is_in_step; // all cells take their products together, so each beat makes one tick

    // Sends the tile's beat of that number.
    void (*send)(struct gs_source *source, const struct matmul_operands *in, struct tile tile,
                 size_t number, bool is_last);
};

struct product_problem {
    struct matmul_operands in;
    bool is_built_in;
};

// What the request asks for, with operands of up to `width` bits.
struct product_problem product_problem(unsigned width);

// Runs the problem, closes the sim, reports, and frees the operands. Returns the cycles from the
// product's first tick to its last.
uint64_t product_check(const struct product_array *array, struct product_problem problem);

#endif
