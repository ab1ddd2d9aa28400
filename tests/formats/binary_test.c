#include "expect.h"

#include <goldstep/formats/image.h>

TestSuite(binary, .init = scratch_enter, .fini = scratch_remove);

#define BYTES(literal) literal, sizeof(literal) - 1

static const char *npy(const char *type, const char *fortran, const char *shape, const char *values,
                       size_t size)
{
    g_autoptr(GString) bytes = g_string_new_len(BYTES("\x93NUMPY\1\0\x76\0"));
    g_autofree char *dict = g_strdup_printf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }",
                                            type, fortran, shape);
    g_string_append_printf(bytes, "%-117s\n", dict);
    g_string_append_len(bytes, values, (gssize)size);
    return scratch_bytes("t.npy", bytes->str, bytes->len);
}

Test(binary, npy_holds_every_type_in_either_byte_order)
{
    const struct {
        const char *type, *big_endian, *expected;
    } cases[] = {
        {"b1", "\1", "1"},
        {"i1", "\xFE", "-2"},
        {"u1", "\xFE", "254"},
        {"i2", "\xFE\1", "-511"},
        {"u2", "\xFE\1", "65025"},
        {"i4", "\x80\0\0\1", "-2147483647"},
        {"u4", "\x80\0\0\1", "2147483649"},
        {"i8", "\x80\0\0\0\0\0\0\1", "-9223372036854775807"},
        {"u8", "\x7F\0\0\0\0\0\0\1", "9151314442816847873"},
        {"u8", "\x80\0\0\0\0\0\0\0", "9223372036854775808.00"},
        {"f2", "\xC1\0", "-2.50"},
        {"f2", "\x7B\xFF", "65504"},
        {"f4", "\xC0\x20\0\0", "-2.50"},
        {"f8", "\xC0\4\0\0\0\0\0\0", "-2.50"},
        {"f8", "\x40\x08\0\0\0\0\0\0", "3"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (int is_big = 0; is_big <= 1; is_big++) {
            const char type[] = {"<>"[is_big], cases[i].type[0], cases[i].type[1], 0};
            size_t size = type[2] - '0';
            char bytes[8];
            for (size_t at = 0; at < size; at++)
                bytes[at] = cases[i].big_endian[is_big ? at : size - 1 - at];
            expect_matrix(npy(type, "False", "1,", bytes, size), cases[i].expected);
        }
    }
}

Test(binary, npy_keeps_the_sign_of_zero)
{
    expect_matrix(npy(">f4", "False", "2,", BYTES("\x80\0\0\0\x3F\0\0\0")), "-0.00/0.50");
}

Test(binary, npy_shape_and_order_place_the_values)
{
    expect_matrix(npy("|u1", "False", "2, 3", BYTES("\1\2\3\4\5\6")), "1 2 3/4 5 6");
    expect_matrix(npy("|u1", "True", "2L, 3L", BYTES("\1\2\3\4\5\6")), "1 3 5/2 4 6");
    expect_matrix(npy("|u1", "False", "3,", BYTES("\1\2\3")), "1/2/3");
    expect_matrix(scratch_bytes("T.NPY.gz", BYTES("\x93NUMPY\2\0\x30\0\0\0{'shape':(),"
                                                  "'fortran_order':False,'descr':'|u1'}\7")),
                  "7");
}

Test(binary, a_bad_npy_is_refused_with_its_cause)
{
    expect_matrix(npy("|u1", "True", "2, 3", BYTES("\1\2\3")),
                  "t.npy: element [1, 1]: the file is truncated here.");
    expect_matrix(npy("<f2", "False", "1, 2", BYTES("\0\0\0\x7C")),
                  "t.npy: element [0, 1]: the value is NaN or infinite.");
    expect_matrix(npy("|u1", "False", "1,", BYTES("\1\2")), "t.npy: more data follows*");
    expect_matrix(npy("|u1", "False", "1, 1, 1", BYTES("\1")), "*more than two dimensions.");
    expect_matrix(npy("|u1", "False", "1, 1, 3", BYTES("\1\2\3")), "t.npy: a colour picture*");
    expect_matrix(npy("<c8", "False", "1,", BYTES("")), "t.npy: the npy type is not*");
    expect_matrix(npy("|u1", "False", "-1,", BYTES("")), "t.npy: the npy header is damaged.");
    expect_matrix(npy("|u1", "False", "0, 3", BYTES("")), "t.npy: the file holds no numbers.");
    expect_matrix(npy("|u1", "False", "4294967296, 4294967296", BYTES("")), "*than the limit*");
    expect_matrix(scratch_text("t.npy", "1,2,3\n4,5,6\n"), "t.npy: this is not an npy file.");
}

Test(binary, vecs_hold_floats_integers_or_bytes)
{
    expect_matrix(scratch_bytes("t.bvecs", BYTES("\2\0\0\0\1\xFF\2\0\0\0\3\4")), "1 255/3 4");
    expect_matrix(scratch_bytes("t.ivecs.gz", BYTES("\1\0\0\0\xFE\xFF\xFF\xFF")), "-2");
    expect_matrix(scratch_bytes("t.fvecs", BYTES("\1\0\0\0\0\0\x20\xC0")), "-2.50");
}

Test(binary, a_bad_vecs_is_refused_with_its_place)
{
    expect_matrix(scratch_bytes("t.bvecs", BYTES("\1\0\0\0\1\2\0\0\0\3\4")),
                  "t.bvecs: row 1 has length 2, but row 0 has length 1.");
    expect_matrix(scratch_bytes("t.bvecs", BYTES("\2\0\0\0\1\2\2\0\0\0\3")),
                  "t.bvecs: element [1, 1]: the file is truncated here.");
    expect_matrix(scratch_bytes("t.bvecs", BYTES("\1\0\0\0\1\1")), "*truncated in row 1.");
    expect_matrix(scratch_bytes("t.bvecs", BYTES("\0\0\0\0")), "t.bvecs: this is not a vecs*");
    cr_assert_eq(truncate(scratch_bytes("t.bvecs", BYTES("\x80\0\0\0")), (off_t)2 << 30), 0);
    expect_matrix("t.bvecs", "t.bvecs: the matrix is larger than the limit of 1073741824 values.");
}

// A reader may accept or refuse a damaged file, but must do exactly one of the two.
Test(binary, random_damage_gives_a_matrix_or_a_message)
{
    const char *const paths[] = {
        npy("<f4", "True", "2, 2", BYTES("0123456789abcdef")),
        scratch_bytes("t.ivecs", BYTES("\2\0\0\0abcdefgh\2\0\0\0ijklmnop")),
        scratch_text("t.csv", "Run 3\r\n,a,\"b\"\n0,1.5e3,0x1_F\n\n1,\"2,5\",-7\n"),
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *sound = NULL;
        size_t size = 0;
        cr_assert(g_file_get_contents(paths[i], &sound, &size, NULL));
        for (int trial = 0; trial < 300; trial++) {
            g_autofree char *bytes = g_memdup2(sound, size);
            for (int hit = 0; hit <= trial % 3; hit++)
                bytes[g_rand_int(random) % size] =
                    trial % 2 ? sound[g_rand_int(random) % size] : (char)g_rand_int(random);
            g_autoptr(GError) error = NULL;
            struct gs_matrix *matrix = gs_matrix_read(scratch_bytes(paths[i], bytes, size), &error);
            cr_assert(!matrix != !error);
            cr_assert(matrix || (g_str_has_prefix(error->message, paths[i]) &&
                                 g_utf8_validate(error->message, -1, NULL)));
            gs_matrix_free(matrix);
        }
    }
}

Test(digits, three_formats_hold_the_same_images)
{
    const char *path = "../shared/data/digits/digits_1797x64.csv";
    if (access(path, R_OK) != 0)
        cr_skip_test("the digits are absent");
    g_autofree char *expected = matrix_outline(path);
    cr_assert(g_str_has_prefix(expected, "0 0 5 13 9 1 "));
    expect_matrix("../shared/data/digits/digits_u8.npy", expected);
    expect_matrix("../shared/data/digits/digits.bvecs", expected);
}

Test(binary, a_colour_npy_is_read_in_either_order)
{
    const char *const files[][2] = {{"False", "AEIBFJCGKDHL"}, {"True", "ACBDEGFHIKJL"}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(gs_matrix) image =
            gs_image_read(npy("|u1", files[i][0], "2, 2, 3", files[i][1], 12), 12, NULL);
        cr_assert(image && gs_image_pixels(image).is_colour);
        for (int at = 0; at < 12; at++)
            cr_expect_eq(gs_matrix_integer(image, at / 2, at % 2), 'A' + at);
    }
}
