#include "expect.h"

#include <goldstep/formats/image.h>
#include <png.h>

TestSuite(png, .init = scratch_enter, .fini = scratch_remove);

struct picture {
    int type, depth;
    const char *row; // two pixels, as the file packs them
    bool is_interlaced, has_clear_entry;
};

// Writes a picture whose rows are all alike.
static const char *png_file(struct picture it, uint32_t height)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    FILE *file = fopen("t.png", "wb");

    png_init_io(png, file);
    png_set_IHDR(png, info, 2, height, it.depth, it.type, it.is_interlaced, 0, 0);
    png_set_gAMA(png, info, 1.0);
    if (it.type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, (png_color[]){{9, 9, 9}, {70, 70, 70}, {1, 2, 3}}, 3);
    if (it.has_clear_entry)
        png_set_tRNS(png, info, (png_byte[]){0}, 1, NULL);
    png_write_info(png, info);
    for (uint32_t rows = height * png_set_interlace_handling(png); rows > 0; rows--)
        png_write_row(png, (png_const_bytep)it.row);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    return "t.png";
}

Test(png, reads_the_stored_levels_of_each_kind_of_grey)
{
    const struct {
        struct picture picture;
        const char *expected;
    } cases[] = {
        {{PNG_COLOR_TYPE_GRAY, 8, "\x07\xff", false, false}, "7 255/7 255"},
        {{PNG_COLOR_TYPE_GRAY, 8, "\x07\xff", true, false}, "7 255/7 255"},
        {{PNG_COLOR_TYPE_GRAY, 16, "\x01\x02\xff\xff", false, false}, "258 65535/258 65535"},
        {{PNG_COLOR_TYPE_GRAY, 1, "\x40", false, false}, "0 255/0 255"},
        {{PNG_COLOR_TYPE_PALETTE, 4, "\x10", false, false}, "70 9/70 9"},
        {{PNG_COLOR_TYPE_PALETTE, 4, "\x11", false, true}, "70 70/70 70"},
        {{PNG_COLOR_TYPE_GA, 8, "\x05\xff\x06\xff", false, false}, "5 6/5 6"},
        {{PNG_COLOR_TYPE_RGB, 8, "\x05\x05\x05\x06\x06\x06", false, false}, "5 6/5 6"},
        {{PNG_COLOR_TYPE_PALETTE, 4, "\x10", false, true}, "t.png: pixel [0, 1] is transparent*"},
        {{PNG_COLOR_TYPE_GA, 8, "\x05\xfe\x06\xff", false, false}, "*[0, 0] is transparent*"},
        {{PNG_COLOR_TYPE_PALETTE, 4, "\x12", false, false}, "t.png: a colour picture*"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        expect_matrix(png_file(cases[i].picture, 2), cases[i].expected);
}

Test(png, keeps_colours_in_planes_and_saves_them_pixel_by_pixel)
{
    struct picture colour = {PNG_COLOR_TYPE_RGBA, 8, "\1\2\3\xff\4\5\6\xff", false, false};
    g_autoptr(gs_matrix) image = gs_image_read(png_file(colour, 1), 6, NULL);
    g_autofree char *npy = NULL;
    size_t size = 0;

    cr_assert(gs_matrix_save(image, "u.png", NULL) && gs_matrix_save(image, "u.npy", NULL));
    cr_assert(g_file_get_contents("u.npy", &npy, &size, NULL) && size == 128 + 6 * 8);
    cr_assert_not_null(strstr(npy + 10, "(1, 2, 3)"));
    cr_assert_arr_eq(npy + 128, ((int64_t[]){1, 2, 3, 4, 5, 6}), 6 * sizeof(int64_t));

    g_autoptr(gs_matrix) again = gs_image_read("u.png", 6, NULL);
    cr_assert(gs_image_pixels(again).is_colour && gs_matrix_rows(again) == 3);
    for (int at = 0; at < 6; at++)
        cr_assert_eq(gs_matrix_integer(again, at % 3, at / 3), at + 1);
}

Test(png, saves_only_what_it_can_hold_exactly)
{
    const double bad[] = {-1, 0.5, 65536};
    g_autoptr(gs_matrix) good = gs_matrix_of_reals(1, 2, (double[]){256, 65535});

    cr_assert(gs_matrix_save(good, "t.PNG", NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_autoptr(gs_matrix) matrix = gs_matrix_of_reals(1, 2, (double[]){0, bad[i]});
        g_autoptr(GError) error = NULL;

        cr_assert_not(gs_matrix_save(matrix, "t.PNG", &error));
        cr_assert_not_null(strstr(error->message, "from 0 to 65535, and element [0, 1]"));
    }
    expect_matrix("t.PNG", "256 65535");
}

Test(png, refuses_damaged_and_oversized_files)
{
    struct picture grey = {PNG_COLOR_TYPE_GRAY, 8, "\x07\xff", false, false};
    g_autofree char *bytes = NULL;
    GError *error = NULL;
    size_t size = 0;

    cr_assert(g_file_get_contents(png_file(grey, 50), &bytes, &size, NULL));
    expect_matrix(scratch_text("text.png", "1,2\n3,4\n5,6\n"), "text.png: *Not a PNG file.");
    expect_matrix(scratch_bytes("cut.png", bytes, size - 20), "cut.png: *it is truncated.");

    // The size is refused from the header, before the missing pixels are reached.
    expect_error(gs_matrix_read_within("cut.png", 99, &error), &error,
                 "cut.png: the matrix is larger than the limit of 99 values.");
    bytes[size - 14] ^= 1;
    expect_matrix(scratch_bytes("bent.png", bytes, size), "bent.png: *CRC error.");
}
