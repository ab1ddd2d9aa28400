#include "expect.h"

#include <goldstep/formats/fields.h>

TestSuite(fields, .init = scratch_enter, .fini = scratch_remove);

static const struct gs_field fields[] = {{"low", "^lo"}, {"high", "^hi"}, {0}};

// Expects "LOW HIGH" of the last row, or the error.
static void expect_last(const char *text, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(gs_matrix) table = gs_matrix_read_fields(scratch_text("t", text), 99, fields, &error);
    size_t columns[2];

    if (!table) {
        cr_expect(g_pattern_match_simple(expected, error->message), "%s", error->message);
        return;
    }
    cr_assert_null(gs_fields_locate(fields, gs_matrix_headings(table), columns));
    cr_assert_eq(gs_matrix_rows(table), 2, "%s", text);

    g_autofree char *actual = g_strdup_printf("%g %g", gs_matrix_real(table, 1, columns[0]),
                                              gs_matrix_real(table, 1, columns[1]));
    cr_expect_str_eq(actual, expected, "%s gave %s", text, actual);
}

Test(fields, other_columns_may_hold_anything)
{
    expect_last("kind,hi,colour,town,lo\nbig,1,red,Oslo,2\nsmall,3,,\"Rome, GA\",4\n", "4 3");
    expect_last("id,lo,hi,note\n17,1,2,\n4,3,4,NaN\n", "3 4");
    expect_last("Title\nkind;lo;hi\n;kg;kg\nbig;1,5;2\n1.5;3,5;4\n", "3.5 4");
    expect_last("# kind hi lo\nbig 1 2\nsmall 3 4\n", "4 3");
    expect_last("hi,lo,note\n1,2\n3,4,late\n", "4 3");
    expect_last("hi (km) lo [m]\n1 2\n3 4\n", "4 3");
    expect_last("lots,low,hi\nmany,1,2\nfew,3,4\n", "3 4");
}

Test(fields, a_header_outranks_a_comment)
{
    expect_last("# lo,hi\nhi,lo\n1,2\n3,4\n", "4 3");
    expect_last("hi,lo\n# lo,hi\n1,2\n3,4\n", "4 3");
}

Test(fields, a_bad_record_is_named)
{
    expect_last("kind,lo,hi\nbig,one,2\n", "t:2: column 2: 'one' is not a number.*");
    expect_last("kind,lo,hi\nbig,1,2\nsmall,3,\n", "t:3: column 3: the cell is empty.");
    expect_last("kind,lo,hi\nbig,1,2\nRoute,66,3,4\n", "t:3: this row ends at column 4, but*");
    expect_last("hi km lo km\n1 2\n3 4\n", "t:2: the header names the columns in an order of*");
    expect_last("kind,lo,hi\n,-,-\nbig,1,2\n", "t:2: column 2: '-' is not a number. If this*");
    expect_last("kind,lo,hi\nbig,1,2\nTotal,1,2\n", "t:3: this row may hold totals.*");
    expect_last("kind lo hi age\nbig 1 2 9\n3 4 9\n", "t:3: this row ends at column 3, but*");
}
