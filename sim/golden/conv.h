// The correlation of an image with a kernel, on integers, with exact sums.

#ifndef GOLDEN_CONV_H
#define GOLDEN_CONV_H

#include <stddef.h>
#include <stdint.h>

// Element (y, x) is values[y * stride + x].
struct conv_grid {
    size_t rows, columns, stride;
    const int32_t *values;
};

// The sum of products with the kernel's top left corner on pixel (y, x). It must fit there whole.
__int128 conv_reference(const struct conv_grid *kernel, const struct conv_grid *image, size_t y,
                        size_t x);

#endif
