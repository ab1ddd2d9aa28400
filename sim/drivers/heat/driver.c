// Spreads the grid's range over the hardware's codes, and checks the outcome against double
// precision as well.

#include "drivers/systolic/picture.h"
#include "golden/heat.h"
#include "input.h"
#include "passes.h"

enum { STAGES = heat_param_Stages, LINE = heat_param_Line, WIDTH = heat_param_Width };

// A plate at room temperature, with one hot edge and scattered cold spots.
static heat_input built_in_input(void)
{
    enum { ROWS = 24, COLUMNS = 37 };
    struct gs_random random = gs_random_seeded(gs_request_count("seed", 1), 0);
    double values[ROWS * COLUMNS];

    for (size_t at = 0; at < G_N_ELEMENTS(values); at++)
        values[at] = at < COLUMNS ? 373.15 : gs_random_chance(&random, 0.1) ? 273.15 : 293.15;
    return (heat_input){gs_matrix_of_reals(ROWS, COLUMNS, values), 5 * STAGES + 3, 273.15, 100};
}

// Full-range codes, on grids from the smallest to more than two lines wide.
static void try_corners(const struct stages *stages)
{
    struct gs_random *random = gs_sim_random(stages->dut->sim);

    for (int round = 0; round < 40; round++) {
        struct grid grid = {.rows = gs_random_between(random, 3, 2 * STAGES + 3)};

        grid.columns = round ? gs_random_between(random, 3, 3 + round) : 2 * LINE + 1;
        grid.codes = g_new(uint64_t, grid.rows * grid.columns);
        for (size_t at = 0; at < grid.rows * grid.columns; at++)
            grid.codes[at] = gs_random_biased(random, WIDTH);
        stages_run(stages, grid, round ? gs_random_below(random, 3 * STAGES) : STAGES + 1);
        g_free(grid.codes);
    }
}

static double start_at(const heat_input *input, size_t at)
{
    size_t columns = gs_matrix_columns(input->grid);

    return gs_matrix_real(input->grid, at / columns, at % columns);
}

// A code counts units of 2^exponent above the lowest temperature.
static int exponent_of(const heat_input *input)
{
    int exponent;

    frexp(input->range, &exponent);
    return exponent - WIDTH;
}

static double in_codes(const heat_input *input, size_t at)
{
    return ldexp(start_at(input, at) - input->lowest, -exponent_of(input));
}

static uint64_t start_code(const heat_input *input, size_t at)
{
    return (uint64_t)fmin(rint(in_codes(input, at)), (double)gs_mask(WIDTH));
}

// Returns the worst error, as a part of the range.
static double compare_with_doubles(struct gs_sim *sim, const heat_input *input, struct grid grid)
{
    size_t count = grid.rows * grid.columns;
    g_autofree double *exact = g_new(double, count), *scratch = g_new(double, count);
    double worst = 0;

    for (size_t at = 0; at < count; at++)
        exact[at] = in_codes(input, at);
    heat_reference_real(grid.rows, grid.columns, input->steps, exact, scratch);
    for (size_t at = 0; at < count; at++)
        worst = fmax(worst, fabs(exact[at] - (double)grid.codes[at]));

    double error = worst ? worst / ldexp(input->range, -exponent_of(input)) : 0;

    if (error > fmax(HEAT_TOLERANCE, heat_error_bound(input->steps, WIDTH)))
        gs_sim_fail(sim, GS_MISMATCH, "the grid is %.2g of its range from double precision", error);
    return error;
}

static void show(const heat_input *input, struct grid grid, double error)
{
    g_autofree double *values = g_new(double, grid.rows *grid.columns);

    // A point that did not move, as on an edge, keeps every digit that it was given.
    for (size_t at = 0; at < grid.rows * grid.columns; at++)
        values[at] = grid.codes[at] == start_code(input, at)
                         ? start_at(input, at)
                         : input->lowest + ldexp((double)grid.codes[at], exponent_of(input));

    g_autoptr(gs_matrix) result = gs_matrix_of_reals(grid.rows, grid.columns, values);

    gs_image_set_pixels(result, gs_image_pixels(input->grid));
    picture_save(result);
    gs_report_matrix("grid", result);
    gs_report("relative_error", json_real(error));
    if (!gs_request_wants_json())
        printf("within %.2g of double precision, relative to the grid's range\n", error);
}

int main(void)
{
    g_auto(heat_input) input = {0};
    g_autoptr(GError) error = NULL;

    heat_input_read(&input, gs_request(), &error);
    gs_abandon_on(error);

    bool is_built_in = !input.grid;
    if (is_built_in)
        input = built_in_input();

    size_t rows = gs_matrix_rows(input.grid), columns = gs_matrix_columns(input.grid);
    g_autofree uint64_t *codes = g_new(uint64_t, rows * columns);
    struct grid grid = {rows, columns, codes};

    for (size_t at = 0; at < rows * columns; at++)
        codes[at] = start_code(&input, at);

    struct stages stages = stages_open();

    stages_run(&stages, grid, input.steps);
    double worst = compare_with_doubles(stages.dut->sim, &input, grid);
    if (is_built_in)
        try_corners(&stages);
    close_and_report_cycles(stages.dut->sim);

    if (gs_request_is_primary())
        show(&input, grid, worst);
    return 0;
}
