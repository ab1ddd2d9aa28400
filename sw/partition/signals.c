#include "signals.h"

#include <float.h>
#include <goldstep/formats/matrix.h>
#include <inttypes.h>
#include <math.h>

static const struct cell *cell_of(const struct signals *all, unsigned cell)
{
    return memory_cell(all->model->program, cell);
}

struct signals *signals_new(const struct model *model, const struct bits *cells, unsigned steps)
{
    struct signals *all = g_new(struct signals, 1);

    *all = (struct signals){model, cells, steps,
                            .offsets = g_new0(unsigned, model->program->cells->len)};
    FOR_BITS (cell, cells) {
        all->offsets[cell] = all->row_bytes;
        all->row_bytes += cell_of(all, cell)->bytes;
    }
    all->bytes = g_malloc0_n(steps, all->row_bytes + 1);
    return all;
}

// The host, like the cores, is little-endian.
static void set_integer(struct signals *all, unsigned step, unsigned cell, int64_t value)
{
    memcpy(signals_at(all, step, cell), &value, cell_of(all, cell)->bytes);
}

static void set_real(struct signals *all, unsigned step, unsigned cell, double value)
{
    if (cell_of(all, cell)->bytes == sizeof(float))
        memcpy(signals_at(all, step, cell), &(float){(float)value}, sizeof(float));
    else
        memcpy(signals_at(all, step, cell), &value, sizeof value);
}

static int64_t integer_at(const struct signals *all, unsigned step, unsigned cell)
{
    unsigned spare = 64 - 8 * cell_of(all, cell)->bytes;
    uint64_t value = 0;

    memcpy(&value, signals_at(all, step, cell), cell_of(all, cell)->bytes);
    return cell_of(all, cell)->kind == SIGNED ? (int64_t)(value << spare) >> spare : (int64_t)value;
}

static double real_at(const struct signals *all, unsigned step, unsigned cell)
{
    const struct cell *it = cell_of(all, cell);
    union {
        int64_t bits;
        float single;
        double real;
    } value = {integer_at(all, step, cell)};

    if (it->kind != REAL)
        return it->kind == SIGNED ? (double)value.bits : (double)(uint64_t)value.bits;
    return it->bytes == sizeof(float) ? value.single : value.real;
}

// Integers stay small, since they often pick a mode or index a table.
static void fill_column(struct signals *all, unsigned cell, GRand *random)
{
    enum { LONGEST_STRETCH = 40, LARGEST_INTEGER = 3 };
    enum number_kind kind = cell_of(all, cell)->kind;
    double value = 0, slope = 0;
    int left = 0;

    for (unsigned step = 0; step < all->steps; step++, left--) {
        if (!left) {
            double scale = pow(10, g_rand_int_range(random, 0, 3));
            double goal = g_rand_double_range(random, -scale / 2, scale);

            left = g_rand_int_range(random, 1, LONGEST_STRETCH + 1);
            if (kind != REAL)
                goal = g_rand_int_range(random, 0, kind == BOOLEAN ? 2 : LARGEST_INTEGER + 1);
            if (kind != REAL || g_rand_int_range(random, 0, 3) == 0)
                value = goal;
            slope = (goal - value) / left;
        }
        value += slope;
        if (kind == REAL)
            set_real(all, step, cell, value);
        else
            set_integer(all, step, cell, (int64_t)value);
    }
}

struct signals *signals_random(const struct model *model, unsigned steps, uint64_t seed)
{
    struct signals *all = signals_new(model, model->inputs, steps);
    g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){seed, seed >> 32}, 2);

    FOR_BITS (cell, model->inputs)
        fill_column(all, cell, random);
    return all;
}

// Returns how many columns have that heading, and the last of them.
static unsigned find_heading(const gs_matrix *table, const char *name,
                             int (*compare)(const char *, const char *), size_t *column)
{
    unsigned count = 0;

    for (size_t i = 0; i < gs_matrix_columns(table); i++) {
        if (gs_matrix_heading(table, i) && compare(gs_matrix_heading(table, i), name) == 0) {
            *column = i;
            count++;
        }
    }
    return count;
}

static bool has_twin(const struct model *model, int cell)
{
    FOR_BITS (other, model->inputs)
        if (other != cell &&
            g_ascii_strcasecmp(model_column(model, other), model_column(model, cell)) == 0)
            return true;
    return false;
}

static bool find_column(const struct model *model, const gs_matrix *table, const char *path,
                        int cell, size_t *column, GError **error)
{
    const char *name = model_column(model, cell);
    unsigned count = find_heading(table, name, strcmp, column);

    if (!count && !has_twin(model, cell))
        count = find_heading(table, name, g_ascii_strcasecmp, column);
    return count == 1 || gs_error(error, "%s: %s column is headed '%s', which is an input of %s",
                                  path, count ? "more than one" : "no", name, model->program->name);
}

static bool take_value(struct signals *all, const gs_matrix *table, unsigned step, size_t column,
                       unsigned cell, GError **error)
{
    const struct cell *it = cell_of(all, cell);
    const char *name = model_column(all->model, cell);
    double value = gs_matrix_real(table, step, column);
    bool is_exact = gs_matrix_width(table) > 0;

    if (it->kind == REAL) {
        set_real(all, step, cell, value);
        return isfinite(real_at(all, step, cell)) ||
               gs_matrix_reject(table, step, column, error, "%g is too large for %s", value, name);
    }

    int bits = it->kind == BOOLEAN ? 1 : 8 * (int)it->bytes - (it->kind == SIGNED);
    double limit = ldexp(1, is_exact ? bits : MIN(bits, DBL_MANT_DIG));
    double low = it->kind == SIGNED ? -limit : 0;
    if (value != floor(value) || value < low || value >= limit)
        return gs_matrix_reject(table, step, column, error,
                                "%s takes a whole number from %.0f to %.0f, not %.15g", name, low,
                                limit - 1, value);
    set_integer(all, step, cell,
                is_exact ? gs_matrix_integer(table, step, column) : (int64_t)value);
    return true;
}

static unsigned count_cells(const struct bits *cells)
{
    unsigned count = 0;

    FOR_BITS (cell, cells)
        count++;
    return count;
}

static bool check_shape(const struct model *model, const gs_matrix *table, const char *path,
                        GError **error)
{
    unsigned inputs = count_cells(model->inputs);

    if (!inputs)
        return gs_error(error, "%s has no inputs to read from %s", model->program->name, path);
    if (gs_matrix_rows(table) > MOST_STEPS)
        return gs_error(error, "%s: there are more rows than the limit of %d steps", path,
                        MOST_STEPS);
    return gs_matrix_heading(table, 0) || gs_matrix_columns(table) == inputs ||
           gs_error(error, "%s: there is no header, and %zu columns for the %u inputs of %s", path,
                    gs_matrix_columns(table), inputs, model->program->name);
}

struct signals *signals_read(const struct model *model, const char *path, GError **error)
{
    g_autoptr(gs_matrix) table = gs_matrix_read(path, error);

    if (!table || !check_shape(model, table, path, error))
        return NULL;

    struct signals *all = signals_new(model, model->inputs, gs_matrix_rows(table));
    size_t position = 0;
    FOR_BITS (cell, model->inputs) {
        size_t column = position++;

        if (gs_matrix_heading(table, 0) && !find_column(model, table, path, cell, &column, error))
            return NULL;
        for (unsigned step = 0; step < all->steps; step++)
            if (!take_value(all, table, step, column, cell, error))
                return NULL;
    }
    return all;
}

bool signals_save(const struct signals *all, const char *path, GError **error)
{
    size_t columns = count_cells(all->cells), column = 0;
    g_autofree double *reals = g_new(double, all->steps *columns);
    g_autofree int64_t *integers = g_new(int64_t, all->steps * columns);
    g_autofree const char **headings = g_new0(const char *, columns + 1);
    bool are_reals_exact = true, are_integers_exact = true;

    FOR_BITS (cell, all->cells) {
        enum number_kind kind = cell_of(all, cell)->kind;

        for (unsigned step = 0; step < all->steps; step++) {
            double real = reals[step * columns + column] = real_at(all, step, cell);
            int64_t integer = integers[step * columns + column] = integer_at(all, step, cell);

            are_reals_exact &= kind == REAL || fabs(real) < ldexp(1, DBL_MANT_DIG);
            are_integers_exact &= kind == SIGNED || (kind != REAL && integer >= 0);
        }
        headings[column++] = model_column(all->model, cell);
    }
    if (!are_reals_exact && !are_integers_exact)
        return gs_error(error, "%s: a 64-bit output has more digits than this table can hold",
                        path);

    g_autoptr(gs_matrix) table = are_integers_exact
                                     ? gs_matrix_of_integers(all->steps, columns, integers)
                                     : gs_matrix_of_reals(all->steps, columns, reals);
    gs_matrix_set_headings(table, headings);
    return gs_matrix_save(table, path, error);
}

bool signals_agree(const struct signals *one, const struct signals *other, unsigned step,
                   unsigned cell)
{
    uint64_t difference = integer_at(one, step, cell) ^ integer_at(other, step, cell);
    uint64_t sign = UINT64_C(1) << (8 * cell_of(one, cell)->bytes - 1);

    return !difference || (difference == sign && isnan(real_at(one, step, cell)));
}

char *signals_text(const struct signals *all, unsigned step, unsigned cell)
{
    enum number_kind kind = cell_of(all, cell)->kind;

    if (isnan(real_at(all, step, cell)))
        return g_strdup_printf("nan(0x%" PRIx64 ")", integer_at(all, step, cell));
    if (kind == REAL)
        return g_strdup_printf("%.17g", real_at(all, step, cell));
    return g_strdup_printf(kind == SIGNED ? "%" PRId64 : "%" PRIu64, integer_at(all, step, cell));
}
