#include "golden/heat.h"
#include "systolic/grid_support.h"

// A thousandth of a degree of detail, far from zero.
static double temperature(int row, int column)
{
    return 1e5 + 1e-3 * sin(row * 1.7 + column * column);
}

static void assert_near_doubles(int rows, int columns, int steps, const char *options)
{
    struct outcome outcome =
        assert_passes(goldstep("sim " SMALL_HEAT " %s --steps %d %s",
                               tabulated("grid", rows, columns, temperature), steps, options));
    g_autofree double *grid = g_new(double, 2 * rows * columns);

    for (int at = 0; at < rows * columns; at++)
        grid[at] = temperature(at / columns, at % columns);
    heat_reference_real(rows, columns, steps, grid, grid + rows * columns);
    for (int at = 0; at < rows * columns; at++) {
        int row = at / columns, column = at % columns;
        bool is_edge = row % (rows - 1) == 0 || column % (columns - 1) == 0;

        cr_assert_leq(fabs(number_at(outcome, "grid", row, column) - grid[at]),
                      is_edge || !steps ? 0 : 1e-6 * 2e-3, "%d, %d of %d steps", row, column,
                      steps);
    }
}

Test(heat, passes_its_built_in_input_with_stalls)
{
    assert_passes(goldstep("sim " SMALL_HEAT " --seeds 3"));
}

Test(heat, makes_each_inner_point_the_mean_of_its_old_neighbours)
{
    const char *grid = table("grid", "0,16,0,0\n0,0,0,-8\n0,0,0,0\n");

    assert_json(assert_passes(goldstep("sim " SMALL_HEAT " %s --steps 2", grid)), "grid.1",
                "[0.0,3.5,-1.0,-8.0]");
}

Test(heat, leaves_an_even_grid_as_it_is)
{
    const char *grid = table("grid", "0.1,0.1,0.1\n0.1,0.1,0.1\n0.1,0.1,0.1\n");

    cr_assert_eq(number_at(goldstep("sim " SMALL_HEAT " %s --steps 9", grid), "grid", 1, 1), 0.1);
}

Test(heat, follows_double_precision_through_passes_and_strips)
{
    assert_near_doubles(4, 4, 0, "");
    assert_near_doubles(3, 40, 7, "--stall 0.4");
    assert_near_doubles(9, 13, 4, "");
    assert_near_doubles(30, 30, 4000, "");
}

Test(heat, takes_a_point_a_cycle_through_every_stage)
{
    enum { STAGES = 3, ROWS = 20, COLUMNS = 12, PASSES = 5 };
    const char *grid = tabulated("grid", ROWS, COLUMNS, temperature);

    cr_assert_eq(cycles_of(goldstep("sim " SMALL_HEAT " %s --steps %d", grid, PASSES * STAGES)),
                 (PASSES * ROWS + STAGES) * COLUMNS + 2 * STAGES + 2);
}

Test(heat, refuses_bad_input)
{
    const char *grid = tabulated("grid", 100, 100, temperature);
    const char *cases[][2] = {
        {"", "--grid needs --steps"},
        {"--steps -1", "--steps"},
        {"--steps 10000000", "point-steps, past the limit"},
        {"--steps 10 -G Width=16", "too narrow"},
        {"--steps 10 -G Stages=4 -G Line=8", "from 9 to"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(goldstep("sim heat %s %s", grid, cases[i][0]), cases[i][1]);
    assert_refused(goldstep("sim heat %s --steps 1", table("grid", "1,2,3,4\n")), "no inner point");
    assert_refused(
        goldstep("sim heat %s --steps 1", table("grid", "1e308,0,0\n0,0,0\n0,0,-1e308\n")),
        "overflows a double");
}
