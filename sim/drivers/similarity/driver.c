// Runs the search that the options ask for, and shows what the engine found.

#include "corners.h"
#include "values.h"

#include <goldstep/report.h>

enum { ASSUMED_MHZ = 220 };

static void get_row(const void *input, size_t id, int32_t *row)
{
    similarity_row(input, id, row);
}

static struct findings run_search(struct host *host, const similarity_input *input)
{
    size_t dim = input->dim, queries = similarity_input_queries(input);
    size_t k = input->k ? input->k : MIN(SIMILARITY_USUAL_K, MAX_K);
    g_autofree double *weights = similarity_weights(input);
    g_autofree int32_t *coefficients = g_new(int32_t, dim);
    g_autofree int32_t *sources = g_new(int32_t, queries * dim);
    struct search search = {input->rows, dim, k, queries, sources, coefficients, get_row, input};

    for (size_t j = 0; j < dim; j++)
        coefficients[j] = similarity_coefficient(weights[j]);
    for (size_t query = 0; query < queries; query++)
        similarity_source(input, weights, query, &sources[query * dim]);
    return host_search(host, &search);
}

// The caller must g_free() it.
static char *name_query(const similarity_input *input, size_t query)
{
    if (input->query)
        return g_strdup_printf("query %zu", query);
    return g_strdup_printf("query %zu (row %zu)", query, similarity_input_query_row(input, query));
}

// Sets *error, with the value's place if it came from a file, and returns false. Frees the message.
static bool reject(const struct gs_matrix *matrix, size_t row, size_t column, GError **error,
                   char *message)
{
    g_autofree char *text = message;

    return matrix ? gs_matrix_reject(matrix, row, column, error, "%s", text)
                  : gs_error(error, "%s", text);
}

static bool check_query(const similarity_input *input, size_t query, uint32_t fault, GError **error)
{
    g_autofree char *name = name_query(input, query);
    const char *what = fault & FAULT_VALUE ? "the value times its coefficient overflows 32 bits"
                                           : "the norm, a sum of squares, overflows 64 bits";

    return !fault || reject(input->query ? input->query : input->db,
                            input->query ? query : similarity_input_query_row(input, query),
                            fault & FAULT_COLUMN, error,
                            g_strdup_printf("%s has no results: %s", name, what));
}

// A list that lacks a row may lack the best one, so it is not an answer.
static bool check_overflows(const similarity_input *input, const struct findings *findings,
                            GError **error)
{
    for (size_t query = 0; query < similarity_input_queries(input); query++)
        if (!check_query(input, query, findings->answers[query].fault, error))
            return false;
    return !findings->overflows ||
           reject(input->db, findings->first_overflow, 0, error,
                  g_strdup_printf("row %u is not ranked: the norm, a sum of squares, overflows 64 "
                                  "bits (in %u of %zu rows)",
                                  findings->first_overflow, findings->overflows, input->rows));
}

static void save_results(const struct answer *answers, size_t queries)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(double[4]));

    for (size_t query = 0; query < queries; query++) {
        for (size_t rank = 0; rank < answers[query].count; rank++) {
            struct similarity_hit hit = answers[query].hits[rank];
            double line[] = {(double)query, (double)rank, hit.id, hit.score};

            g_array_append_vals(lines, line, 1);
        }
    }

    struct gs_matrix *table = gs_matrix_of_reals(lines->len, 4, (double *)lines->data);
    gs_report_save(table);
    gs_matrix_free(table);
}

// What the file itself calls the row, or NULL.
static const char *label_of(const similarity_input *input, uint32_t id)
{
    return input->db ? gs_matrix_label(input->db, id) : NULL;
}

static void report_results(const similarity_input *input, const struct findings *findings)
{
    json_t *results = json_array();

    for (size_t query = 0; query < similarity_input_queries(input); query++) {
        const struct answer *answer = &findings->answers[query];
        json_t *hits = json_array();

        for (const struct similarity_hit *hit = answer->hits; hit < answer->hits + answer->count;
             hit++)
            json_array_append_new(hits,
                                  json_pack("{sI sf ss*}", "id", (json_int_t)hit->id, "score",
                                            (double)hit->score, "label", label_of(input, hit->id)));
        json_array_append_new(results, hits);
    }
    gs_report("results", results);
    gs_report("golden_seconds", json_real(findings->golden_seconds));
    if (similarity_is_real(input->db))
        gs_report("scaled_bits", json_integer(similarity_scaled_bits(input)));
}

static void print_results(const similarity_input *input, const struct findings *findings)
{
    for (size_t query = 0; query < similarity_input_queries(input); query++) {
        const struct answer *answer = &findings->answers[query];
        g_autofree char *name = name_query(input, query);

        printf("%s\n%6s %10s %12s%s\n", name, "rank", label_of(input, 0) ? "row" : "id", "score",
               label_of(input, 0) ? "  label" : "");
        for (size_t rank = 0; rank < answer->count; rank++) {
            struct similarity_hit hit = answer->hits[rank];
            const char *label = label_of(input, hit.id);

            printf("%6zu %10u %12.8f%s%s\n", rank, hit.id, hit.score, label ? "  " : "",
                   label ? label : "");
        }
    }
    if (!input->is_built_in)
        printf("time: %.3f ms at an assumed %d MHz, from a modelled memory; the C golden took %.3f "
               "ms\n",
               (double)findings->cycles / (ASSUMED_MHZ * 1e3), ASSUMED_MHZ,
               findings->golden_seconds * 1e3);
}

static void show(const similarity_input *input, const struct findings *findings)
{
    if (similarity_is_real(input->db))
        printf("each row was scaled to %u-bit integers; scores are within 1e-4 of the real ones\n",
               similarity_scaled_bits(input));
    else if (similarity_scales_queries(input))
        puts("each query was scaled to integers; scores are within 1e-4 of the real ones");
    if (gs_request_wants_json())
        report_results(input, findings);
    else
        print_results(input, findings);
}

int main(void)
{
    g_auto(similarity_input)
        input = {.width = WIDTH, .seed = gs_request_count("seed", 1), .default_queries = QUERIES};
    g_autoptr(GError) error = NULL;

    similarity_input_read(&input, gs_request(), &error);
    gs_abandon_on(error);

    struct host *host = host_open(input.latency);
    if (input.is_built_in)
        corners_check(host);
    struct findings findings = run_search(host, &input);
    gs_sim_close(host->dut->sim);

    if (!input.is_built_in)
        gs_report("cycles", json_integer((json_int_t)findings.cycles));
    if (gs_request_is_primary())
        show(&input, &findings);
    check_overflows(&input, &findings, &error);
    gs_abandon_on(error);
    save_results(findings.answers, similarity_input_queries(&input));
    g_free(findings.answers);
    return 0;
}
