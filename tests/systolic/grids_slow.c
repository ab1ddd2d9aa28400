#include "systolic/grid_support.h"

Test(grids, each_driver_serves_every_size)
{
    const char *arrays[] = {
        "cannon",
        "cannon -G Size=1 -G Width=16",
        "cannon -G Size=2",
        "paths",
        "paths -G Size=1 -G Width=4",
        "paths -G Size=7 -G Width=23",
        "fir",
        "fir -G Taps=1 -G Width=8",
        "fir -G Taps=61 -G Width=16",
        "conv",
        "conv -G Size=1 -G Line=2 -G Width=8",
        "conv -G Size=4 -G Line=4 -G Width=16",
        "heat",
        "heat -G Stages=1 -G Line=3 -G Width=4",
        "heat -G Stages=7 -G Line=33 -G Width=52",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        assert_passes(goldstep("sim %s --seeds 3", arrays[i]));
        assert_passes(goldstep("sim %s --stall 0.7", arrays[i]));
    }
}

// An edge from each node to the next, round a ring.
static double ring_edge(int row, int column)
{
    return column == 0 ? row : column == 1 ? (row + 1) % 270 : 1000 + row;
}

Test(paths, goes_round_a_ring_of_many_blocks)
{
    enum { NODES = 270 };
    struct outcome outcome = goldstep("sim paths %s", tabulated("graph", NODES, 3, ring_edge));

    cr_assert_lt(cycles_of(outcome), 1.7 * NODES * NODES * NODES / 256);
    for (int from = 0; from < NODES; from += 17) {
        double distance = 0;

        for (int hops = 0; hops < NODES; hops++) {
            cr_assert_eq(number_at(outcome, "distances", from, (from + hops) % NODES), distance);
            distance += ring_edge((from + hops) % NODES, 2);
        }
    }
}

Test(heat, widens_its_points_for_a_long_run)
{
    const char *grid = table("grid", "300,300,300,300\n300,0,0,400\n300,300,300,300\n");
    struct outcome outcome = assert_passes(goldstep("sim heat %s --steps 500000", grid));

    cr_assert_float_eq(number_at(outcome, "grid", 1, 1), 920.0 / 3, 1e-10);
}

// Each failure must also leave a wave that holds every signal of the block's view.
static void assert_catches(const char *command, const char *module, const char *from,
                           const char *to, const char *signal)
{
    struct outcome outcome =
        sim_with_fault(formatted("rtl/systolic/%s.sv", module), from, to, command);

    assert_has_wave(assert_fails(outcome, "mismatch", signal));
}

Test(cannon, catches_cells_that_go_on_adding_in_a_stall)
{
    assert_catches(SMALL_CANNON, "torus_column", "turn_i || MinPlus", "turn_i || 1", "out_c_o");
}

Test(cannon, catches_ticks_that_would_flatter_its_cycles)
{
    assert_catches(SMALL_CANNON, "torus_control", "[Begun+1+:Size]", "[Begun+1]",
                   "number of ticks");
}

Test(cannon, catches_a_lost_overflow)
{
    assert_catches(SMALL_CANNON, "matmul_cell", "(overflow_q | wraps)", "wraps", "out_overflow_o");
}

Test(paths, catches_a_comparison_that_lost_its_sign)
{
    assert_catches(SMALL_PATHS, "paths_cell", "(sum_q < least_q)", "($unsigned(sum_q) < least_q)",
                   "out_");
}

Test(paths, catches_results_that_overrun_their_queue)
{
    assert_catches(SMALL_PATHS, "systolic_results", "!rows[AddrW-1]", "rows == rows", "out_");
}

Test(fir, catches_samples_that_outlive_a_load)
{
    assert_catches(SMALL_FIR, "fir_cell", "sample_q <= '0;", "", "out_sum_o");
}

Test(conv, catches_a_line_buffer_that_does_not_wait)
{
    assert_catches(SMALL_CONV, "conv", ".step_i (g_link[r].steps)", ".step_i (1'b1)", "out_");
}

Test(conv, catches_an_overflow_check_that_misses_a_bit)
{
    assert_catches(SMALL_CONV, "fir_sums", "|last_i[SumW-1:63]", "|last_i[SumW-1:64]",
                   "out_overflow_o");
}

Test(heat, catches_a_mean_that_rounds_down)
{
    assert_catches(SMALL_HEAT, "heat_stage", "TotalW'(2)", "TotalW'(1)", "out_point_o");
}

// The hardware agrees with its reference tile by tile in these, so only the second check can tell.
Test(paths, catches_a_round_that_leaves_a_phase_out)
{
    assert_fails(
        sim_with_fault("sim/drivers/paths/rounds.c", "phase(torus, pivots, 0);", "", SMALL_PATHS),
        "mismatch", "a distance");
}

Test(heat, catches_passes_that_lose_steps)
{
    assert_fails(sim_with_fault("sim/drivers/heat/passes.c", "steps -= pass.steps;", "steps = 0;",
                                SMALL_HEAT),
                 "mismatch", "from double precision");
}
