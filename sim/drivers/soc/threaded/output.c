#include "output.h"

#include <math.h>
#include <string.h>

enum { DIGITS_COMPARED = 13, LONGEST_EXACT = 16, DOUBLE_DIGITS = 17 };

// A fraction, more digits than any integer has, or a NaN's sign, which the processor chooses.
#define NUMBER "\\d+\\.\\d+([eE][-+]?\\d+)?|\\d{21,}|-(?=nan\\b|NAN\\b)"

GHashTable *pieces_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static size_t count_of(GHashTable *pieces, const char *piece)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(pieces, piece));
}

// The host gives a large double's exact digits, and the mesh ends it with zeros. Any other long row
// of digits is the program's own work.
static bool is_whole_double(const char *digits, double value)
{
    g_autofree char *exact = g_strdup_printf("%.0f", value);
    const char *rest = digits + DOUBLE_DIGITS;

    return g_str_equal(digits, exact) || !rest[strspn(rest, "0")];
}

// The two C libraries differ in the last digits of a double.
static gboolean round_number(const GMatchInfo *match, GString *result, void *unused)
{
    g_autofree char *number = g_match_info_fetch(match, 0);
    double value = g_ascii_strtod(number, NULL);
    bool is_fraction = strchr(number, '.');

    (void)unused;
    if (*number == '-')
        return FALSE;
    if (is_fraction ? strcspn(number, "eE") > LONGEST_EXACT
                    : isfinite(value) && is_whole_double(number, value))
        g_string_append_printf(result, "%.*g", DIGITS_COMPARED, value);
    else
        g_string_append(result, number);
    return FALSE;
}

void pieces_add(GHashTable *pieces, const char *console, enum grain grain)
{
    static const char *const patterns[] = {"[^\\n]+|(?<![^\\n])\\n", "\\S+", "\\S"};
    g_autoptr(GRegex) number = g_regex_new(NUMBER, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) piece = g_regex_new(patterns[grain], G_REGEX_RAW, 0, NULL);
    g_autofree char *text =
        g_regex_replace_eval(number, console, -1, 0, 0, round_number, NULL, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    for (g_regex_match(piece, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        char *found = g_strdelimit(g_match_info_fetch(match, 0), "\n", '\0');

        g_hash_table_insert(pieces, found, GSIZE_TO_POINTER(count_of(pieces, found) + 1));
    }
}

const char *pieces_find_lacking(GHashTable *pieces, GHashTable *others)
{
    const char *first = NULL;
    GHashTableIter at;
    void *piece, *count;

    for (g_hash_table_iter_init(&at, pieces); g_hash_table_iter_next(&at, &piece, &count);)
        if (count_of(others, piece) < GPOINTER_TO_SIZE(count) &&
            (!first || strcmp(piece, first) < 0))
            first = piece;
    return first;
}

void pieces_keep_common(GHashTable *pieces, GHashTable *others)
{
    GHashTableIter at;
    void *piece, *count;

    for (g_hash_table_iter_init(&at, pieces); g_hash_table_iter_next(&at, &piece, &count);)
        g_hash_table_iter_replace(
            &at, GSIZE_TO_POINTER(MIN(GPOINTER_TO_SIZE(count), count_of(others, piece))));
}

size_t pieces_total(GHashTable *pieces)
{
    size_t total = 0;
    GHashTableIter at;
    void *count;

    for (g_hash_table_iter_init(&at, pieces); g_hash_table_iter_next(&at, NULL, &count);)
        total += GPOINTER_TO_SIZE(count);
    return total;
}
