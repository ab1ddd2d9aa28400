// The test programs and the applications, on the host's model.

#include "threaded_c/model.h"

static const int node_counts[] = {1, 2, 6, 64};

static void assert_prints(const char *path, const char *flags, const char *expected)
{
    const char *model = build_model(path, flags);

    assert_quiet(compile_for_mesh());
    for (size_t i = 0; i < G_N_ELEMENTS(node_counts); i++) {
        struct outcome outcome = shell("%s -n %d -s %zu", model, node_counts[i], i);

        assert_quiet(outcome);
        cr_assert_str_eq(outcome.output, expected, "%s on %d nodes gives:\n%s", path,
                         node_counts[i], outcome.output);
    }
}

static void assert_prints_as_stated(const char *path)
{
    assert_prints(path, "", stated(path, "Prints", "[0] ", "\n"));
}

static void assert_faults_as_stated(const char *path)
{
    const char *model = build_model(path, "");

    assert_quiet(compile_for_mesh());
    for (int nodes = 1; nodes <= 3; nodes += 2) {
        struct outcome outcome = shell("%s -n %d", model, nodes);

        cr_assert_eq(outcome.status, 1, "%s", path);
        assert_names_fault(path, outcome.messages);
    }
}

Test(threaded_c, all_of_c_works_in_procedures)
{
    for_programs("language", assert_prints_as_stated);
}

Test(threaded_c, the_stress_programs_finish)
{
    for_programs("stress", assert_prints_as_stated);
}

Test(threaded_c, each_fault_is_named)
{
    for_programs("fault", assert_faults_as_stated);
}

Test(threaded_c, the_applications_do_not_depend_on_the_mesh)
{
    assert_prints("sw/apps/fib.tc", "-D N=15", "[0] 610\n");
    assert_prints("sw/apps/queens.tc", "-D N=9", "[0] 352\n");
    assert_prints("sw/apps/tree_search.tc", "-D N=6", "[0] 1181 vertices, smallest key 2318007\n");

    unsigned sum = 0;
    for (int i = 0; i < 24 * 24 * 24; i++) {
        int row = i / (24 * 24), column = i / 24 % 24, ramp = i % 24 / 8 + i % 8;

        sum += (row - ramp) * (column + 1 + ramp);
    }
    assert_prints("sw/apps/matrix_multiply.tc", "-D N=24", formatted("[0] %u\n", sum));
}

static void assert_notices(const char *path, const char *from, const char *to)
{
    struct outcome outcome = shell("%s -n 4", build_model(scratch_mutant(path, from, to), ""));

    cr_assert_eq(outcome.status, 1, "%s does not notice %s", path, to);
    assert_contains(outcome.messages, "aborted");
}

Test(threaded_c, the_applications_check_their_results)
{
    assert_notices("sw/apps/fib.tc", "a + b", "a + a");
    assert_notices("sw/apps/queens.tc", "offset == -above", "0");
    assert_notices("sw/apps/matrix_multiply.tc", "next_b++", "next_b");
    assert_notices("sw/apps/tree_search.tc", "visit, key_of_child(key, child)",
                   "visit, key_of_child(key, child & 3)");
}

Test(threaded_c, the_stress_programs_check_their_data)
{
    assert_notices(PROGRAMS "/stress_block_moves.tc", "TO, SIZE, fetch", "TO, SIZE | 1, fetch");
    assert_notices(PROGRAMS "/stress_get_flood.tc", "offers[node] + i", "offers[0] + i");
    assert_notices(PROGRAMS "/stress_move_flood.tc", "from->source[block]", "from->source[0]");
}
