#include "filter_input.h"

#include <float.h>
#include <math.h>

// The most that rounding may move a value, as a part of the detail that its operand holds.
#define MAX_ROUNDING 1e-4

// What rounding did to an operand. Sums are of magnitudes.
struct rounding {
    int exponent;
    double lowest, highest;
    double largest; // less the offset
    double worst_error, sum_of_errors, sum_of_rounded;
};

void filter_input_clear(filter_input *input)
{
    gs_matrix_free(input->weights);
    gs_matrix_free(input->signal);
}

void filter_problem_clear(filter_problem *problem)
{
    g_free(problem->weights.values);
    g_free(problem->signal.values);
    g_free(problem->baselines);
}

bool filter_input_is_whole(const filter_input *input)
{
    return gs_matrix_width(input->weights) && gs_matrix_width(input->signal);
}

static struct rounding measure(const struct gs_matrix *matrix, double offset)
{
    struct rounding it = {.lowest = INFINITY, .highest = -INFINITY};

    for (size_t row = 0; row < gs_matrix_rows(matrix); row++) {
        for (size_t column = 0; column < gs_matrix_columns(matrix); column++) {
            double value = gs_matrix_real(matrix, row, column);

            it.lowest = MIN(it.lowest, value);
            it.highest = MAX(it.highest, value);
        }
    }
    it.largest = MAX(it.highest - offset, offset - it.lowest);
    return it;
}

static struct rounding fix(const struct gs_matrix *matrix, double offset, unsigned width,
                           bool is_real, struct filter_operand *operand)
{
    struct rounding it = measure(matrix, offset);
    double top = ldexp(1, (int)width - 1) - 1;
    size_t rows = gs_matrix_rows(matrix), columns = gs_matrix_columns(matrix);

    if (is_real) {
        frexp(it.largest, &it.exponent);
        it.exponent -= (int)width - 1;
    }
    *operand = (struct filter_operand){rows, columns, g_new(int32_t, rows * columns)};
    for (size_t at = 0; at < rows * columns; at++) {
        double value = gs_matrix_real(matrix, at / columns, at % columns) - offset;
        double code = fmin(rint(ldexp(value, -it.exponent)), top);
        double rounded = ldexp(code, it.exponent);

        operand->values[at] = (int32_t)code;
        it.worst_error = MAX(it.worst_error, fabs(rounded - value));
        it.sum_of_errors += fabs(rounded - value);
        it.sum_of_rounded += fabs(rounded);
    }
    return it;
}

static bool keeps_detail(const struct rounding *it, double detail)
{
    return it->worst_error <= MAX_ROUNDING * detail;
}

static bool reject(const char *path, const struct rounding *it, unsigned width, GError **error)
{
    return gs_error(error,
                    "%s: the values run from %.15g to %.15g, and %u bits would move one by %.2g, "
                    "which loses their detail. Raise -G Width.",
                    path, it->lowest, it->highest, width, it->worst_error);
}

// Returns the most that rounding moves a baseline.
static double find_baselines(filter_problem *problem, const struct gs_matrix *weights,
                             double offset)
{
    size_t columns = gs_matrix_columns(weights), count = gs_matrix_rows(weights) * columns;
    long double sum = 0, error = 0;

    problem->baselines = g_new(long double, count);
    for (size_t at = 0; at < count; at++) {
        sum += gs_matrix_real(weights, at / columns, at % columns);
        problem->baselines[at] = sum * offset;
        error += LDBL_EPSILON * fabsl(problem->baselines[at]);
    }
    return (double)error;
}

bool filter_input_fix(const filter_input *input, unsigned width, filter_problem *problem,
                      GError **error)
{
    bool is_real = problem->is_real = !filter_input_is_whole(input);
    struct rounding weights = fix(input->weights, 0, width, is_real, &problem->weights);
    struct rounding signal = fix(input->signal, 0, width, is_real, &problem->signal);

    // A filter may take a signal's offset away, and leave only its variation.
    double spread = signal.highest - signal.lowest;
    double detail = spread ? MIN(spread, signal.largest) : signal.largest;

    if (!keeps_detail(&signal, detail) && detail < signal.largest) {
        double offset = signal.lowest + spread / 2;

        g_free(problem->signal.values);
        signal = fix(input->signal, offset, width, is_real, &problem->signal);
        problem->error_bound = find_baselines(problem, input->weights, offset);
    }
    problem->exponent = weights.exponent + signal.exponent;
    problem->error_bound +=
        weights.sum_of_errors * signal.largest + weights.sum_of_rounded * signal.worst_error;

    if (!keeps_detail(&weights, weights.largest))
        return reject(input->weights_path, &weights, width, error);
    return keeps_detail(&signal, detail) || reject(input->signal_path, &signal, width, error);
}
