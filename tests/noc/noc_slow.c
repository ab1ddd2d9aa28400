// The largest shapes, and the cycle targets at 8 x 8 with 4-flit packets.

#include "noc/noc_support.h"
#include "support/block_fault.h"

#define ONE_CHANNEL "--mesh 8x8 -G Vcs=1 -G Depth=8"
#define FOUR_CHANNELS "--mesh 8x8 -G Vcs=4 -G Depth=4"

static double saturation(const char *options)
{
    return field_number(assert_passes(goldstep("sim noc --sweep %s", options)), "saturation");
}

// BookSim's fastest router gives 23.8 cycles, and saturates at 0.312, 0.379 and 0.227. The limits
// on latency are three times its zero-load latency.
Test(noc_targets, zero_load_latency_is_at_most_11_8_cycles)
{
    struct outcome outcome =
        assert_passes(goldstep("sim noc " ONE_CHANNEL " --rate 0.01 --cycles 100000"));

    cr_assert_leq(field_number(outcome, "latency"), 11.8);
}

Test(noc_targets, one_channel_carries_0_325_of_uniform_traffic)
{
    cr_assert_geq(saturation(ONE_CHANNEL " --max-latency 71"), 0.325);
}

Test(noc_targets, four_channels_carry_0_40_of_uniform_traffic)
{
    cr_assert_geq(saturation(FOUR_CHANNELS " --max-latency 71"), 0.40);
}

Test(noc_targets, four_channels_carry_0_235_of_bit_complement_traffic)
{
    cr_assert_geq(saturation(FOUR_CHANNELS " --traffic bitcomp --max-latency 96"), 0.235);
}

Test(noc_shapes, transpose_traffic_fills_the_links_at_the_corners)
{
    struct outcome outcome =
        assert_passes(goldstep("sim noc " ONE_CHANNEL " --traffic transpose --rate 0.1"));

    cr_assert_float_eq(field_number(outcome, "links.1.3"), 0.7, 0.05);
    cr_assert_eq(field_number(outcome, "links.0.1"), 0);
}

Test(noc_shapes, the_far_corner_gets_an_equal_share_of_a_hotspot)
{
    struct outcome outcome = assert_passes(goldstep(
        "sim noc " ONE_CHANNEL " --traffic hotspot --rate 1 --warm-up 20000 --cycles 100000"));

    cr_assert_float_eq(field_number(outcome, "least_accepted"), 1 / 64.0, 0.001);
}

Test(noc_shapes, a_row_of_64_starves_no_node)
{
    struct outcome outcome = assert_passes(
        goldstep("sim noc --mesh 64x1 --traffic hotspot --rate 1 --warm-up 20000 --cycles 50000"));

    cr_assert_float_eq(field_number(outcome, "least_accepted"), 1 / 64.0, 0.001);
    assert_passes(goldstep("sim noc --mesh 64x1"));
    assert_passes(goldstep("sim noc --mesh 64x1 --rate 1 --stall 0.5 --cycles 100000"));
    cr_assert_str_eq(replay("--mesh 64x1", "0,0,63,1\n0,63,64,1\n"),
                     "0,0,63,1,0,66\n0,63,64,1,0,-1\n");
}

Test(noc_shapes, plain_round_robin_would_starve_a_row_of_16)
{
    assert_fails(sim_with_fault("rtl/noc/noc_allocator.sv", "left_q[Left+:WeightW] >> 1 != '0",
                                "1'b0",
                                "noc --mesh 16x1 --traffic hotspot --rate 1 --cycles 30000"),
                 "hang", "is starved");
}

Test(noc_shapes, sixteen_by_sixteen_works)
{
    assert_passes(goldstep("sim noc --mesh 16x16"));
    cr_assert_str_eq(replay("--mesh 16x16", "0,255,0,1\n"), "0,255,0,1,0,33\n");
}

Test(noc_shapes, odd_shapes_and_sizes_work)
{
    static const char *const shapes[] = {
        "1x7 -G Depth=2 -G QueueDepth=2 -G Width=8",
        "7x3 -G Vcs=3 -G Width=64",
        "3x5 -G Classes=4 -G Depth=2",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++)
        assert_passes(goldstep("sim noc --mesh %s --seeds 3", shapes[i]));
}

Test(noc_shapes, a_short_packet_passes_a_long_one_of_another_class)
{
    const char *saved = replay("--mesh 3x5 -G Classes=4 -G Depth=2", "0,0,2,5000,0\n10,0,2,1,3\n");
    const char *second = strstr(saved, "\n10,0,2,1,3,");

    cr_assert_not_null(second, "%s", saved);
    cr_assert_lt(strtol(strrchr(second, ',') + 1, NULL, 10), 30);
}
