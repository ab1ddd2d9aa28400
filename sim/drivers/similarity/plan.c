#include "values.h"

#include <goldstep/block.h>

enum { MOST_UNITS = 8, MOST_CHANNELS = 32, MOST_QUERIES = 8 };

// Of the 1e-4 by which a score may differ from the real one, float32 takes under 1e-6.
#define MOST_DRIFT 0.99e-4

struct drift {
    double amount;
    size_t index;
};

static struct drift worse(struct drift worst, double amount, size_t index)
{
    return amount > worst.amount ? (struct drift){amount, index} : worst;
}

static struct drift drift_of_rows(const similarity_input *input)
{
    g_autofree int32_t *values = g_new(int32_t, input->dim);
    struct drift worst = {0};

    for (size_t id = 0; similarity_is_real(input->db) && id < input->rows; id++)
        worst = worse(worst, similarity_row(input, id, values), id);
    return worst;
}

static struct drift drift_of_queries(const similarity_input *input)
{
    g_autofree int32_t *values = g_new(int32_t, input->dim);
    g_autofree double *weights = similarity_weights(input);
    struct drift worst = {0};

    for (size_t query = 0; query < similarity_input_queries(input); query++)
        worst = worse(worst, similarity_source(input, weights, query, values), query);
    return worst;
}

static bool keeps_scores(const similarity_input *input, GError **error)
{
    struct drift query = drift_of_queries(input);
    struct drift row = drift_of_rows(input);

    if (query.amount + row.amount <= MOST_DRIFT)
        return true;
    return gs_error(error,
                    "rounding row %zu to %u bits could move a score by %.1e, more than 1e-4: "
                    "leave out -G Width",
                    row.index, similarity_scaled_bits(input), query.amount + row.amount);
}

static bool plan_width(struct gs_plan *plan, similarity_input *input, GError **error)
{
    bool is_real = similarity_is_real(input->db);
    unsigned needed = is_real ? 16 : input->db ? gs_matrix_width(input->db) : 32;

    input->width = needed <= 8 ? 8 : needed <= 16 ? 16 : 32;
    bool is_precise = is_real && keeps_scores(input, NULL);
    int64_t width = is_real && !is_precise ? 32 : input->width;

    if (!gs_plan_parameter(plan, "Width", 8, 32, &width, error))
        return false;
    if (width != 8 && width != 16 && width != 32)
        return gs_error(error, "-G Width must be 8, 16 or 32, not %d", (int)width);
    if (input->db && !is_real && !gs_matrix_require_integers(input->db, width, error))
        return false;
    input->width = width;
    return (is_precise && width >= 16) || keeps_scores(input, error);
}

static bool plan_max_k(struct gs_plan *plan, const similarity_input *input, GError **error)
{
    int64_t needed = MIN(input->k, (int64_t)input->rows);
    int64_t max_k = SIMILARITY_USUAL_K;

    while (max_k < needed)
        max_k *= 2;
    if (!gs_plan_parameter(plan, "MaxK", 2, SIMILARITY_MAX_K, &max_k, error))
        return false;
    if (max_k & (max_k - 1))
        return gs_error(error, "-G MaxK must be a power of two, not %d", (int)max_k);
    if (max_k < needed)
        return gs_error(error, "-k %d needs more than -G MaxK=%d", (int)input->k, (int)max_k);
    return true;
}

static bool plan_similarity(struct gs_plan *plan, const struct gs_options *options, GError **error)
{
    g_auto(similarity_input) input = {0};
    const char *save = gs_options_get(options, "save");

    if ((save && !gs_matrix_can_save(save, error)) ||
        !similarity_input_read(&input, options, error))
        return false;
    if (!input.is_built_in)
        gs_plan_measures_cycles(plan);

    // The built-in input gets the smallest engine that has two of everything.
    int64_t units = input.is_built_in ? 2 : 1;
    int64_t channels = input.is_built_in ? 2 : 12;
    int64_t queries = input.is_built_in ? 2 : similarity_input_queries(&input) > 1 ? 4 : 1;

    if (!gs_plan_parameter(plan, "Units", 1, MOST_UNITS, &units, error) ||
        !gs_plan_parameter(plan, "Channels", 1, MOST_CHANNELS, &channels, error) ||
        !gs_plan_parameter(plan, "Queries", 1, MOST_QUERIES, &queries, error))
        return false;
    input.default_queries = queries;
    return plan_max_k(plan, &input, error) && plan_width(plan, &input, error);
}

const struct gs_block similarity_block = {
    .name = "similarity",
    .summary = "top K rows by cosine similarity",
    .top = "similarity",
    .files = (const char *const[]){"rtl/common/float32_pkg.sv", "rtl/similarity/similarity_pkg.sv",
                                   NULL},
    .options =
        (const struct gs_option[]){
            {"db", "FILE", "the rows to search: a table, .npy, .fvecs, .ivecs or .bvecs"},
            {"dim", "D", "cut a flat --db into rows of this length"},
            {"random", "ROWSxDIM",
             "random rows; the first are the queries, unless others are given"},
            {"query", "FILE", "the queries, one a row"},
            {"query-row", "N[,N...]", "take these rows, counted from 0, as the queries"},
            {"coeff", "FILE", "a factor for each column of the queries"},
            {"k", "K", "results for each query (default 32, or MaxK if that is less)"},
            {"latency", "N", "of the memory, in cycles (default 64)"},
            {"save", "FILE", "write query, rank, id and score, as .csv, .tsv, .txt or .npy"},
            {0},
        },
    .example = "--db embeddings.npy --query-row 3 -k 10",
    .plan = plan_similarity,
};
