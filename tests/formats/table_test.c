#include <goldstep/formats/table.h>

#include "scratch.h"

TestSuite(table, .init = scratch_enter, .fini = scratch_remove);

// Returns "LINE:cell|cell " for each row, then the message of any error.
static char *outline(const char *path)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    struct gs_table *table = gs_table_open(path, &error);
    for (const struct gs_row *row; table && (row = gs_table_next(table, &error));) {
        g_string_append_printf(text, "%zu:", row->line);
        for (size_t i = 0; i < row->count; i++)
            g_string_append_printf(text, "%s%c", row->cells[i], i + 1 < row->count ? '|' : ' ');
    }
    gs_table_close(table);
    g_string_append(text, error ? error->message : "");
    return g_string_free(text, false);
}

static void expect_file(const char *path, const char *expected)
{
    g_autofree char *actual = outline(path);
    cr_expect_str_eq(actual, expected, "got '%.300s', not '%.300s'", actual, expected);
}

static void expect_rows(const char *text, const char *expected)
{
    expect_file(scratch_text("t", text), expected);
}

Test(table, every_dialect_gives_the_same_rows)
{
    const char *const dialects[] = {
        "up[0],req.kind\n1,2\n",
        "up[0];req.kind\r\n1;2\r\n",
        "up[0]\treq.kind\r1\t2\r",
        "  up[0]   req.kind\n\t1 2 ",
        "\xEF\xBB\xBFup[0] , req.kind\n1,\t2",
        "\"up[0]\", \"req.kind\"\n\" 1\",\"2\"",
        "\"up[0]\"  \"req.kind\" \n\t1 \"2\"",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(dialects); i++)
        expect_rows(dialects[i], "1:up[0]|req.kind 2:1|2 ");
}

Test(table, a_title_does_not_choose_the_separator)
{
    expect_rows("Run 1; fast\na,b\n1,2\n", "1:Run 1; fast 2:a|b 3:1|2 ");
    expect_rows("One, two\nThree, four\nFive, six\n1 2\n",
                "1:One,|two 2:Three,|four 3:Five,|six 4:1|2 ");
    expect_rows("A 5\" disk\n1;2\n", "1:A 5\" disk 2:1|2 ");
}

Test(table, decimal_commas_stay_in_their_cells)
{
    expect_rows("1,5;2,5\n", "1:1,5|2,5 ");
    expect_rows("1,5\t2,5\n", "1:1,5|2,5 ");
}

Test(table, excel_may_name_the_separator)
{
    expect_rows("sep=|\r\na,b|c\r\n", "2:a,b|c ");
}

Test(table, empty_cells_keep_their_places)
{
    expect_rows("a\tb\tc\n\t1\t\n\t\t\n\t\"2\"\t\n", "1:a|b|c 2:|1| 3:|| 4:|2| ");
    expect_rows("a,b\n,\n1,\n\"\",\n", "1:a|b 2:| 3:1| 4:| ");
}

Test(table, quotes_protect_separators)
{
    expect_rows("\"a;b\",\"say \"\"hi\"\"\"\n", "1:a;b|say \"hi\" ");
    expect_rows("1,2\n\"3,4\n", "1:1|2 t:2: a quoted cell does not end on this line.");
}

Test(table, comments_and_empty_lines_are_skipped_but_counted)
{
    expect_rows("# a;b\n\n // c\n% \"d\n\"# e, f\",\n \t\n1,2\n", "7:1|2 ");
    expect_rows("", "");
}

Test(table, a_failed_formula_is_not_a_comment)
{
    expect_rows("#,a\n#N/A,2\n#DIV/0!,3\n", "1:#|a 2:#N/A|2 3:#DIV/0!|3 ");
}

Test(table, the_separator_is_found_after_a_long_preamble)
{
    g_autofree char *comment = g_strnfill(500000, '#');
    g_autofree char *text = g_strconcat(comment, "\n1;2\n", NULL);
    expect_rows(text, "2:1|2 ");
}

Test(table, what_is_not_text_is_refused)
{
    const char utf16[] = {'\xFF', '\xFE', '1', 0, '\n', 0};
    expect_file(scratch_bytes("t", utf16, sizeof utf16),
                "t: this is UTF-16 or binary data. Save the table as UTF-8 CSV.");
    expect_file("absent", "absent: cannot be read: No such file or directory.");
    expect_file(".", ".: cannot be read: Is a directory.");
}

Test(table, a_damaged_gzip_is_an_error)
{
    g_autofree char *bytes = NULL;
    size_t size = 0;
    expect_file(scratch_text("t.gz", "1,2\n3,4\n"), "1:1|2 2:3|4 ");
    cr_assert(g_file_get_contents("t.gz", &bytes, &size, NULL));
    for (size_t kept = 2; kept < size; kept++)
        expect_file(scratch_bytes("t", bytes, kept), "t: the gzip data is truncated.");
    bytes[size - 5] ^= 1;
    expect_file(scratch_bytes("t", bytes, size), "t: the gzip data is corrupt.");
}

Test(table, a_line_may_reach_the_limit_but_not_pass_it)
{
    g_autofree char *line = g_strnfill(GS_TABLE_MAX_LINE + 1, ' ');
    line[1] = '7';
    expect_rows(line + 1, "1:7 ");
    expect_rows(line, "t:1: the line is longer than the limit of 16 MiB.");
}

// Long enough that cells and CRLFs straddle the reader's buffers.
Test(table, random_tables_read_back)
{
    static const char *const endings[] = {"\n", "\r\n", "\r"};
    for (unsigned seed = 0; seed < 24; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GString) text = g_string_new(NULL);
        g_autoptr(GString) expected = g_string_new(NULL);
        int columns = g_rand_int_range(random, 2, 6);
        for (int line = 1; text->len < 300000; line++) {
            g_string_append_printf(expected, "%d:", line);
            for (int left = columns; left-- > 0;) {
                int value = g_rand_int_range(random, -99, 100);
                const char *quote = g_rand_int_range(random, 0, 8) ? "" : "\"";
                g_string_append_printf(text, "%*s%s%d%s%.*s", g_rand_int_range(random, 0, 2), "",
                                       quote, value, quote, left > 0, &",;\t "[seed % 4]);
                g_string_append_printf(expected, "%d%c", value, left ? '|' : ' ');
            }
            g_string_append(text, endings[seed % 3]);
        }
        expect_file(scratch_text(seed < 12 ? "t" : "t.gz", text->str), expected->str);
    }
}
