#include "designs.h"

static struct outcome with_vectors(const char *text)
{
    return goldstep(SCALER " --vectors %s", scratch_write("v.csv", text));
}

static void assert_same_as_clean(const char *text)
{
    struct outcome run = assert_passes(with_vectors(text));

    cr_assert_eq(field_number(run, "cycles"), 4, "%s", text);
    cr_assert_eq(field_number(run, "checked"), 1, "%s", text);
}

Test(vectors, reads_files_as_people_save_them)
{
    assert_same_as_clean(
        "gain_we,gain,x_valid,x_data,y_data\n1,8,0,0,x\n0,,1,-0x10,\n,,0,,X\n,,,,-8\n");
    assert_same_as_clean(
        "\xEF\xBB\xBFScaler, by gain;;;;\r\n;;;;\r\nGain_WE;GAIN;x_valid;x_data;y_data;\r\n"
        "1;0B1000;0;0;x;\r\n\r\n0;; 1 ;-16;;\r\n;;0;;;\r\n;;;;0X7f8;\r\n;;;;;\r\n");
    assert_same_as_clean("# comment\ngain_we gain x_valid x_data y_data\n1 8 0 0 x\n0 8 1 -16 x\n0 "
                         "8 0 0 x\n0 8 0 0 -8");
}

Test(vectors, counts_a_row_of_bare_separators_as_a_cycle_and_says_so)
{
    assert_same_as_clean("gain_we,gain,x_valid,x_data,y_data\n1,8,1,-16,\n,,,,\n,,,,\n,,,,-8\n");
    assert_fails(with_vectors("x_valid,y_valid\n1,0\n,\n,0\n"), "mismatch",
                 "line 3 has only separators");
}

Test(vectors, reports_the_first_difference_with_its_line)
{
    struct outcome run = assert_fails(
        with_vectors(
            "gain_we,gain,x_valid,x_data,y_data\n1,8,1,-16,\n,,1,,\n,,1,,\n,,,,-9\n,,,,0\n"),
        "mismatch", "v.csv:5");

    cr_assert_eq(field_number(run, "failure.cycle"), 3);
    cr_assert_str_eq(field_text(run, "failure.signal"), "y_data");
    cr_assert_str_eq(field_text(run, "failure.expected"), "-9");
    cr_assert_str_eq(field_text(run, "failure.actual"), "-8");
    assert_has_wave(run);
}

Test(vectors, takes_bits_of_a_port)
{
    assert_passes(with_vectors(
        "gain_we,gain[3],x_valid,x_data[7:4],y_data[3]\n1,1,1,1,\n,,1,,\n,,1,,\n,,,,1\n"));
    assert_refused(with_vectors("gain[4],y_valid\n0,0\n"), "unknown column 'gain[4]'");
}

Test(vectors, leaves_the_reset_to_its_column)
{
    struct outcome run =
        assert_passes(with_vectors("reset,x_valid,y_valid\n1,1,x\n0,,0\n,,0\n1,,1\n0,,0\n"));

    cr_assert_eq(field_number(run, "cycles"), 5);
    assert_fails(with_vectors("reset,y_valid\n0,0\n"), "mismatch", "initial state");
}

Test(vectors, may_not_override_a_held_input)
{
    assert_refused(goldstep(SCALER " --set gain=3 --vectors %s",
                            scratch_write("v.csv", "gain[0],y_valid\n0,0\n")),
                   "has a column for gain, which --set holds");
}

Test(vectors, refuses_bad_files_by_place_and_cause)
{
    static const char *const cases[][2] = {
        {"gain,y_vaild\n1,0\n", "v.csv:1: unknown column 'y_vaild'"},
        {"gain,y_valid\n16,0\n", "v.csv:2: 16 is too wide for gain, which has 4 bits"},
        {"x_data,y_valid\n1024,0\n", "v.csv:2: 1024 is too wide for x_data"},
        {"gain,y_valid\n1,0\nx,0\n", "v.csv:3: 'x', under gain"},
        {"gain,y_valid\n1,0\n1\n", "v.csv:3: this row has 1 cell"},
        {"gain,y_valid\n1,0,1\n", "v.csv:2: this row has 3 cells"},
        {"x_data;y_valid\n1.000;0\n",
         "v.csv:2: in '1.000', under x_data, the point could mark thousands"},
        {"gain,gain[0],y_valid\n1,1,0\n", "give the same bits twice"},
        {"clk,y_valid\n0,0\n", "clk is a clock"},
        {"1,0\n", "no header"},
        {"", "no header"},
        {"gain,y_valid\n", "nothing was compared"},
        {"gain,y_valid\n1,x\n", "nothing was compared"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(with_vectors(cases[i][0]), cases[i][1]);
}
