#include "conv.h"

__int128 conv_reference(const struct conv_grid *kernel, const struct conv_grid *image, size_t y,
                        size_t x)
{
    __int128 sum = 0;

    for (size_t i = 0; i < kernel->rows; i++)
        for (size_t j = 0; j < kernel->columns; j++)
            sum += (int64_t)kernel->values[i * kernel->stride + j] *
                   image->values[(y + i) * image->stride + x + j];
    return sum;
}
