// What the checks of fir and conv share: sums that go through the array once for each part of the
// weights, and become the result.

#ifndef SYSTOLIC_FILTER_H
#define SYSTOLIC_FILTER_H

#include "feed.h"
#include "filter_input.h"

// Packed, since there is one for each pixel.
struct filter_sum {
    __int128 value : 112;
    bool overflows : 1; // as the hardware last said
    bool is_due : 1;    // it is in the array
};

struct filter {
    struct gs_sim *sim;
    unsigned width;
    const void *sum; // members of dut->out
    const uint8_t *overflow;

    struct feed *feed;
    void *expected, *expected_sum;
    uint8_t *expected_overflow;
};

// Binds the streams, and fills in the last four members.
void filter_open(struct filter *filter);

// Steps until the sum is out of the array, writes it to `in_sum`, a member of the next TOP_in, and
// expects it back with `terms` added.
void filter_add(struct filter *filter, struct filter_sum *sum, __int128 terms, void *in_sum);

// For the built-in input: values of `width` bits, and sums that start anywhere in their range. The
// caller must g_free() both.
struct filter_operand filter_random_operand(struct gs_random *random, size_t rows, size_t columns,
                                            unsigned width);
struct filter_sum *filter_random_sums(const struct filter *filter, size_t count);

// Returns the results, and reports their error bound; or abandons the run if one overflows. The
// caller must gs_matrix_free() them.
struct gs_matrix *filter_results(const filter_problem *problem, const struct filter_sum *sums,
                                 size_t rows, size_t columns);

#endif
