// Jacobi steps on a row-major grid: each inner point becomes the mean of its four neighbours, and
// the edges stay. Both forms work in place, with `scratch` as large as the grid.

#ifndef GOLDEN_HEAT_H
#define GOLDEN_HEAT_H

#include <stddef.h>
#include <stdint.h>

// On integers below 2^62, rounding each mean to the nearest, and halves up.
void heat_reference(size_t rows, size_t columns, uint64_t steps, uint64_t *grid, uint64_t *scratch);

void heat_reference_real(size_t rows, size_t columns, uint64_t steps, double *grid,
                         double *scratch);

#endif
