#include <goldstep/formats/integer.h>

#include <glib.h>
#include <gmp.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Checked text: the value is the digits from start to stop, less any '_' or '.', then zeros.
struct numeral {
    const char *start, *stop;
    unsigned base, zeros;
    bool is_negative;
};

#define NOT_A_DIGIT UINT_MAX

// A spreadsheet shortens 100000000001 to 1E+11, but writes smaller numbers out. So 1e6 is meant.
enum { MAX_BARE_EXPONENT = 10 };

// A table, because a branch between figures and letters is mispredicted all through hex.
static inline unsigned digit_value(char c)
{
    static const uint8_t successors[256] = {
        ['0'] = 1,  2,  3,  4,  5,  6,  7, 8, 9, 10, //
        ['A'] = 11, 12, 13, 14, 15, 16,              //
        ['a'] = 11, 12, 13, 14, 15, 16,
    };
    return successors[(uint8_t)c] - 1U;
}

static inline const char *skip_digits(const char *c, unsigned base)
{
    while (digit_value(*c) < base)
        c += c[1] == '_' && digit_value(c[2]) < base ? 2 : 1;
    return c;
}

// Takes in the fraction and exponent that follow the digits of number.
static enum gs_integer_status scan_scientific(struct numeral *number)
{
    const char *point = number->stop;
    const char *fraction = point + (*point == '.');
    long places = (long)strspn(fraction, "0123456789");
    const char *last = fraction + places;
    char *rest = (char *)last;
    long exponent = 0;
    if (g_ascii_tolower(*last) == 'e' &&
        g_ascii_isdigit(last[last[1] == '+' || last[1] == '-' ? 2 : 1]))
        exponent = strtol(last + 1, &rest, 10);
    if (*rest || memchr(number->start, '_', point - number->start))
        return GS_INTEGER_MALFORMED;

    if (exponent > places) {
        if (places > 0 || exponent > MAX_BARE_EXPONENT)
            return GS_INTEGER_ROUNDED;
        number->zeros = exponent;
        return GS_INTEGER_OK;
    }
    number->stop =
        exponent > 0 ? fraction + exponent : point + MAX(exponent, number->start - point);
    return number->stop + strspn(number->stop, "0.") == last ? GS_INTEGER_OK : GS_INTEGER_MALFORMED;
}

static inline struct numeral scan_prefix(const char *text)
{
    struct numeral number = {.base = 10, .is_negative = *text == '-'};
    text += *text == '-' || *text == '+';
    if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X'))
        number.base = 16;
    if (text[0] == '0' && (text[1] == 'b' || text[1] == 'B'))
        number.base = 2;
    number.start = number.base == 10 ? text : text + 2;
    return number;
}

// The usual case, in one pass: nothing but digits, and too few of them to overflow.
static inline bool plain_magnitude(const struct numeral *number, uint64_t *magnitude)
{
    const char *c = number->start;
    uint64_t sum = 0;
    for (unsigned digit; (digit = digit_value(*c)) < number->base; c++)
        sum = sum * number->base + digit;
    *magnitude = sum;
    return !*c && c > number->start && c - number->start <= (number->base == 16 ? 16 : 19);
}

static enum gs_integer_status scan_digits(struct numeral *number)
{
    number->stop = skip_digits(number->start, number->base);
    if (number->stop == number->start)
        return GS_INTEGER_MALFORMED;
    if (!*number->stop)
        return GS_INTEGER_OK;
    return number->base == 10 ? scan_scientific(number) : GS_INTEGER_MALFORMED;
}

// Returns false if the magnitude needs more than one word.
static inline bool small_magnitude(const struct numeral *number, uint64_t *magnitude)
{
    uint64_t sum = 0;
    bool overflow = false;
    for (const char *c = number->start; c < number->stop; c++) {
        unsigned digit = digit_value(*c);
        if (digit == NOT_A_DIGIT)
            continue;
        overflow |= __builtin_mul_overflow(sum, number->base, &sum);
        overflow |= __builtin_add_overflow(sum, digit, &sum);
    }
    for (unsigned i = 0; i < number->zeros; i++)
        overflow |= __builtin_mul_overflow(sum, 10, &sum);
    *magnitude = sum;
    return !overflow;
}

// How many bits the value may use. A negative value -m uses those of m - 1.
static inline unsigned room(const struct numeral *number, unsigned width, bool is_signed)
{
    return width - (number->is_negative || (is_signed && number->base == 10));
}

static inline size_t word_count(unsigned width)
{
    return ((size_t)width + 63) / 64;
}

static bool store_large(const struct numeral *number, unsigned width, unsigned bits,
                        uint64_t *words)
{
    g_autoptr(GString) digits = g_string_new(NULL);
    for (const char *c = number->start; c < number->stop; c++)
        if (digit_value(*c) != NOT_A_DIGIT && (digits->len || *c != '0'))
            g_string_append_c(digits, *c);
    for (unsigned i = 0; i < number->zeros; i++)
        g_string_append_c(digits, '0');
    if (digits->len > width)
        return false;

    mpz_t value;
    mpz_init_set_str(value, digits->str, (int)number->base);
    mpz_sub_ui(value, value, number->is_negative);
    bool fits = mpz_sizeinbase(value, 2) <= bits;
    if (fits) {
        if (number->is_negative)
            mpz_com(value, value);
        mpz_fdiv_r_2exp(value, value, width);
        memset(words, 0, word_count(width) * sizeof *words);
        mpz_export(words, NULL, -1, sizeof *words, 0, 0, value);
    }
    mpz_clear(value);
    return fits;
}

static inline bool store_small(uint64_t magnitude, bool is_negative, unsigned width, unsigned bits,
                               uint64_t *words)
{
    is_negative &= magnitude != 0;
    if (bits < 64 && (magnitude - is_negative) >> bits)
        return false;
    size_t count = word_count(width);
    words[0] = is_negative ? -magnitude : magnitude;
    for (size_t i = 1; i < count; i++)
        words[i] = is_negative ? UINT64_MAX : 0;
    words[count - 1] &= UINT64_MAX >> (-width % 64);
    return true;
}

enum gs_integer_status gs_integer_parse(const char *text, unsigned width, bool is_signed,
                                        uint64_t *words)
{
    struct numeral number = scan_prefix(text);
    uint64_t magnitude = 0;
    bool is_small = plain_magnitude(&number, &magnitude);
    if (!is_small) {
        enum gs_integer_status status = scan_digits(&number);
        if (status != GS_INTEGER_OK)
            return status;
        is_small = small_magnitude(&number, &magnitude);
    }
    unsigned bits = room(&number, width, is_signed);
    bool fits = is_small ? store_small(magnitude, number.is_negative, width, bits, words)
                         : store_large(&number, width, bits, words);
    return fits ? GS_INTEGER_OK : GS_INTEGER_TOO_WIDE;
}

char *gs_integer_decimal(const uint64_t *words, unsigned width, bool is_signed)
{
    mpz_t value;
    mpz_init(value);
    mpz_import(value, word_count(width), -1, sizeof *words, 0, 0, words);
    if (is_signed && mpz_tstbit(value, width - 1))
        mpz_cdiv_r_2exp(value, value, width);
    char *text = g_malloc(mpz_sizeinbase(value, 10) + 2);
    mpz_get_str(text, 10, value);
    mpz_clear(value);
    return text;
}

char *gs_integer_hex(const uint64_t *words, unsigned width)
{
    GString *text = g_string_new("0x");
    for (size_t i = word_count(width); i-- > 0;) {
        int digits = (int)MIN(16, (width - 64 * i + 3) / 4);
        g_string_append_printf(text, "%0*" PRIx64, digits, words[i]);
    }
    return g_string_free(text, false);
}
