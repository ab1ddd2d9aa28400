// The two operands of fir and conv, and their form in fixed point.

#ifndef SYSTOLIC_FILTER_INPUT_H
#define SYSTOLIC_FILTER_INPUT_H

#include <goldstep/formats/image.h>

// The hardware's sums are exact for this many products.
enum { FILTER_MAX_WEIGHTS = 1 << 16, FILTER_MAX_SIGNAL = 1 << 26 };

// Taps and a signal, or a kernel and an image. Both are NULL for the built-in input.
typedef struct filter_input {
    struct gs_matrix *weights, *signal;
    const char *weights_path, *signal_path;
} filter_input;

void filter_input_clear(filter_input *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(filter_input, filter_input_clear)

// Whether both hold only integers, so that results are exact integers too.
bool filter_input_is_whole(const filter_input *input);

struct filter_operand {
    size_t rows, columns;
    int32_t *values; // row-major
};

typedef struct filter_problem {
    struct filter_operand weights, signal;
    bool is_real;
    bool ramps_up;      // result k has only the weights up to k, as from a filter's zero state
    int exponent;       // a real result is its sum times 2^exponent,
    double error_bound; // and lies this close to the result of the unrounded operands

    // NULL, unless an offset was taken out of the signal to keep its detail. Then element k is what
    // the weights up to k make of that offset.
    long double *baselines;
} filter_problem;

void filter_problem_clear(filter_problem *problem);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(filter_problem, filter_problem_clear)

// Fills an empty problem with operands of `width` bits, which whole ones must fit. Real ones are
// each scaled by a power of two and rounded; this fails if that would lose their detail, even with
// the signal's offset taken out.
bool filter_input_fix(const filter_input *input, unsigned width, filter_problem *problem,
                      GError **error);

#endif
