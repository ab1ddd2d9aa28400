#include "expect.h"

#include <math.h>
#include <signal.h>
#include <sys/resource.h>

TestSuite(save, .init = scratch_enter, .fini = scratch_remove);

enum { MAX_SIDE = 12 };

static const char *const names[] = {"t.csv",    "t.tsv",    "t.txt",    "t.npy",
                                    "T.CSV.GZ", "t.tsv.gz", "t.txt.gz", "t.npy.gz"};

// Frees matrix.
static void expect_round_trip(struct gs_matrix *matrix, const char *path)
{
    cr_assert(gs_matrix_save(matrix, path, NULL));
    struct gs_matrix *read = gs_matrix_read(path, NULL);
    cr_assert(read && gs_matrix_rows(read) == gs_matrix_rows(matrix));
    cr_assert_eq(gs_matrix_columns(read), gs_matrix_columns(matrix));
    for (size_t y = 0; y < gs_matrix_rows(matrix); y++) {
        for (size_t x = 0; x < gs_matrix_columns(matrix); x++) {
            cr_assert_eq(gs_matrix_real(read, y, x), gs_matrix_real(matrix, y, x), "%s", path);
            if (gs_matrix_width(matrix))
                cr_assert_eq(gs_matrix_integer(read, y, x), gs_matrix_integer(matrix, y, x));
        }
    }
    gs_matrix_free(read);
    gs_matrix_free(matrix);
}

Test(save, random_matrices_read_back_from_every_format)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t trial = 0; trial < 6 * G_N_ELEMENTS(names); trial++) {
        int64_t integers[MAX_SIDE * MAX_SIDE];
        double reals[MAX_SIDE * MAX_SIDE];
        for (size_t i = 0; i < G_N_ELEMENTS(integers); i++) {
            int64_t bits = (int64_t)((uint64_t)g_rand_int(random) << 32 | g_rand_int(random));
            integers[i] = bits >> g_rand_int_range(random, (int)trial, 64);
            reals[i] = ldexp((double)integers[i], g_rand_int_range(random, -1080, 960));
        }
        size_t rows = 1 + g_rand_int(random) % MAX_SIDE, columns = 1 + trial % MAX_SIDE;
        const char *name = names[trial % G_N_ELEMENTS(names)];
        expect_round_trip(gs_matrix_of_integers(rows, columns, integers), name);
        expect_round_trip(gs_matrix_of_reals(rows, columns, reals), name);
    }
}

static void expect_start(const char *path, const char *expected)
{
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL));
    cr_expect(g_str_has_prefix(text, expected), "%s holds %s", path, text);
}

Test(save, the_extension_chooses_the_format)
{
    struct gs_matrix *matrix = gs_matrix_of_reals(2, 2, (double[]){0.1, -3, 1e300, INFINITY});
    const char *const starts[] = {"0.1,-3.0\n1e+300,inf\n", "0.1\t-3.0\n", "0.1 -3.0\n",
                                  "\x93NUMPY", "\x1F\x8B"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        cr_assert(gs_matrix_save(matrix, names[i], NULL));
        expect_start(names[i], starts[i]);
    }
    gs_matrix_free(matrix);
}

Test(save, a_bad_name_is_found_up_front)
{
    GError *error = NULL;
    expect_error(gs_matrix_can_save("t.xlsx", &error), &error,
                 "t.xlsx: the name must end in .csv, .tsv, .txt, .npy or .png, or that and .gz.");
    expect_error(gs_matrix_can_save("absent/t.csv", &error), &error,
                 "absent/t.csv: cannot be written: No such file or directory.");
    cr_assert_eq(mkdir("d.csv", 0700), 0);
    expect_error(gs_matrix_can_save("d.csv", &error), &error,
                 "d.csv: this exists and is not a regular file.");
    cr_expect(gs_matrix_can_save("t.csv", NULL));
    cr_expect_neq(access("t.csv", F_OK), 0);
}

Test(save, a_failed_write_leaves_the_old_file_and_nothing_else)
{
    struct gs_matrix *matrix = gs_matrix_of_integers(1, 3, (int64_t[]){1000, 2000, 3000});
    scratch_text("t.csv", "7\n");
    struct rlimit usual;
    cr_assert_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    GError *error = NULL;
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, usual.rlim_max});
    bool ok = gs_matrix_save(matrix, "t.csv", &error);
    setrlimit(RLIMIT_FSIZE, &usual);

    expect_error(ok, &error, "t.csv: cannot be written: File too large.");
    expect_matrix("t.csv", "7");
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    cr_expect(g_dir_read_name(folder) && !g_dir_read_name(folder));
    gs_matrix_free(matrix);
}

Test(save, a_link_and_a_private_mode_are_kept)
{
    cr_assert(chmod(scratch_text("t.csv", "7\n"), 0600) == 0 && symlink("t.csv", "link.csv") == 0);
    expect_round_trip(gs_matrix_of_integers(1, 1, (int64_t[]){8}), "link.csv");
    expect_matrix("t.csv", "8");
    struct stat status;
    cr_expect(stat("t.csv", &status) == 0 && (status.st_mode & 0777) == 0600);
}

// Frees matrix.
static char *printed(struct gs_matrix *matrix)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    gs_matrix_print(matrix, stream);
    fclose(stream);
    gs_matrix_free(matrix);
    return text;
}

Test(print, columns_are_aligned)
{
    g_autofree char *text = printed(gs_matrix_of_integers(2, 2, (int64_t[]){1, -200, 30, 4}));
    cr_expect_str_eq(text, "   1  -200\n  30     4\n");
}

Test(print, a_large_matrix_shows_its_corners)
{
    int64_t values[50 * 40];
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        values[i] = (int64_t)i;
    g_autofree char *text = printed(gs_matrix_of_integers(50, 40, values));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    cr_assert_eq(g_strv_length(lines), 23);
    cr_expect(g_pattern_match_simple("     0     1 * ... *  38    39", lines[0]));
    cr_expect(g_pattern_match_simple("   ...   ... *", lines[10]));
    cr_expect(g_pattern_match_simple("  1960  1961 * ... *1998  1999", lines[20]));
    cr_expect_leq(strlen(lines[20]), 100);
    cr_expect_str_eq(lines[21], "  (50 x 40 in all)");
}
