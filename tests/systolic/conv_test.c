#include "systolic/grid_support.h"

static double weight(int row, int column)
{
    return 7 * row - 3 * column + row * column;
}

static double pixel(int row, int column)
{
    return (row * 37 + column * column * 11) % 256;
}

static struct outcome correlate(const char *kernel, const char *image, const char *options)
{
    return goldstep("sim " SMALL_CONV " %s %s %s", table("kernel", kernel), image, options);
}

// The option for a PNG of two rows of three pixels.
static const char *picture(struct gs_pixels pixels, const int64_t *levels)
{
    g_autoptr(gs_matrix) image = gs_matrix_of_integers(2 * gs_pixels_planes(pixels), 3, levels);

    gs_image_set_pixels(image, pixels);
    cr_assert(gs_matrix_save(image, scratch_path("in.png"), NULL));
    return formatted("--image %s", scratch_path("in.png"));
}

static const char *save_option(void)
{
    return formatted("--save %s", scratch_path("out.png"));
}

// As "8: 1 2/3 4/", for the depth and the rows.
static const char *saved_picture(void)
{
    g_autoptr(gs_matrix) image = gs_image_read(scratch_path("out.png"), 100, NULL);
    const char *text = formatted("%u: ", gs_image_pixels(image).depth);

    for (size_t row = 0; row < gs_matrix_rows(image); row++)
        for (size_t column = 0; column < gs_matrix_columns(image); column++)
            text = formatted("%s%g%c", text, gs_matrix_real(image, row, column),
                             column + 1 < gs_matrix_columns(image) ? ' ' : '/');
    return text;
}

Test(conv, passes_its_built_in_input_with_stalls)
{
    assert_passes(goldstep("sim " SMALL_CONV " --seeds 3"));
}

Test(conv, takes_a_larger_kernel_over_an_image_wider_than_a_line)
{
    enum { TALL = 3, WIDE = 5, HEIGHT = 6, WIDTH = 23 };
    struct outcome outcome =
        assert_passes(goldstep("sim " SMALL_CONV " %s %s", tabulated("kernel", TALL, WIDE, weight),
                               tabulated("image", HEIGHT, WIDTH, pixel)));

    cr_assert_eq(json_array_size(field(outcome, "image")), HEIGHT - TALL + 1);
    cr_assert_eq(json_array_size(field(outcome, "image.0")), WIDTH - WIDE + 1);
    for (int y = 0; y + TALL <= HEIGHT; y++) {
        for (int x = 0; x + WIDE <= WIDTH; x++) {
            double sum = 0;

            for (int at = 0; at < TALL * WIDE; at++)
                sum += weight(at / WIDE, at % WIDE) * pixel(y + at / WIDE, x + at % WIDE);
            cr_assert_eq(number_at(outcome, "image", y, x), sum);
        }
    }
}

Test(conv, takes_a_pixel_a_cycle)
{
    enum { CELLS = 4 };

    cr_assert_eq(cycles_of(correlate("1,2\n3,4\n", tabulated("image", 50, 8, pixel), "")),
                 50 * 8 + 2 * CELLS + 4);
}

Test(conv, blurs_each_colour_and_rounds_to_the_levels_of_the_picture)
{
    const int64_t levels[] = {255, 255, 0, 255, 255, 0, 1, 2, 3, 4, 5, 6, 9, 9, 9, 0, 0, 90};
    const char *image = picture((struct gs_pixels){.is_colour = true}, levels);
    struct outcome outcome = correlate("0.1,0.2\n0.3,0.4\n", image, save_option());

    cr_assert_float_eq(field_number(assert_passes(outcome), "image.0.1.2"), 38.7, 1e-6);
    cr_assert_str_eq(saved_picture(), "8: 255 102/4 5/3 39/");
    assert_contains(field_text(outcome, "levels"), "rounded");
    assert_refused(correlate("1\n", image, formatted("--save %s", scratch_path("out.csv"))),
                   "cannot hold colour");
}

Test(conv, keeps_the_detail_of_an_image_on_a_large_offset)
{
    const char *image = table("image", "-101325.01,-101325.02,-101325.04\n");
    struct outcome outcome = assert_passes(correlate("3,-2\n", image, ""));

    cr_assert_float_eq(number_at(outcome, "image", 0, 0), -101324.99, 1e-9);
    cr_assert_float_eq(number_at(outcome, "image", 0, 1), -101324.98, 1e-9);
}

Test(conv, keeps_16_bits_and_takes_them_for_whole_sums_that_need_them)
{
    const int64_t levels[] = {200, 100, 0, 1, 2, 3};

    assert_passes(
        correlate("1\n", picture((struct gs_pixels){.depth = 16}, levels), save_option()));
    cr_assert_str_eq(saved_picture(), "16: 200 100 0/1 2 3/");
    assert_passes(correlate("1,1\n", picture((struct gs_pixels){0}, levels), save_option()));
    cr_assert_str_eq(saved_picture(), "16: 300 100/3 5/");
}

Test(conv, clips_or_stretches_a_picture_only_when_asked)
{
    const char *image = picture((struct gs_pixels){0}, (int64_t[]){200, 100, 0, 0, 50, 0});

    assert_refused(correlate("2,-1\n", image, save_option()), "runs from -50 to 300");
    assert_refused(
        correlate("0.7,0.7\n0.9,0.9\n", table("image", "0.1,0.2\n0.3,0.4\n"), save_option()),
        "--levels");
    cr_assert_not(g_file_test(scratch_path("out.png"), G_FILE_TEST_EXISTS));

    struct outcome clipped =
        correlate("2,-1\n", image, formatted("%s --levels clip", save_option()));
    assert_contains(field_text(clipped, "levels"), "2 clipped");
    assert_json(clipped, "image", "[[300,200],[-50,100]]");
    cr_assert_str_eq(saved_picture(), "8: 255 200/0 100/");

    assert_passes(correlate("2,-1\n", image, formatted("%s --levels stretch", save_option())));
    cr_assert_str_eq(saved_picture(), "8: 255 182/0 109/");
}

Test(conv, refuses_bad_input)
{
    const char *image = table("image", "1,1,1\n1," MIN32 "," MIN32 "\n");

    assert_refused(correlate(MIN32 "," MIN32 "\n", image, ""),
                   "row 2, column 2 of the result overflows");
    assert_refused(correlate("1\n2\n3\n", image, ""), "the kernel must fit in the image");
    assert_refused(correlate("1\n", image, "--levels clip"), "needs --save");
    assert_refused(correlate("1\n", image, "--levels wrap"), "clip or stretch");
    assert_refused(goldstep("sim conv -G Size=5 -G Line=4"), "from 5 to");
}
