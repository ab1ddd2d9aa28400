// Takes a grid of codes through the stages, as often as its steps need.

#ifndef HEAT_PASSES_H
#define HEAT_PASSES_H

#include "drivers/systolic/feed.h"
#include "heat.h"

struct stages {
    heat_dut *dut;
    struct feed *feed;
};

struct grid {
    size_t rows, columns;
    uint64_t *codes; // row-major
};

struct stages stages_open(void);

// Replaces the codes by those that the hardware gives, each checked against the reference.
void stages_run(const struct stages *stages, struct grid grid, uint64_t steps);

#endif
