#include "input.h"

#include "drivers/systolic/options.h"
#include "random.h"

// Sizes that no array divides, or that keep a table of ticks readable.
#define BUILT_IN_SIZE "50x41x23"
#define BUILT_IN_SIZE_FOR_TICKS "3x3x3"

static bool parse_size(struct matmul_input *input, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit_set(text, "xX", -1);
    guint64 sizes[3];
    bool is_valid = g_strv_length(parts) == G_N_ELEMENTS(sizes);

    for (size_t i = 0; is_valid && i < G_N_ELEMENTS(sizes); i++)
        is_valid = g_ascii_string_to_unsigned(parts[i], 10, 1, MATMUL_MAX_VALUES, &sizes[i], NULL);
    if (!is_valid)
        return gs_error(error, "--random takes MxNxK, three sizes from 1 to %d, not '%s'",
                        MATMUL_MAX_VALUES, text);
    input->m = sizes[0];
    input->n = sizes[1];
    input->k = sizes[2];
    return true;
}

static bool read_operand(struct gs_matrix **matrix, const char *path, GError **error)
{
    *matrix = gs_matrix_read_within(path, MATMUL_MAX_VALUES, error);
    return *matrix && gs_matrix_require_integers(*matrix, 32, error);
}

static bool read_files(struct matmul_input *input, const char *a, const char *b, GError **error)
{
    if (!read_operand(&input->a, a, error) || !read_operand(&input->b, b, error))
        return false;
    input->m = gs_matrix_rows(input->a);
    input->k = gs_matrix_columns(input->a);
    input->n = gs_matrix_columns(input->b);
    if (gs_matrix_rows(input->b) != input->k)
        return gs_error(error,
                        "%s is %zu x %zu and %s is %zu x %zu: B needs a row for each column of A",
                        a, input->m, input->k, b, gs_matrix_rows(input->b), input->n);
    return true;
}

static bool check_size(const char *name, size_t rows, size_t columns, GError **error)
{
    if (rows * columns > MATMUL_MAX_VALUES)
        return gs_error(error, "%s is %zu x %zu, past the limit of %d values", name, rows, columns,
                        MATMUL_MAX_VALUES);
    return true;
}

bool matmul_input_read(struct matmul_input *input, const struct gs_options *options, GError **error)
{
    const char *a = gs_options_get(options, "a");
    const char *b = gs_options_get(options, "b");
    const char *size = gs_options_get(options, "random");

    if (size && (a || b))
        return gs_error(error, "give either --random, or --a and --b");
    if (!options_go_together(options, "a", "b", error))
        return false;
    input->is_built_in = !size && !a && !b;
    if (input->is_built_in)
        size = gs_options_get(options, "ticks") ? BUILT_IN_SIZE_FOR_TICKS : BUILT_IN_SIZE;

    return (size ? parse_size(input, size, error) : read_files(input, a, b, error)) &&
           check_size("A", input->m, input->k, error) &&
           check_size("B", input->k, input->n, error) &&
           check_size("the product", input->m, input->n, error);
}

void matmul_input_clear(struct matmul_input *input)
{
    gs_matrix_free(input->a);
    gs_matrix_free(input->b);
}

static void copy_values(const struct gs_matrix *matrix, int32_t *values)
{
    for (size_t row = 0; row < gs_matrix_rows(matrix); row++)
        for (size_t column = 0; column < gs_matrix_columns(matrix); column++)
            *values++ = (int32_t)gs_matrix_integer(matrix, row, column);
}

struct matmul_operands matmul_input_operands(const struct matmul_input *input, unsigned width,
                                             uint64_t seed)
{
    struct matmul_operands operands = {
        .m = input->m,
        .n = input->n,
        .k = input->k,
        .a = g_new(int32_t, input->m * input->k),
        .b = g_new(int32_t, input->k * input->n),
    };

    if (input->a) {
        copy_values(input->a, operands.a);
        copy_values(input->b, operands.b);
    } else {
        matmul_randomize(&operands, width, seed);
    }
    return operands;
}
