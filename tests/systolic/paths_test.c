#include "systolic/grid_support.h"

#define DIAMOND "[[0,3,5,2],[null,0,2,-1],[null,null,0,-3],[null,null,null,0]]"

static struct outcome solve(const char *edges, const char *options)
{
    return goldstep("sim " SMALL_PATHS " %s %s", table("graph", edges), options);
}

Test(paths, passes_its_built_in_input_with_stalls)
{
    assert_passes(goldstep("sim " SMALL_PATHS " --seeds 2"));
}

Test(paths, handles_parallel_and_negative_edges_loops_and_unreachable_nodes)
{
    const char *edges = "0,1,7\n0,1,3\n0,1,4\n1,2,2\n0,2,6\n2,3,-3\n1,1,9\n";

    assert_json(assert_passes(solve(edges, "")), "distances", DIAMOND);
}

Test(paths, finds_the_columns_by_their_headings)
{
    const char *files[] = {
        "Cost,Target,Source\n3,1,0\n2,2,1\n-3,3,2\n",
        "ToNodeId,FromNodeId,x\n1,0,3\n2,1,2\n3,2,-3\n",
        "# w u v\n3 0 1\n2 1 2\n-3 2 3\n",
        "# distance from depot\n0 1 3\n1 2 2\n2 3 -3\n",
        "length_km,a,b\n3,0,1\n2,1,2\n-3,2,3\n",
        "Source,Target,Type,timeset,Weight\n0,1,Directed,,3\n1,2,Directed,,2\n2,3,Directed,,-3\n",
        "time,from,to,weight\n9,0,1,3\n9,1,2,2\n9,2,3,-3\n",
        "id,v,lanes,u,weight\n0,1,9,0,3\n1,2,9,1,2\n2,3,9,2,-3\n",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        assert_json(assert_passes(solve(files[i], "")), "distances", DIAMOND);
}

Test(paths, adds_decimal_weights_exactly)
{
    struct outcome outcome = assert_passes(solve("0,1,0.1\n1,2,0.2\n2,0,-0.3\n", ""));

    cr_assert_eq(number_at(outcome, "distances", 0, 2), 0.3);
    cr_assert_eq(number_at(outcome, "distances", 0, 0), 0);
    cr_assert_eq(field_number(outcome, "error_bound"), 0);

    // Even beside a weight that takes every decimal there is.
    outcome = solve("0,1,-0.1\n1,2,-0.2\n2,0,0.3\n3,0,0.012345678901234568\n", "");
    cr_assert_eq(number_at(assert_passes(outcome), "distances", 0, 2), -0.3);
}

Test(paths, bounds_the_error_of_weights_with_too_many_digits)
{
    struct outcome outcome = solve("0,1,0.12345678901234567\n1,2,0.5\n2,3,7e8\n", "");
    double error = number_at(assert_passes(outcome), "distances", 0, 2) - 0.62345678901234567;

    cr_assert(error > 0 && error <= field_number(outcome, "error_bound") && error < 1e-8);
}

Test(paths, keeps_every_digit_of_large_weights)
{
    const char *edges = "0,1,2000000000000000001\n1,2,2000000000000000002\n";
    const char *path = scratch_path("d.csv");

    assert_passes(solve(edges, formatted("--save %s", path)));
    cr_assert_str_eq(contents_of(path), "0,2000000000000000001,4000000000000000003\n"
                                        "inf,0,2000000000000000002\ninf,inf,0\n");
    assert_refused(solve(edges, formatted("--save %s", scratch_path("d.npy"))),
                   "no npy type holds");
}

Test(paths, reports_a_path_that_overflows_but_not_one_that_loses)
{
    const char *edges = "0,1,3000000000000000000\n1,2,3000000000000000000\n";

    assert_refused(solve(edges, ""), "from node 0 to node 2 overflows");
    cr_assert_eq(number_at(solve(formatted("%s0,2,5\n", edges), ""), "distances", 0, 2), 5);
}

Test(paths, reports_a_negative_cycle_and_saves_nothing)
{
    const char *path = scratch_write("d.csv", "earlier");

    assert_refused(solve("0,1,1\n1,4,1\n4,6,-3\n6,1,1\n", formatted("--save %s", path)),
                   "a negative cycle, through node 6");
    cr_assert_str_eq(contents_of(path), "earlier");
    assert_refused(solve("0,1,1\n3,3,-0.5\n", ""), "a negative cycle, through node 3");
}

Test(paths, refuses_what_is_not_a_list_of_edges)
{
    const char *cases[][2] = {
        {"0,1\n1,2\n", "this table has 2 columns"},
        {"0,1,1\n1,-2,1\n", "graph.csv:2: column 2: -2 is not a node"},
        {"0.5,1,1\n", "0.5 is not a node"},
        {"0,2048,1\n", "the limit of 2047"},
        {"from,to,cost,time\n0,1,1,2\n", "the heading 'time'"},
        {"0,1,1e-9\n1,2,1.5e15\n", "graph.csv:1: column 3: 1e-09 would lose its digits"},
        {"0,1,4611686018427387904\n", "does not fit"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(solve(cases[i][0], ""), cases[i][1]);
    assert_refused(solve("0,1,64\n", "-G Width=8"), "64 does not fit in a length of 7 signed bits");
}
