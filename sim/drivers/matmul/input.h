// The operands that the options ask for: --a and --b, --random, or else the built-in size.

#ifndef MATMUL_INPUT_H
#define MATMUL_INPUT_H

#include "golden/matmul.h"

#include <goldstep/formats/matrix.h>
#include <goldstep/formats/options.h>

// For each of A, B and their product.
enum { MATMUL_MAX_VALUES = 1 << 26 };

typedef struct matmul_input {
    size_t m, n, k;
    struct gs_matrix *a, *b; // NULL for random operands
    bool is_built_in;
} matmul_input;

// Fills a zeroed input, which must be cleared even if this fails.
bool matmul_input_read(struct matmul_input *input, const struct gs_options *options,
                       GError **error);

void matmul_input_clear(struct matmul_input *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(matmul_input, matmul_input_clear)

// The files' values, or random ones of `width` bits whose sums cannot overflow. The caller must
// g_free() both arrays.
struct matmul_operands matmul_input_operands(const struct matmul_input *input, unsigned width,
                                             uint64_t seed);

#endif
