#include "scratch.h"

#include <goldstep/formats/fasta.h>

TestSuite(fasta, .init = scratch_enter, .fini = scratch_remove);

// Compares with "name=LETTERS/name=LETTERS", or with the error's message.
static void expect_file(const char *path, const char *alphabet, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) records = gs_fasta_read(path, alphabet, &error);
    g_autoptr(GString) actual = g_string_new(error ? error->message : "");

    for (size_t i = 0; records && i < records->len; i++) {
        const struct gs_sequence *it = &g_array_index(records, struct gs_sequence, i);

        cr_assert_eq(it->length, strlen(it->letters));
        g_string_append_printf(actual, "%s%s=%s", i ? "/" : "", it->name, it->letters);
    }
    cr_expect(strcmp(actual->str, expected) == 0, "got \"%.200s\"", actual->str);
}

static void expect_text(const char *text, const char *expected)
{
    expect_file(scratch_text("s", text), NULL, expected);
}

Test(fasta, a_file_as_people_save_it_reads_like_a_clean_one)
{
    const char *const texts[] = {
        ">a\nMKVL\n>b\nWW\n",
        ">a first one\r\nmkVl\r\n>b\tsecond\r\nww",
        ">a\rMK\rVL\r>b\rWW\r",
        "\xEF\xBB\xBF>a\nMKVL\n\xEF\xBB\xBF>b\nWW\n",
        "; old style\n\n> a\n;a remark\nMK ; another\n\n \t\nVL\n\n  >b\nWW\n\n",
        "# exported today\n>a\n  1 MK VL  4\n>b\n1\tWW\n",
        ">a\nMKVL*\n>b\nWW\n*\n",
        ">a\nMK--VL.\n>b\n-W-W-\n",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        expect_text(texts[i], "a=MKVL/b=WW");
        expect_file(scratch_text("s.gz", texts[i]), "KLMVW", "a=MKVL/b=WW");
    }
}

Test(fasta, keeps_empty_records_and_inner_stops)
{
    expect_text(">\nA\n>none\n>stops\nA*\nC**\n>last\n", "=A/none=/stops=A*C*/last=");
}

Test(fasta, counts_lines_where_an_ending_spans_two_reads)
{
    g_autoptr(GString) text = g_string_new(">ab\r\n");

    for (int i = 0; i < 100000; i++)
        g_string_append(text, "\r\n");
    expect_text(g_string_append(text, "?")->str,
                "s:100002: column 1: '?' does not start with a letter of a sequence.");
}

Test(fasta, errors_name_the_place_and_the_cause)
{
    expect_text("", "s: the file holds no sequences.");
    expect_text("\nACGT\n", "s:2: a sequence needs a line '>name' above it. If this line is a "
                            "title, start it with ';'.");
    expect_text("@read\nACGT\n+\nIIII\n", "s:1: this looks like FASTQ. Convert it to FASTA.");
    expect_text(">a\nACGT>b\nAC\n", "s:2: column 5: '>b' is a header, so it must start a line.");
    expect_file(scratch_text("s", ">a\nACGT\nAuG\n"), "ACGT",
                "s:3: the matrix has no scores for 'U'; its letters are ACGT.");
    expect_file(scratch_text("s", ">a\nAC*\nG\n"), "ACGT",
                "s:2: the matrix has no scores for '*'; its letters are ACGT.");
    expect_file(scratch_bytes("s", ">\0a\0", 4), NULL,
                "s: this is UTF-16 or binary data. Save it as UTF-8 text.");
    expect_file("absent", NULL, "absent: cannot be read: No such file or directory.");
    cr_assert_eq(truncate(scratch_text("s.gz", ">a\nACGTACGTAGCATGCATGCAT\n"), 20), 0);
    expect_file("s.gz", NULL, "s.gz: the gzip data is truncated.");
}

Test(fasta, refuses_files_past_the_limits)
{
    g_autofree char *letters = g_strnfill(3 + GS_FASTA_MAX_LETTERS + 1, 'A');
    g_autoptr(GString) headers = g_string_new(NULL);

    letters[0] = '>';
    letters[2] = '\n';
    expect_text(letters, "s:2: the file is past the limit of 16777216 letters.");
    for (int i = 0; i <= GS_FASTA_MAX_RECORDS; i++)
        g_string_append(headers, ">\n");
    expect_text(headers->str, "s:1048577: the file is past the limit of 1048576 sequences.");
}
