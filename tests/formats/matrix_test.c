#include "expect.h"

#include <math.h>

TestSuite(matrix, .init = scratch_enter, .fini = scratch_remove);

static void expect_text(const char *text, const char *expected)
{
    expect_matrix(scratch_text("t", text), expected);
}

static struct gs_matrix *matrix_of(const char *text)
{
    struct gs_matrix *matrix = gs_matrix_read(scratch_text("t", text), NULL);
    cr_assert(matrix, "%s", text);
    return matrix;
}

Test(matrix, a_table_as_people_save_it_reads_like_a_clean_one)
{
    const char *const texts[] = {
        "5,6,7\n8,9,-1\n",
        "Weights, second try\n\na;b;c\n5;6;7\n;;\n8;9;-1\n;;\n",
        "Name,a,b,c\nHalley,5,6,7\n433,8,9,-1\n",
        "a,b,c,name\n5,6,7,Halley\n8,9,-1,433\n",
        "Run 3 of the 5\n5 6 7\n8 9 -1",
        "3x3 matrix,,\n5,6,7,\n8,9,-1,\n",
        "Exported,2024-01-05\nx1,x2,x3\n5,6,7\n8,9,-1\n",
        ",,5,6,7\n,,8,9,-1\n",
        ",a,b,c\n,5,6,7\n,8,9,-1\n",
        ",0,1,2\n0,5,6,7\n1,8,9,-1\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5,6,7\n\"2\",8,9,-1\n",
        ",a,b,c\nfirst,5,6,7\nsecond,8,9,-1\n",
        "ID,a,b,c\n1,5,6,7\n2,8,9,-1\n",
        "#,a,b,c\n1,5,6,7\n2,8,9,-1\n",
        "   5.0000000e+00   6.0   0x7\n 0b1000 09 -1.000000000000000000e+00\n",
        "5,0;6,00;7\n8;9;-1,000\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        expect_text(texts[i], "5 6 7/8 9 -1");
}

Test(matrix, minus_zero_keeps_its_sign_and_is_still_an_integer)
{
    g_autoptr(gs_matrix) whole = matrix_of("0,1,2,3,4\n5,6,7,-0.0,0\n");

    cr_assert_eq(gs_matrix_integer(whole, 1, 3), 0);
    cr_assert(signbit(gs_matrix_real(whole, 1, 3)));
    cr_assert_not(signbit(gs_matrix_real(whole, 0, 0)) || signbit(gs_matrix_real(whole, 1, 4)));
    expect_text("-0.0,0\n0.5,-0\n", "-0.00 0.00/0.50 -0.00");
}

Test(matrix, a_first_row_with_a_typo_is_not_taken_for_a_header)
{
    expect_text("1,2x,3\n4,5,6\n", "t:1: column 2: '2x' is not a number. If this line is a title*");
    expect_text("a,b\none,2\n3,4\n", "t:2: column 1: 'one' is not a number.*");
    expect_text("1 2 x 3\n4 5 6\n", "t:1: column 3: 'x' is not a number.*");
    expect_text("1 2 # the first row\n3 4\n", "t:1: column 3: '#' is not a number.*");
    expect_text("1;2\n3,4\n5,6\n", "t:1: column 1: '1;2' is not a number.*");
    expect_text("alice,1\nbob,2\n", "t:1: column 1: 'alice' is not a number.*");
    expect_text(",2\n3,4\n", "t:1: column 1: the cell is empty, but not on line 2.");
    const char *const typos[] = {"12abc", "1.2.3", "l2",     "O.5", "N/A",
                                 "#REF!", "−5",    "１．５", "$5",  "[1"};
    for (size_t i = 0; i < G_N_ELEMENTS(typos); i++) {
        g_autofree char *text = g_strconcat(typos[i], "\n2\n", NULL);
        expect_text(text, "t:1: column 1: '*' is not a number.*");
    }
}

Test(matrix, a_first_value_with_a_remark_is_not_taken_for_a_title)
{
    const char *const values[] = {"about 1.5",   "About 15",      "\"about 15\"", "less than 2",
                                  "probably -3", "\"1.5 volts\"", "approx.7",     "say 2.5e-3"};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autofree char *bare = g_strconcat(values[i], "\n2\n3\n", NULL);
        g_autofree char *headed = g_strconcat("x\n", bare, NULL);
        expect_text(bare, "t:1: column 1: '*' is not a number. If this line is a title*");
        expect_text(headed, "t:2: column 1: '*' is not a number. If this line is a title*");
    }
    const char *const titles[] = {"Channel 1", "PM2.5", "Sampled at 44.1 kHz", "Overtone 2"};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        g_autofree char *text = g_strconcat(titles[i], "\n2\n3\n", NULL);
        expect_text(text, "2/3");
    }
    expect_text("Version 1.5\n1 2 3\n", "1 2 3");
}

Test(matrix, a_bad_row_is_named)
{
    expect_text("1,2\n\n3\n", "t:3: this row ends at column 1, but line 1 ends at column 2.");
    expect_text("1,2\n3,4,5\n", "t:2: this row ends at column 3, but line 1 ends at column 2.");
    expect_text("1,2,3\n4,,6\n", "t:2: column 2: the cell is empty.");
    expect_text("x\n\"\"\n1\n", "t:2: column 1: the cell is empty.");
    expect_text("1\n\n2\n\"\"\n3\n", "t:4: column 1: the cell is empty.");
    expect_text("a,b,c\n1,2,\n", "t:2: column 3: the cell is empty.");
    expect_text("a,b,c\n,2,3\n", "t:2: column 1: the cell is empty.");
    expect_text("1,2\nTotal,3\n", "t:2: column 1: 'Total' is not a number.");
    expect_text("name,a\nx,1\ny,2\nTOTAL,3\n", "t:4: this row may hold totals.*");
    expect_text("name,a\ntotal,1\nzebra,2\n", "1/2");
    expect_text("NaN\n1\n", "t:1: column 1: 'NaN' is not a finite number.");
    expect_text("1,1e999\n", "t:1: column 2: '1e999' is not a finite number.");
    expect_text("1\n\xFF\n", "t:2: column 1: '\xEF\xBF\xBD' is not a number.");
    expect_text("a,b\n", "t: the file holds no numbers.");
}

Test(matrix, a_mark_that_may_be_for_thousands_is_not_guessed)
{
    expect_text("1,250;2,5\n", "1.25 2.50");
    expect_text("1.250;2.5\n", "1.25 2.50");
    expect_text("7,1.250\n", "7.00 1.25");
    expect_text("7;1,250\n", "t:1: column 2: the mark may be for decimals or for thousands.*");
    expect_text("7;1.250\n", "t:1: column 2: the mark may be for decimals or for thousands.*");
    expect_text("0.5,\"1,250\"\n", "t:1: column 2: '1,250' makes the file mix points and*");
    expect_text("1.250;2,5\n", "t:1: column 2: '2,5' makes the file mix points and*");
}

Test(matrix, a_doubtful_index_is_refused)
{
    expect_text("id,x\n17,1\n", "t:2: column 1: '17' is not this row's number*");
    expect_text("a b\n1 5 6\n2 7 8\n3 9 9\n", "t:1: the first column has no heading*");
    expect_text("0,1,2\n0.5,1.0,2.5\n", "t:1: 0, 1, 2 above floats may be a header or data.*");
    expect_text("0,1,2\n3,4,5\n", "0 1 2/3 4 5");
    expect_text("from,to\n0,1\n1,2\n2,0\n", "0 1/1 2/2 0");
}

Test(matrix, values_stay_exact_as_the_store_widens)
{
    expect_text("-128 128 -32769 2147483648 9223372036854775807 -9223372036854775808",
                "-128 128 -32769 2147483648 9223372036854775807 -9223372036854775808");
    expect_text("-3 300 4294967297 0.5 7", "-3.00 300.00 4294967297.00 0.50 7.00");
}

Test(matrix, compact_reading_rounds_only_reals_that_a_float_can_hold)
{
    const char *const texts[] = {"4294967297 1", "4294967297 0.5 3", "0.5 1e-60 1e60"};
    const double expected[][3] = {{4294967297, 1}, {4294967296, 0.5, 3}, {0.5, 1e-60, 1e60}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        struct gs_matrix *matrix = gs_matrix_read_compact(scratch_text("t", texts[i]), NULL);
        double values[3] = {0};
        gs_matrix_row_reals(matrix, 0, values);
        for (size_t column = 0; column < 3; column++)
            cr_expect_eq(values[column], expected[i][column], "%s", texts[i]);
        gs_matrix_free(matrix);
    }
}

static void expect_not_integers(const char *text, unsigned width, const char *expected)
{
    GError *error = NULL;
    struct gs_matrix *matrix = matrix_of(text);
    expect_error(gs_matrix_require_integers(matrix, width, &error), &error, expected);
    gs_matrix_free(matrix);
}

Test(matrix, a_value_that_is_not_the_integer_wanted_is_named)
{
    expect_not_integers("127,-128\n\n0,128\n", 8,
                        "t:3: column 2: 128 does not fit in a signed 8-bit integer.");
    expect_not_integers("1,2.5,3.5", 64, "t:1: column 2: 2.5 is not an integer.");
    expect_not_integers("1.23457E+11", 64,
                        "t:1: column 1: 123457000000 does not give every digit of an integer.");
    expect_not_integers("10000000000000000000", 64,
                        "t:1: column 1: 1e+19 does not fit in a signed 64-bit integer.");
    struct gs_matrix *matrix = matrix_of("127,-128");
    cr_expect_eq(gs_matrix_width(matrix), 8);
    cr_expect(gs_matrix_require_integers(matrix, 8, NULL));
    gs_matrix_free(matrix);
}

Test(matrix, a_reshaped_list_remembers_its_lines)
{
    GError *error = NULL;
    struct gs_matrix *matrix = matrix_of("id,x\n0,10\n1,11\n\n2,12\n3,13\n# c\n4,14\n5,15\n");
    cr_expect_str_eq(gs_matrix_heading(matrix, 0), "x");
    expect_error(gs_matrix_reshape(matrix, 4, &error), &error,
                 "t: 6 values do not make whole rows of 4.");
    cr_assert(gs_matrix_reshape(matrix, 3, NULL));
    int64_t row[3];
    gs_matrix_row_integers(matrix, 1, row);
    cr_expect_arr_eq(row, ((int64_t[]){13, 14, 15}), sizeof row);
    cr_expect_null(gs_matrix_heading(matrix, 0));
    expect_error(gs_matrix_reject(matrix, 1, 0, &error, "%d is unlucky.", 13), &error,
                 "t:6: column 2: 13 is unlucky.");
    expect_error(gs_matrix_reshape(matrix, 2, &error), &error, "t: the rows have 3 values, not 2.");
    expect_error(gs_matrix_reshape(matrix, 1, &error), &error,
                 "t: this is a 2 x 3 matrix, not one row or one column.");
    gs_matrix_free(matrix);
}

Test(matrix, a_huge_file_is_refused_unread)
{
    cr_assert_eq(truncate(scratch_text("t", "1\n"), ((off_t)GS_MATRIX_MAX_FILE_GIB << 30) + 1), 0);
    expect_matrix("t", "t: the file is larger than the limit of 32 GiB.");
}
