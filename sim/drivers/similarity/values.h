// The input as the integers that the engine takes. Inline, because the plan needs it too.
//
// A cosine ignores a vector's length, so real values are scaled up and rounded. The drift, which is
// the length of the rounding error over that of the vector, bounds the change in any of its scores.

#ifndef SIMILARITY_VALUES_H
#define SIMILARITY_VALUES_H

#include "input.h"

#include <goldstep/random.h>
#include <math.h>
#include <string.h>

// With more than 24 bits, the norm of a long row could overflow.
static inline unsigned similarity_scaled_bits(const similarity_input *input)
{
    return MIN(input->width, 24);
}

static inline bool similarity_scales_queries(const similarity_input *input)
{
    return similarity_is_real(input->query ? input->query : input->db) ||
           similarity_is_real(input->coefficients);
}

// Scales the values so that the largest magnitude is `peak`, unless all are zero.
static inline void similarity_stretch(double *values, size_t dim, double peak)
{
    double largest = 0;

    for (size_t j = 0; j < dim; j++)
        largest = MAX(largest, fabs(values[j]));
    for (size_t j = 0; largest > 0 && j < dim; j++)
        values[j] = values[j] / largest * peak;
}

// Uniform, and as wide as they can be without a norm or a q[j] overflowing.
static inline void similarity_random_row(const similarity_input *input, size_t id, int32_t *row)
{
    struct gs_random random = gs_random_seeded(input->seed, id);
    size_t dim = input->dim;
    int weight = input->coefficients ? (int)gs_matrix_width(input->coefficients) : 0;
    int bits = CLAMP(32 - (int)g_bit_storage(dim) / 2 - weight, 2, (int)input->width);

    for (size_t j = 0; j + 1 < dim; j += 2)
        memcpy(&row[j], &(uint64_t){gs_random_next(&random)}, sizeof(uint64_t));
    row[dim - 1] = (int32_t)gs_random_next(&random);
    for (size_t j = 0; j < dim; j++)
        row[j] >>= 32 - bits;
}

// Fills the row, and returns its drift.
static inline double similarity_row(const similarity_input *input, size_t id, int32_t *row)
{
    if (!input->db) {
        similarity_random_row(input, id, row);
        return 0;
    }

    g_autofree double *exact = g_new(double, input->dim);
    double error = 0, norm = 0;

    gs_matrix_row_reals(input->db, id, exact);
    if (similarity_is_real(input->db))
        similarity_stretch(exact, input->dim, (1 << (similarity_scaled_bits(input) - 1)) - 1);
    for (size_t j = 0; j < input->dim; j++) {
        row[j] = (int32_t)rint(exact[j]);
        error += (row[j] - exact[j]) * (row[j] - exact[j]);
        norm += exact[j] * exact[j];
    }
    return error > 0 ? sqrt(error / norm) : 0;
}

// A weight that is not zero never rounds to zero, so that the source can make up the difference.
static inline int32_t similarity_coefficient(double weight)
{
    return weight == 0 ? 0 : (int32_t)copysign(fmax(rint(fabs(weight)), 1), weight);
}

// Returns the coefficients before rounding. Where the queries are scaled they get few of the 31
// bits that |q| may have, since each q[j] is a multiple of its own. The caller must g_free() them.
static inline double *similarity_weights(const similarity_input *input)
{
    double *weights = g_new(double, input->dim);
    const double share = 256;
    double largest = 0;

    for (size_t j = 0; j < input->dim; j++) {
        weights[j] = input->coefficients ? gs_matrix_real(input->coefficients, j, 0) : 1;
        largest = MAX(largest, fabs(weights[j]));
    }
    if (similarity_is_real(input->coefficients) ||
        (similarity_scales_queries(input) && largest > share))
        similarity_stretch(weights, input->dim, share);
    return weights;
}

// Fills the source of a query, and returns the drift of its q.
static inline double similarity_source(const similarity_input *input, const double *weights,
                                       size_t query, int32_t *source)
{
    g_autofree double *exact = g_new(double, input->dim);
    double error = 0, norm = 0;

    if (input->query) {
        gs_matrix_row_reals(input->query, query, exact);
    } else if (input->db) {
        gs_matrix_row_reals(input->db, similarity_input_query_row(input, query), exact);
    } else {
        similarity_random_row(input, similarity_input_query_row(input, query), source);
        for (size_t j = 0; j < input->dim; j++)
            exact[j] = source[j];
    }

    if (!similarity_scales_queries(input)) {
        for (size_t j = 0; j < input->dim; j++)
            source[j] = (int32_t)exact[j];
        return 0;
    }

    // From here on `exact` holds q, a little under 2^31 long, which leaves room for the rounding.
    const double length = 2e9;
    similarity_stretch(exact, input->dim, 1);
    for (size_t j = 0; j < input->dim; j++)
        exact[j] *= weights[j];
    similarity_stretch(exact, input->dim, 1);
    for (size_t j = 0; j < input->dim; j++)
        norm += exact[j] * exact[j];
    similarity_stretch(exact, input->dim, length / MAX(sqrt(norm), 1));
    for (size_t j = 0; j < input->dim; j++) {
        double coefficient = similarity_coefficient(weights[j]);

        source[j] = coefficient == 0 ? 0 : (int32_t)rint(exact[j] / coefficient);
        error += pow(source[j] * coefficient - exact[j], 2);
    }
    return sqrt(error) / length;
}

#endif
