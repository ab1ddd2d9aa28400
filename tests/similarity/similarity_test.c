#include "similarity/similarity_support.h"

Test(similarity, passes_its_built_in_input_with_stalls)
{
    struct outcome outcome = assert_passes(goldstep("sim similarity"));

    cr_assert_gt(field_number(outcome, "checked"), 10000);
    cr_assert_eq(hit_count(outcome, 1), 32);
}

Test(similarity, keeps_zero_and_negative_scores_and_breaks_ties_by_id)
{
    struct outcome outcome =
        assert_passes(search("0,5\n-2,0\n0,0\n3,4\n7,0\n1,0\n", "--query-row 5,2,0"));

    assert_hits(outcome, 0, "4:1.000 5:1.000 3:0.600 0:0.000 2:0.000 1:-1.000");
    assert_hits(outcome, 1, "0:0.000 1:0.000 2:0.000 3:0.000 4:0.000 5:0.000");
    assert_hits(outcome, 2, "0:1.000 3:0.800 1:0.000 2:0.000 4:0.000 5:0.000");
}

Test(similarity, breaks_ties_by_id_across_units)
{
    g_autoptr(GString) rows = g_string_new(NULL);

    for (int id = 0; id < 70; id++)
        g_string_append(rows, id % 16 == 3 ? "1,1\n" : "1,0\n");
    assert_hits(assert_passes(search(rows->str, "--query-row 67 -k 6")), 0,
                "3:1.000 19:1.000 35:1.000 51:1.000 67:1.000 0:0.707");
}

Test(similarity, scores_sums_that_would_wrap_at_32_bits)
{
    const char *four = "11586,11586,11586,11586";
    const char *row = formatted("%s,%s,%s,%s\n", four, four, four, four);

    assert_hits(assert_passes(search(row, "--query-row 0")), 0, "0:1.000");
}

Test(similarity, weighs_only_the_query)
{
    const char *options = formatted("--query %s --coeff %s", scratch_write("q.txt", "1\n2\n"),
                                    scratch_write("c.txt", "3 -2\n"));

    assert_hits(assert_passes(search("0,1\n1,0\n3,-4\n", options)), 0, "2:1.000 1:0.600 0:-0.800");
}

Test(similarity, cuts_a_flat_list_into_rows)
{
    assert_hits(assert_passes(search("1\n0\n3\n4\n", "--dim 2 --query-row 0")), 0,
                "0:1.000 1:0.600");
}

Test(similarity, takes_the_longest_rows)
{
    struct outcome outcome = assert_passes(
        goldstep("sim similarity " SMALL_ENGINE " --random 3x32768 --query-row 2 -k 1"));

    assert_hits(outcome, 0, "2:1.000");
}

Test(similarity, prints_and_saves_the_results)
{
    const char *path = scratch_path("hits.csv");
    struct outcome outcome =
        shell("goldstep sim similarity " SMALL_ENGINE " --db %s --query-row 1,0 -k 2 --save %s",
              scratch_write("db.csv", "1,1,1,1\n2,0,0,0\n0,-1,0,0\n"), path);

    cr_assert_eq(outcome.status, 0, "%s", outcome.messages);
    assert_contains(outcome.output, "query 0 (row 1)");
    assert_contains(outcome.output, "1          0   0.50000000");
    assert_contains(outcome.output, "at an assumed 220 MHz");
    cr_assert_str_eq(contents_of(path),
                     "0.0,0.0,1.0,1.0\n0.0,1.0,0.0,0.5\n1.0,0.0,0.0,1.0\n1.0,1.0,1.0,0.5\n");
}

Test(similarity, names_a_row_that_overflows_and_does_not_rank_or_save_it)
{
    const char *path = scratch_write("hits.csv", "earlier\n");
    struct outcome outcome = search("1,0\n" MIN32 "," MIN32 "\n" MIN32 ",0\n",
                                    formatted("--query-row 0 --save %s", path));

    assert_refused(outcome, "db.csv:2: column 1: row 1 is not ranked");
    assert_hits(outcome, 0, "0:1.000 2:-1.000");
    cr_assert_str_eq(contents_of(path), "earlier\n");
}

Test(similarity, names_a_query_that_overflows)
{
    const char *rows = "1,1\n1,1073741824\n-1073741824,-1073741824\n";
    const char *twos = scratch_write("c.txt", "2\n2\n");
    struct outcome outcome = search(rows, formatted("--coeff %s --query-row 0,1", twos));

    assert_refused(outcome, "db.csv:2: column 2: query 1 (row 1) has no results: the value times");
    cr_assert(hit_count(outcome, 0) == 3 && hit_count(outcome, 1) == 0);
    assert_refused(search(rows, formatted("--coeff %s --query-row 2", twos)),
                   "query 0 (row 2) has no results: the norm");
}

Test(similarity, refuses_files_that_do_not_fit_together)
{
    const char *three = scratch_write("three.txt", "1\n2\n3\n");
    const char *four = scratch_write("four.txt", "1,2,3,4\n");
    const char *rows = "1,2\n3,4\n";

    assert_refused(search("1,2\n3\n4,5\n", "--query-row 0"), "db.csv:2");
    assert_refused(search("1,2\n3,nan\n", "--query-row 0"), "db.csv:2: column 2");
    assert_refused(search("1,2\n3,2147483648\n", "--query-row 0"), "db.csv:2: column 2");
    assert_refused(search("1\n2\n3\n", "--query-row 0"), "give the length of a row as --dim");
    assert_refused(search("1\n2\n3\n", "--dim 2 --query-row 0"), "db.csv");
    assert_refused(search(rows, formatted("--query %s", three)), "three.txt: a query has 3 values");
    assert_refused(search(rows, formatted("--query %s", four)), "four.txt: a query has 4 values");
    assert_refused(search(rows, formatted("--query-row 0 --coeff %s", three)),
                   "three.txt: there are 3 coefficients");
    assert_refused(
        goldstep("sim similarity --db %s --query-row 0", scratch_write("cut.bvecs", "\2")),
        "cut.bvecs");
}

Test(similarity, refuses_options_that_make_no_search)
{
    const char *cases[][2] = {
        {"--random 4x32769", "--random takes ROWSxDIM"},
        {"--random 4x4x4", "--random takes ROWSxDIM"},
        {"--random 1000000x32768", "past the limit"},
        {"--random 4x4 --query-row 4", "'4' is not a row"},
        {"--random 4x4 --query-row 1,", "'' is not a row"},
        {"--random 4x4 -k 0", "k"},
        {"--random 40x4 -k 9 -G MaxK=8", "-k 9 needs more than -G MaxK=8"},
        {"--random 4x4 -G MaxK=12", "power of two"},
        {"--random 4x4 -G Width=12", "8, 16 or 32"},
        {"--random 4x4 --db a.csv", "either --db or --random"},
        {"--random 4x4 --dim 2", "--dim needs --db"},
        {"--db a.csv", "--db needs --query or --query-row"},
        {"--query-row 1", "--query-row needs --db or --random"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(goldstep("sim similarity %s", cases[i][0]), cases[i][1]);
    assert_refused(search("1,2\n3,128\n", "--query-row 0 -G Width=8"), "db.csv:2: column 2");
}

// With --json, so that this also shows that a driver keeps its standard error.
Test(similarity, draws_a_progress_bar_on_a_terminal)
{
    struct outcome outcome = shell("script -qec 'goldstep sim similarity " SMALL_ENGINE
                                   " --random 4096x4096 --init zero --json' /dev/null </dev/null");

    cr_assert_eq(outcome.status, 0, "%s", outcome.output);
    assert_contains(outcome.output, "#                         ] 50%");
}

Test(similarity, gives_the_files_own_name_for_each_row)
{
    struct outcome run =
        assert_passes(goldstep("sim similarity --db %s --query-row 1",
                               scratch_write("db.csv", "id,a,b\n1,1.5,0\n2,0,1.5\n3,1,1\n")));

    cr_assert_eq(field_number(run, "results.0.0.id"), 1);
    cr_assert_str_eq(field_text(run, "results.0.0.label"), "2");
}

Test(similarity, takes_real_coefficients_of_any_sizes)
{
    struct outcome run = assert_passes(goldstep("sim similarity --db %s --query-row 0 --coeff %s",
                                                scratch_write("db.csv", "1.5,3000,0\n1,0,0\n"),
                                                scratch_write("c.csv", "0.6,0.0004,900\n")));

    // q is (0.9, 1.2, 0).
    cr_assert_eq(field_number(run, "results.0.1.id"), 1);
    cr_assert_float_eq(field_number(run, "results.0.1.score"), 0.6, 1e-6);
}

Test(similarity, does_not_save_over_an_input)
{
    const char *db = scratch_write("db.csv", "1,2\n3,4\n");

    assert_refused(
        goldstep("sim similarity --db %s --query-row 0 --save %s", db, scratch_path("./db.csv")),
        "would overwrite");
    cr_assert_str_eq(contents_of(db), "1,2\n3,4\n");
}
