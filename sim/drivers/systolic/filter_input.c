#include "filter_input.h"

#include <math.h>

// The most that rounding may move a value, as a part of the detail that its operand holds.
#define MAX_ROUNDING 1e-4

// What rounding did to an operand. Sums are of magnitudes.
struct rounding {
    int exponent;
    double lowest, highest, largest;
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
}

bool filter_input_is_whole(const filter_input *input)
{
    return gs_matrix_width(input->weights) && gs_matrix_width(input->signal);
}

static struct rounding measure(const struct gs_matrix *matrix)
{
    struct rounding it = {.lowest = INFINITY, .highest = -INFINITY};

    for (size_t row = 0; row < gs_matrix_rows(matrix); row++) {
        for (size_t column = 0; column < gs_matrix_columns(matrix); column++) {
            double value = gs_matrix_real(matrix, row, column);

            it.lowest = MIN(it.lowest, value);
            it.highest = MAX(it.highest, value);
        }
    }
    it.largest = MAX(it.highest, -it.lowest);
    return it;
}

static struct rounding fix(const struct gs_matrix *matrix, unsigned width, bool is_real,
                           struct filter_operand *operand)
{
    struct rounding it = measure(matrix);
    double top = ldexp(1, (int)width - 1) - 1;
    size_t rows = gs_matrix_rows(matrix), columns = gs_matrix_columns(matrix);

    if (is_real) {
        frexp(it.largest, &it.exponent);
        it.exponent -= (int)width - 1;
    }
    *operand = (struct filter_operand){rows, columns, g_new(int32_t, rows * columns)};
    for (size_t at = 0; at < rows * columns; at++) {
        double value = gs_matrix_real(matrix, at / columns, at % columns);
        double code = fmin(rint(ldexp(value, -it.exponent)), top);
        double rounded = ldexp(code, it.exponent);

        operand->values[at] = (int32_t)code;
        it.worst_error = MAX(it.worst_error, fabs(rounded - value));
        it.sum_of_errors += fabs(rounded - value);
        it.sum_of_rounded += fabs(rounded);
    }
    return it;
}

static bool keeps_detail(const char *path, const struct rounding *it, double detail, unsigned width,
                         GError **error)
{
    if (it->worst_error <= MAX_ROUNDING * detail)
        return true;
    return gs_error(error,
                    "%s: the values run from %.15g to %.15g, and %u bits would move one by %.2g, "
                    "which loses their detail. %s",
                    path, it->lowest, it->highest, width, it->worst_error,
                    width < 32 ? "Raise -G Width." : "Subtract their offset.");
}

bool filter_input_fix(const filter_input *input, unsigned width, filter_problem *problem,
                      GError **error)
{
    problem->is_real = !filter_input_is_whole(input);

    struct rounding weights = fix(input->weights, width, problem->is_real, &problem->weights);
    struct rounding signal = fix(input->signal, width, problem->is_real, &problem->signal);
    double spread = signal.highest - signal.lowest;

    problem->exponent = weights.exponent + signal.exponent;
    problem->error_bound =
        weights.sum_of_errors * signal.largest + weights.sum_of_rounded * signal.worst_error;

    // A filter may take a signal's offset away, and leave only its variation.
    return keeps_detail(input->weights_path, &weights, weights.largest, width, error) &&
           keeps_detail(input->signal_path, &signal,
                        spread ? MIN(spread, signal.largest) : signal.largest, width, error);
}
