// Unless a test says otherwise the mesh is 2 x 3, which has more rows than columns.

#include "noc/noc_support.h"

static double link_use(struct outcome outcome, int node, int side)
{
    return field_number(outcome, formatted("links.%d.%d", node, side));
}

Test(noc, passes_its_built_in_traffic_at_full_load_with_stalls)
{
    cr_assert_gt(field_number(assert_passes(goldstep("sim noc")), "dropped"), 0);
    assert_passes(goldstep("sim noc --seeds 4 -j 1"));
    assert_passes(goldstep("sim noc --stall 0.9"));
    assert_passes(goldstep("sim noc --stall 0 --init zero"));
}

Test(noc, takes_three_cycles_and_one_for_each_hop_and_further_flit)
{
    cr_assert_str_eq(replay("", "0,0,1,1\n20,0,5,1\n40,5,0,4\n60,4,1,100\n"),
                     "0,0,1,1,0,4\n20,0,5,1,0,6\n40,5,0,4,0,9\n60,4,1,100,0,105\n");
}

Test(noc, delivers_a_packet_to_its_own_sender)
{
    cr_assert_str_eq(replay("", "0,3,3,2\n"), "0,3,3,2,0,4\n");
    assert_passes(goldstep("sim noc --mesh 1x1"));
}

Test(noc, sends_a_one_flit_packet_straight_after_a_tail)
{
    // First from the same source to another place; then from another, onto the same link.
    cr_assert_str_eq(replay("", "0,0,4,4\n0,0,1,1\n50,0,4,4\n52,2,4,1\n"),
                     "0,0,4,4,0,8\n0,0,1,1,0,8\n50,0,4,4,0,8\n52,2,4,1,0,7\n");
}

Test(noc, drops_and_reports_a_packet_for_no_node_and_carries_on)
{
    const char *packets = "0,0,6,3\n0,0,1000001,1\n0,0,1,1\n";

    cr_assert_str_eq(replay("", packets), "0,0,6,3,0,-1\n0,0,1000001,1,0,-1\n0,0,1,1,0,8\n");
    assert_contains(shell("goldstep sim noc --traffic %s", scratch_path("packets.csv")).output,
                    "dropped   2 ");
}

Test(noc, reads_a_table_by_its_headings_and_sorts_it_by_cycle)
{
    cr_assert_str_eq(replay("--packet 2", "My traffic\r\n\r\nDst;Time;SRC\r\n1;30;0\r\n5;0;0\r\n"),
                     "30,0,1,2,0,5\n0,0,5,2,0,7\n");
}

Test(noc, measures_a_light_load_as_arithmetic_predicts)
{
    struct outcome outcome =
        assert_passes(goldstep("sim noc --rate 0.01 --packet 2 --cycles 200000"));

    // Uniform traffic, with packets to self, makes 1/2 + 8/9 hops.
    cr_assert_float_eq(field_number(outcome, "latency"), 3 + 25 / 18.0 + 1, 0.06);
    cr_assert_float_eq(field_number(outcome, "accepted"), 0.01, 0.0005);
    cr_assert_float_eq(field_number(outcome, "packets"), 6000, 300);
    cr_assert(json_is_false(field(outcome, "cut_short")));
}

Test(noc, routes_along_the_row_first)
{
    enum { NORTH, EAST, SOUTH, WEST };
    struct outcome outcome = assert_passes(goldstep("sim noc --traffic bitcomp --rate 0.2"));

    cr_assert_float_eq(link_use(outcome, 0, EAST), 0.2, 0.03);
    cr_assert_float_eq(link_use(outcome, 3, SOUTH), 0.2, 0.03);
    outcome = assert_passes(goldstep("sim noc --hotspot 5"));
    cr_assert_eq(link_use(outcome, 0, SOUTH), 0);
    cr_assert_float_eq(link_use(outcome, 3, SOUTH), 0.4, 0.04);
}

Test(noc, shares_a_hotspot_equally_and_counts_the_wait_at_the_source)
{
    struct outcome outcome = assert_passes(goldstep("sim noc --traffic hotspot --rate 1"));

    cr_assert_float_eq(field_number(outcome, "accepted"), 1 / 6.0, 0.001);
    cr_assert_float_eq(field_number(outcome, "least_accepted"), 1 / 6.0, 0.005);
    cr_assert(json_is_true(field(outcome, "cut_short")));
    cr_assert_gt(field_number(outcome, "latency"), 10000);
}

Test(noc, sweeps_to_saturation_and_draws_it)
{
    const char *saved = scratch_path("sweep.csv");
    struct outcome outcome =
        assert_passes(goldstep("sim noc --traffic hotspot --sweep --cycles 4000 --save %s", saved));
    const char *picture = contents_of(field_text(outcome, "plot"));
    size_t last = json_array_size(field(outcome, "sweep")) - 1;
    double limit = 3 * field_number(outcome, "zero_load_latency");

    cr_assert_float_eq(field_number(outcome, "bound"), 1 / 6.0, 1e-9);
    cr_assert_float_eq(field_number(outcome, "saturation"), 0.15, 0.015);
    cr_assert_leq(field_number(outcome, "latency"), limit);
    cr_assert_gt(field_number(outcome, formatted("sweep.%zu.latency", last)), limit);
    assert_contains(picture, formatted("saturation: %.3f", field_number(outcome, "saturation")));
    assert_contains(picture, formatted("north from node 2: %.3f", link_use(outcome, 2, 0)));
    cr_assert_float_eq(g_ascii_strtod(contents_of(saved), NULL), 0.02 / 6, 1e-9);
}

Test(noc, keeps_a_file_name_as_text_in_the_picture)
{
    const char *picture = scratch_path("map.svg");

    assert_passes(goldstep("sim noc --traffic '%s' --plot %s",
                           scratch_write("<b>&%s.csv", "0,0,1\n"), picture));
    assert_contains(contents_of(picture), "&lt;b&gt;&amp;%s.csv");
}

Test(noc, keeps_classes_and_channels_apart)
{
    assert_passes(goldstep("sim noc --mesh 2x1 -G Classes=2 -G Vcs=2 -G Depth=2"));
}

Test(noc, refuses_bad_options)
{
    static const char *const cases[][2] = {
        {"--mesh 0x3", "--mesh takes"},
        {"--mesh 64x64", "at most 1024 nodes"},
        {"--mesh 2x3x4", "--mesh takes"},
        {"--rate 0", "more than 0"},
        {"--rate 1.5", "--rate"},
        {"--packet 0", "--packet"},
        {"--traffic unifrom --rate 0.1", "no file 'unifrom'"},
        {"--traffic transpose", "square mesh"},
        {"--hotspot 6", "--hotspot"},
        {"--traffic uniform --hotspot 1", "needs --traffic hotspot"},
        {"--sweep --rate 0.1", "either"},
        {"--max-latency 50", "needs --sweep"},
        {"--sweep --max-latency 2", "already past"},
        {"--rate 0.000001 --cycles 10", "no packet was created"},
        {"--plot a.png", "must end in .svg"},
        {"--plot no/such/a.svg", "cannot be written"},
        {"-G Depth=6", "power of two"},
        {"-G Classes=5", "from 1 to 4"},
        {"-G Cols=4", "--mesh"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(goldstep("sim noc %s", cases[i][0]), cases[i][1]);
}

Test(noc, does_not_save_over_its_input)
{
    const char *path = scratch_write("p.csv", "0,0,1\n");

    assert_refused(goldstep("sim noc --traffic %s --save %s", path, path), "would overwrite");
}

Test(noc, refuses_a_bad_table)
{
    static const char *const cases[][3] = {
        {"0,0,1\n0,6,1\n", "", "p.csv:2: column 2: the source must be from 0 to 5, not 6"},
        {"0,0,-1\n", "", "p.csv:1: column 3: the destination"},
        {"0,0,1,0\n", "", "the flits must be from 1"},
        {"0.5,0,1\n", "", "p.csv:1: column 1"},
        {"0,1\n", "", "no column gives the destination"},
        {"0,0,1,1,0,0\n", "", "too many"},
        {"cycle,from,to,colour\n0,0,1,1\n", "", "unknown column 'colour'"},
        {"cycle,from,to,dst\n0,0,1,1\n", "", "two columns give the destination"},
        {"0,0,1,1,2\n", "-G Classes=2", "at least 3"},
        {"0,0,1,1\n", "--packet 2", "gives the flits"},
        {"0,0,1\n", "--rate 0.5", "does not go with a table"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(
            goldstep("sim noc --traffic %s %s", scratch_write("p.csv", cases[i][0]), cases[i][1]),
            cases[i][2]);
}
