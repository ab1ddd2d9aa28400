#include "heat.h"

#include <string.h>

#define NEIGHBOURS(grid, at, columns) \
    ((grid)[(at) - (columns)] + (grid)[(at)-1] + (grid)[(at) + 1] + (grid)[(at) + (columns)])

void heat_reference(size_t rows, size_t columns, uint64_t steps, uint64_t *grid, uint64_t *scratch)
{
    while (steps--) {
        memcpy(scratch, grid, rows * columns * sizeof *grid);
        for (size_t y = 1; y + 1 < rows; y++)
            for (size_t at = y * columns + 1; at + 1 < (y + 1) * columns; at++)
                grid[at] = (NEIGHBOURS(scratch, at, columns) + 2) / 4;
    }
}

void heat_reference_real(size_t rows, size_t columns, uint64_t steps, double *grid, double *scratch)
{
    while (steps--) {
        memcpy(scratch, grid, rows * columns * sizeof *grid);
        for (size_t y = 1; y + 1 < rows; y++)
            for (size_t at = y * columns + 1; at + 1 < (y + 1) * columns; at++)
                grid[at] = NEIGHBOURS(scratch, at, columns) / 4;
    }
}
