// Floyd and Warshall's method in blocks, where every sum and minimum is made by the torus.

#ifndef PATHS_ROUNDS_H
#define PATHS_ROUNDS_H

#include "drivers/systolic/feed.h"
#include "input.h"
#include "paths.h"

struct torus;

// What ended a run, and the pair of nodes that shows it.
struct finding {
    enum { DISTANCES, NEGATIVE_CYCLE, OVERFLOW } kind;
    size_t from, to;
};

// The sim owns the torus.
struct torus *torus_open(paths_dut *dut);

// Turns the graph's lengths into distances. Each tile is checked against the reference.
struct finding torus_solve(struct torus *torus, paths_input *graph);

#endif
