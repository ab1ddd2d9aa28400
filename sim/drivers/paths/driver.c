// Solves the graph on the torus, and checks the outcome against the plain method as well.

#include "rounds.h"

#include <math.h>

enum { SIZE = paths_param_Size, WIDTH = paths_param_Width };

static struct finding solve_and_check(struct gs_sim *sim, struct torus *torus, paths_input *graph)
{
    size_t count = graph->nodes * graph->nodes;
    g_autofree int64_t *expected = g_memdup2(graph->lengths, count * sizeof *expected);
    struct finding finding = torus_solve(torus, graph);

    if (finding.kind != OVERFLOW)
        gs_sim_check(sim, "whether there is a negative cycle",
                     !paths_reference(graph->nodes, expected), finding.kind == NEGATIVE_CYCLE);
    for (size_t at = 0; finding.kind == DISTANCES && at < count; at++)
        gs_sim_check(sim, "a distance", expected[at], graph->lengths[at]);
    return finding;
}

// A sparse graph whose paths all fit. An edge costs a little more than the height that it climbs,
// so many are negative and no cycle is.
static paths_input hilly_graph(struct gs_random *random, size_t nodes)
{
    paths_input graph = {0};
    int64_t reach = (int64_t)gs_mask(WIDTH - 3);
    g_autofree int64_t *heights = g_new(int64_t, nodes);

    paths_input_start(&graph, nodes);
    for (size_t node = 0; node < nodes; node++)
        heights[node] = gs_random_between(random, 0, reach);
    for (size_t at = 0; at < nodes * nodes; at++)
        if (graph.lengths[at] && gs_random_chance(random, 3.0 / (double)nodes))
            graph.lengths[at] = heights[at % nodes] - heights[at / nodes] +
                                gs_random_between(random, 0, reach / (int64_t)nodes);
    return graph;
}

// Small graphs of full-range edges, which often end in an overflow or a negative cycle.
static void try_corners(struct gs_sim *sim, struct torus *torus)
{
    struct gs_random *random = gs_sim_random(sim);

    for (int round = 0; round < 300; round++) {
        g_auto(paths_input) graph = {0};
        size_t nodes = gs_random_between(random, 1, 3 * SIZE + 1);
        double density = 1.0 / (double)gs_random_between(random, 1, (int64_t)nodes);

        // Lengths of WIDTH - 1 bits are signed, and narrower ones are not.
        unsigned bits = round % 3 == 0 ? WIDTH - 1 : round % 3 == 1 ? WIDTH - 2 : WIDTH - 3;

        paths_input_start(&graph, nodes);
        for (size_t at = 0; at < nodes * nodes; at++)
            if (graph.lengths[at] && gs_random_chance(random, density))
                graph.lengths[at] = gs_sign_extend(gs_random_biased(random, bits), WIDTH - 1);
        solve_and_check(sim, torus, &graph);
    }
}

static struct gs_matrix *distances_of(const paths_input *graph)
{
    size_t nodes = graph->nodes;

    if (!graph->is_real) {
        struct gs_matrix *distances = gs_matrix_of_integers(nodes, nodes, graph->lengths);

        gs_matrix_mark_infinity(distances);
        return distances;
    }

    g_autofree double *values = g_new(double, nodes *nodes);

    for (size_t at = 0; at < nodes * nodes; at++)
        values[at] = graph->lengths[at] == PATHS_NONE
                         ? INFINITY
                         : paths_weight(graph->lengths[at], graph->decimals);
    return gs_matrix_of_reals(nodes, nodes, values);
}

static void show(const paths_input *graph)
{
    g_autoptr(gs_matrix) distances = distances_of(graph);
    double bound = graph->is_rounded ? paths_weight((int64_t)graph->nodes, graph->decimals) : 0;

    gs_report_save(distances);
    gs_report_matrix("distances", distances);
    if (graph->is_real)
        gs_report("error_bound", json_real(bound));
    if (bound && !gs_request_wants_json())
        printf("weights were rounded up, which moves no distance by more than %.2g\n", bound);
}

int main(void)
{
    g_auto(paths_input) graph = {0};
    g_autoptr(GError) error = NULL;
    struct gs_random random = gs_random_seeded(gs_request_count("seed", 1), 0);

    paths_input_read(&graph, gs_request(), WIDTH, &error);
    gs_abandon_on(error);

    bool is_built_in = !graph.nodes;
    if (is_built_in)
        graph = hilly_graph(&random, MIN(17 * SIZE + 1, 150));

    paths_dut *dut = paths_open();
    struct torus *torus = torus_open(dut);
    struct finding finding = solve_and_check(dut->sim, torus, &graph);

    if (is_built_in)
        try_corners(dut->sim, torus);
    close_and_report_cycles(dut->sim);

    if (finding.kind == NEGATIVE_CYCLE)
        gs_abandon("the graph has a negative cycle, through node %zu, so it has no shortest paths",
                   finding.from);
    if (finding.kind == OVERFLOW)
        gs_abandon("a path from node %zu to node %zu overflows the %d signed bits of a length",
                   finding.from, finding.to, WIDTH - 1);
    if (gs_request_is_primary())
        show(&graph);
    return 0;
}
