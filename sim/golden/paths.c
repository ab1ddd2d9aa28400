#include "paths.h"

#define LIMIT (INT64_C(1) << 62)

// Lowers each of a row's lengths to `first` plus the one onward, where that is below `limit`.
static void relax(size_t size, int64_t first, const int64_t *onward, int64_t limit, int64_t *row)
{
    for (size_t j = 0; first != PATHS_NONE && j < size; j++) {
        int64_t length = onward[j] == PATHS_NONE ? PATHS_NONE : first + onward[j];

        row[j] = length < row[j] && length < limit ? length : row[j];
    }
}

void paths_product(size_t size, const int64_t *a, const int64_t *b, int64_t *least)
{
    for (size_t i = 0; i < size; i++)
        for (size_t k = 0; k < size; k++)
            relax(size, a[i * size + k], &b[k * size], PATHS_NONE, &least[i * size]);
}

bool paths_reference(size_t nodes, int64_t *lengths)
{
    for (size_t via = 0; via < nodes; via++) {
        for (size_t i = 0; i < nodes; i++) {
            int64_t *row = &lengths[i * nodes];

            if (i != via)
                relax(nodes, row[via], &lengths[via * nodes], LIMIT, row);
            if (row[i] < 0)
                return false;
            for (size_t j = 0; j < nodes; j++)
                row[j] = row[j] < -LIMIT ? -LIMIT : row[j];
        }
    }
    return true;
}
