#include "scratch.h"

#include <goldstep/formats/substitution.h>

TestSuite(substitution, .init = scratch_enter, .fini = scratch_remove);

// Compares with the letters and then the scores, row by row, or with the error's message.
static void expect_text(const char *text, const char *expected)
{
    g_autoptr(GError) error = NULL;
    struct gs_substitution matrix;
    bool ok = gs_substitution_read(&matrix, scratch_text("m", text), &error);
    g_autoptr(GString) actual = g_string_new(ok ? matrix.letters : error->message);

    for (size_t row = 0; ok && matrix.letters[row]; row++)
        for (size_t column = 0; matrix.letters[column]; column++)
            g_string_append_printf(actual, " %d", matrix.scores[row][column]);
    cr_expect(strcmp(actual->str, expected) == 0, "got \"%s\" for:\n%s", actual->str, text);
}

Test(substitution, a_matrix_as_people_save_it_reads_like_a_clean_one)
{
    const char *const texts[] = {
        "#  Entropy = 0.7, Expected = -0.5\n   A  *\nA  4 -1 \n* -300  1 \n",
        "a\t*\r\n\r\n*\t-300\t+1\r\na\t4\t-1",
        "My scores, second try\n,A,*\nA,4,-1\n,,\n*,-300,1\n",
        "\"\";\"A\";\"*\";\n\"A\";4.0;-1;\n\"*\";-300;1;\n",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        expect_text(texts[i], "A* 4 -1 -300 1");
}

Test(substitution, errors_name_the_place_and_the_cause)
{
    expect_text("1 2\n3 4\n", "m: no line names the columns by letters alone, as in 'A C G T'.");
    expect_text("A C a\n", "m:1: 'A' heads two columns.");
    expect_text("A C\nA 1 2\n", "m:1: 'C' has a column, but no row.");
    expect_text("A C\nA 1 2\nA 1 2\n", "m:3: 'A' has a row already, on line 2.");
    expect_text("A C\n1 2\n", "m:2: the row starts with '1', not with a letter from line 1.");
    expect_text("A C\nA 1\n", "m:2: the row has 1 scores, but line 1 has 2 letters.");
    expect_text("A C\nA 1 0.5\n",
                "m:2: under 'C': '0.5' is not a whole number from -32768 to 32767.");
    expect_text("A C\nA 32768 0\n",
                "m:2: under 'A': '32768' is not a whole number from -32768 to 32767.");
    expect_text("A B C D E F G H I J K L M N O P Q R S T U V W X Y Z * - + = ! ? @\n",
                "m:1: 33 letters are past the limit of 32.");
}
