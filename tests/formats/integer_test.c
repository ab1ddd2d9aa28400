#include <goldstep/formats/integer.h>

#include <criterion/criterion.h>
#include <glib.h>
#include <gmp.h>

enum { MAX_WIDTH = 256, MAX_WORDS = MAX_WIDTH / 64 };

static void expect_value(const char *text, unsigned width, bool is_signed, const char *hex)
{
    uint64_t words[MAX_WORDS];
    cr_assert_eq(gs_integer_parse(text, width, is_signed, words), GS_INTEGER_OK, "%s", text);
    g_autofree char *actual = gs_integer_hex(words, width);
    cr_expect_str_eq(actual, hex, "%s gave %s", text, actual);
}

static void expect_status(const char *text, unsigned width, bool is_signed,
                          enum gs_integer_status status)
{
    uint64_t words[MAX_WORDS];
    cr_expect_eq(gs_integer_parse(text, width, is_signed, words), status, "%s in %u", text, width);
}

Test(integer, every_spelling_gives_the_same_value)
{
    const char *const spellings[] = {
        "120",   "+120", "0120",          "1_20",    "0x78",    "0X7_8", "0b111_1000", "0B1111000",
        "120.0", "120.", "1.2000000e+02", "1.20E+2", "1200e-1", "12e1",  "0.120e3"};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        expect_value(spellings[i], 12, true, "0x078");
    expect_value("0xaBcD", 16, false, "0xabcd");
    expect_value("-0.0000000e+00", 1, true, "0x0");
    expect_value("-1.8446744073709551616e19", 66, true, "0x30000000000000000");
    expect_value("18446744074e9", 65, false, "0x100000000114fe400");
}

Test(integer, malformed_text_is_refused)
{
    const char *const texts[] = {"",     "-",   "0x",    "0b2",   "12a",   "_1",   "1_",
                                 "1__0", "1.5", "1e",    "1e+",   "1e-1",  "1 2",  "--1",
                                 "1,0",  ".",   "0x1.0", "1.0.0", "1.0_0", "1e 1", "1_0e-1"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        expect_status(texts[i], 64, false, GS_INTEGER_MALFORMED);
    expect_status("5e-99999999999999999999", 64, false, GS_INTEGER_MALFORMED);
}

Test(integer, a_number_that_lost_digits_is_refused)
{
    expect_status("1.23457E+18", 64, false, GS_INTEGER_ROUNDED);
    expect_status("1.2345679e+08", 64, false, GS_INTEGER_ROUNDED);
    expect_status("1E+11", 64, false, GS_INTEGER_ROUNDED);
    expect_status("1e99999999999999999999", 64, false, GS_INTEGER_ROUNDED);
}

Test(integer, hex_is_a_bit_pattern_and_decimal_a_value)
{
    expect_value("0xff", 8, true, "0xff");
    expect_status("128", 8, true, GS_INTEGER_TOO_WIDE);
    expect_status("0x100", 8, true, GS_INTEGER_TOO_WIDE);
    expect_value("-0x80", 8, false, "0x80");
}

// Tries sign * 2^power + offset.
static void expect_power(int sign, unsigned power, int offset, unsigned width, bool is_signed,
                         enum gs_integer_status status)
{
    mpz_t value, step;
    mpz_init_set_si(value, sign);
    mpz_init_set_si(step, offset);
    mpz_mul_2exp(value, value, power);
    mpz_add(value, value, step);
    char text[MAX_WIDTH];
    expect_status(mpz_get_str(text, 10, value), width, is_signed, status);
    mpz_clears(value, step, NULL);
}

Test(integer, each_width_takes_exactly_its_range)
{
    for (unsigned width = 1; width <= MAX_WIDTH; width++) {
        for (int is_signed = 0; is_signed <= 1; is_signed++) {
            expect_power(1, width - is_signed, -1, width, is_signed, GS_INTEGER_OK);
            expect_power(1, width - is_signed, 0, width, is_signed, GS_INTEGER_TOO_WIDE);
            expect_power(-1, width - 1, 0, width, is_signed, GS_INTEGER_OK);
            expect_power(-1, width - 1, -1, width, is_signed, GS_INTEGER_TOO_WIDE);
        }
    }
}

Test(integer, random_values_survive_decimal_and_hex)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 5000; trial++) {
        unsigned width = g_rand_int_range(random, 1, MAX_WIDTH + 1);
        unsigned varied = g_rand_int_range(random, 0, (int)width + 1);
        bool fill = g_rand_boolean(random), is_signed = g_rand_boolean(random);
        uint64_t words[MAX_WORDS] = {0};
        for (unsigned bit = 0; bit < width; bit++)
            words[bit / 64] |= (uint64_t)(bit < varied ? g_rand_boolean(random) : fill) << bit % 64;

        char *texts[] = {gs_integer_decimal(words, width, is_signed), gs_integer_hex(words, width)};
        for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
            uint64_t read[MAX_WORDS] = {0};
            cr_assert_eq(gs_integer_parse(texts[i], width, is_signed, read), GS_INTEGER_OK);
            cr_assert_arr_eq(read, words, sizeof words, "%s in %u bits", texts[i], width);
            g_free(texts[i]);
        }
    }
}
