#include "input.h"

#include "columns_input.h"

#include <math.h>

// The most that rounding may move a weight, as a part of itself.
#define MAX_ROUNDING 1e-6

enum { MAX_VALUES = 8 * PATHS_MAX_EDGES }; // with the columns that are not used

struct edges {
    struct gs_matrix *table;
    size_t count, column[ROLES];
};

static bool count_nodes(const struct edges *edges, size_t *nodes, GError **error)
{
    for (size_t edge = 0; edge < edges->count; edge++) {
        for (enum role role = FROM; role <= TO; role++) {
            double id = gs_matrix_real(edges->table, edge, edges->column[role]);

            if (id < 0 || id != trunc(id) || id >= PATHS_MAX_NODES)
                return gs_matrix_reject(
                    edges->table, edge, edges->column[role], error,
                    "%.16g is not a node: they count from 0 to the limit of %d.", id,
                    PATHS_MAX_NODES - 1);
            *nodes = MAX(*nodes, (size_t)id + 1);
        }
    }
    return true;
}

static size_t node_of(const struct edges *edges, size_t edge, enum role role)
{
    return (size_t)gs_matrix_real(edges->table, edge, edges->column[role]);
}

// Only a negative loop can shorten a path, so any other counts as 0.
static double weight_of(const struct edges *edges, size_t edge)
{
    double weight = gs_matrix_real(edges->table, edge, edges->column[WEIGHT]);

    return node_of(edges, edge, FROM) == node_of(edges, edge, TO) ? MIN(weight, 0) : weight;
}

// A path leaves each node at most once.
static double longest_path(const struct edges *edges, size_t nodes)
{
    g_autofree double *heaviest = g_new0(double, nodes);
    double sum = 0;

    for (size_t edge = 0; edge < edges->count; edge++) {
        size_t from = node_of(edges, edge, FROM);

        heaviest[from] = fmax(heaviest[from], fabs(weight_of(edges, edge)));
    }
    for (size_t node = 0; node < nodes; node++)
        sum += heaviest[node];
    return sum;
}

double paths_weight(int64_t length, int decimals)
{
    char text[48];

    g_snprintf(text, sizeof text, "%" G_GINT64_FORMAT "e%d", length, -decimals);
    return g_ascii_strtod(text, NULL);
}

static long double scaled(double weight, int decimals)
{
    return weight * powl(10, decimals);
}

static bool is_exact(double weight, int decimals)
{
    return paths_weight(llroundl(scaled(weight, decimals)), decimals) == weight;
}

// The fewest decimals that give every weight exactly, or else the most that leave paths room. In
// decimal, unlike binary, a cycle of 0.1, 0.2 and -0.3 has the length 0 that its author meant.
static int choose_decimals(const struct edges *edges, double longest)
{
    int most = longest ? (int)floor(log10(0x1p60) - log10(longest)) : 0;
    int decimals = MIN(most, 0);

    for (size_t edge = 0; edge < edges->count; edge++)
        while (decimals < most && !is_exact(weight_of(edges, edge), decimals))
            decimals++;
    return decimals;
}

// Rounds up, which can make no negative cycle.
static bool find_length(paths_input *input, const struct edges *edges, size_t edge, int64_t *length,
                        GError **error)
{
    double weight = weight_of(edges, edge);

    if (!input->is_real || !weight) {
        *length = weight ? gs_matrix_integer(edges->table, edge, edges->column[WEIGHT]) : 0;
        return true;
    }

    // Digits past those that a double is sure of would be binary noise, so they are made zeros.
    int sure = MIN(input->decimals, DBL_DIG - 1 - (int)floor(log10(fabs(weight))));
    if (is_exact(weight, sure)) {
        *length = llroundl(roundl(scaled(weight, sure)) * powl(10, input->decimals - sure));
        return true;
    }

    long double units = scaled(weight, input->decimals);
    bool is_rounded = !is_exact(weight, input->decimals);

    input->is_rounded |= is_rounded;
    *length = llroundl(is_rounded ? ceill(units) : units);
    if (fabsl(*length - units) > MAX_ROUNDING * fabsl(units))
        return gs_matrix_reject(edges->table, edge, edges->column[WEIGHT], error,
                                "%g would lose its digits beside paths as long as %g.", weight,
                                input->longest);
    return true;
}

static bool fill_lengths(paths_input *input, const struct edges *edges, unsigned width,
                         GError **error)
{
    int64_t limit = INT64_C(1) << (width - 2);

    for (size_t edge = 0; edge < edges->count; edge++) {
        size_t at = node_of(edges, edge, FROM) * input->nodes + node_of(edges, edge, TO);
        int64_t length;

        if (!find_length(input, edges, edge, &length, error))
            return false;
        if (length < -limit || length >= limit)
            return gs_matrix_reject(edges->table, edge, edges->column[WEIGHT], error,
                                    "%.16g does not fit in a length of %u signed bits.",
                                    weight_of(edges, edge), width - 1);
        input->lengths[at] = MIN(input->lengths[at], length);
    }
    return true;
}

void paths_input_start(paths_input *input, size_t nodes)
{
    input->nodes = nodes;
    input->lengths = g_new(int64_t, nodes * nodes);
    for (size_t at = 0; at < nodes * nodes; at++)
        input->lengths[at] = at % (nodes + 1) ? PATHS_NONE : 0;
}

bool paths_input_read(paths_input *input, const struct gs_options *options, unsigned width,
                      GError **error)
{
    const char *path = gs_options_get(options, "graph");

    if (!path)
        return true;

    struct edges edges = {0};
    g_autoptr(gs_matrix) table = paths_read_table(path, MAX_VALUES, edges.column, error);
    size_t nodes = 0;

    if (!table)
        return false;
    edges.table = table;
    edges.count = gs_matrix_rows(table);
    if (edges.count > PATHS_MAX_EDGES)
        return gs_error(error, "%s: %zu edges are past the limit of %d.", path, edges.count,
                        PATHS_MAX_EDGES);
    if (!count_nodes(&edges, &nodes, error))
        return false;
    paths_input_start(input, nodes);
    input->longest = longest_path(&edges, nodes);
    if (!isfinite(input->longest))
        return gs_error(error, "%s: a sum of these weights overflows a double.", path);

    input->is_real = !gs_matrix_width(table);
    input->decimals = input->is_real ? choose_decimals(&edges, input->longest) : 0;
    return fill_lengths(input, &edges, width, error);
}

void paths_input_clear(paths_input *input)
{
    g_free(input->lengths);
}
