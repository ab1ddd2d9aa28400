// Shortest paths, on square row-major tables of lengths that fit in 63 signed bits.

#ifndef GOLDEN_PATHS_H
#define GOLDEN_PATHS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PATHS_NONE INT64_MAX

// Lowers each least[i][j] to the least a[i][k] + b[k][j].
void paths_product(size_t size, const int64_t *a, const int64_t *b, int64_t *least);

// Turns the edges' lengths into distances, by Floyd and Warshall's method. The diagonal starts at
// 0, or at a negative loop. Returns false if there is a negative cycle. Paths that do not fit in 63
// bits are passed over.
bool paths_reference(size_t nodes, int64_t *lengths);

#endif
