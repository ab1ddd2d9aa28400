// Cuts the image into strips that fit the line buffers, and the kernel into parts that fit the
// cells. A pass takes one part over one strip, and adds to the sums of the parts before.

#include "conv.h"
#include "drivers/systolic/filter.h"
#include "drivers/systolic/picture.h"
#include "golden/conv.h"
#include "input.h"

enum { SIZE = conv_param_Size, LINE = conv_param_Line, WIDTH = conv_param_Width };
enum { MARGIN = SIZE - 1, STRIP = LINE - MARGIN };

// The sums of a rectangle of the result.
struct patch {
    size_t rows, columns, stride;
    struct filter_sum *sums;
};

// Up to rows x columns of the grid, from (y, x).
static struct conv_grid part_of(struct conv_grid grid, size_t y, size_t x, size_t rows,
                                size_t columns)
{
    return (struct conv_grid){MIN(rows, grid.rows - y), MIN(columns, grid.columns - x), grid.stride,
                              grid.values + y * grid.stride + x};
}

// Sends element (y, x), or 0 past the grid's edge.
static void send(struct filter *filter, conv_in *beat, const struct conv_grid *grid, size_t y,
                 size_t x)
{
    if (y < grid->rows && x < grid->columns)
        gs_lane_set(&beat->in_x_i, WIDTH, 0, grid->values[y * grid->stride + x]);
    feed_send(filter->feed, beat);
}

static void pass(struct filter *filter, struct conv_grid kernel, struct conv_grid image,
                 struct patch patch)
{
    for (size_t at = 0; at < (size_t)SIZE * SIZE; at++)
        send(filter, &(conv_in){.in_load_i = true}, &kernel, at / SIZE, at % SIZE);

    // The window that ends at a pixel starts MARGIN above it, and MARGIN to its left.
    for (ssize_t y = -MARGIN; y < (ssize_t)patch.rows; y++) {
        for (ssize_t x = -MARGIN; x < (ssize_t)patch.columns; x++) {
            conv_in beat = {.in_last_i = x + 1 == (ssize_t)patch.columns};

            if (y >= 0 && x >= 0)
                filter_add(filter, &patch.sums[y * patch.stride + x],
                           conv_reference(&kernel, &image, y, x), &beat.in_sum_i);
            send(filter, &beat, &image, y + MARGIN, x + MARGIN);
        }
    }
}

static struct conv_grid plane_of(const struct filter_operand *operand, size_t plane, size_t planes)
{
    size_t rows = operand->rows / planes, columns = operand->columns;

    return (struct conv_grid){rows, columns, columns, operand->values + plane * rows * columns};
}

// The shape of one plane of the result.
static struct patch result_of(const filter_problem *problem, size_t planes)
{
    size_t columns = problem->signal.columns - problem->weights.columns + 1;

    return (struct patch){problem->signal.rows / planes - problem->weights.rows + 1, columns,
                          columns, NULL};
}

static void run(struct filter *filter, const filter_problem *problem, size_t planes,
                struct filter_sum *sums)
{
    struct conv_grid kernel = plane_of(&problem->weights, 0, 1);
    struct patch patch = result_of(problem, planes);

    for (size_t plane = 0; plane < planes; plane++) {
        struct conv_grid image = plane_of(&problem->signal, plane, planes);

        for (size_t left = 0; left < patch.stride; left += STRIP) {
            patch.columns = MIN(STRIP, patch.stride - left);
            patch.sums = sums + plane * patch.rows * patch.stride + left;
            for (size_t y = 0; y < kernel.rows; y += SIZE)
                for (size_t x = 0; x < kernel.columns; x += SIZE)
                    pass(filter, part_of(kernel, y, x, SIZE, SIZE),
                         part_of(image, y, left + x, SIZE_MAX, LINE), patch);
        }
    }
    gs_sim_drain(filter->sim);
}

// With a result of rows x columns.
static filter_problem random_problem(struct gs_random *random, size_t rows, size_t columns,
                                     unsigned width)
{
    size_t tall = gs_random_between(random, 1, 2 * SIZE + 1);
    size_t wide = gs_random_between(random, 1, 2 * SIZE + 1);
    filter_problem problem = {.weights = filter_random_operand(random, tall, wide, width)};

    problem.signal = filter_random_operand(random, rows + tall - 1, columns + wide - 1, width);
    return problem;
}

// Full-range operands and sums, on images from a single window to more than a line.
static void try_corners(struct filter *filter)
{
    struct gs_random *random = gs_sim_random(filter->sim);

    for (int round = 0; round < 40; round++) {
        size_t rows = gs_random_between(random, 1, 6);
        size_t columns = round ? gs_random_between(random, 1, round) : LINE + 1;
        g_auto(filter_problem) problem = random_problem(random, rows, columns, WIDTH);
        g_autofree struct filter_sum *sums = filter_random_sums(filter, rows * columns);

        run(filter, &problem, 1, sums);
    }
}

int main(void)
{
    g_auto(filter_input) input = {0};
    g_auto(filter_problem) problem = {0};
    g_autoptr(GError) error = NULL;
    struct gs_random random = gs_random_seeded(gs_request_count("seed", 1), 0);

    if (conv_input_read(&input, gs_request(), &error) && input.signal)
        filter_input_fix(&input, WIDTH, &problem, &error);
    gs_abandon_on(error);
    if (!input.signal)
        problem = random_problem(&random, 30, 40, MIN(WIDTH, 24));

    size_t planes = gs_pixels_planes(conv_input_pixels(&input));
    struct patch shape = result_of(&problem, planes);
    size_t count = planes * shape.rows * shape.columns;
    g_autofree struct filter_sum *sums = g_new0(struct filter_sum, count);
    conv_dut *dut = conv_open();
    struct filter filter = {.sim = dut->sim,
                            .width = WIDTH,
                            .sum = &dut->out.out_sum_o,
                            .overflow = &dut->out.out_overflow_o};

    filter_open(&filter);
    run(&filter, &problem, planes, sums);
    if (!input.signal)
        try_corners(&filter);
    close_and_report_cycles(dut->sim);

    if (gs_request_is_primary()) {
        g_autoptr(gs_matrix) image =
            filter_results(&problem, sums, planes * shape.rows, shape.columns);

        gs_image_set_pixels(image, conv_input_pixels(&input));
        picture_save(image);
        gs_report_matrix("image", image);
    }
    return 0;
}
