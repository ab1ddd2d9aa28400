// The host's model: its consoles, its statuses, and the freedom that it takes.

#include "threaded_c/model.h"

// Each node runs the body once. MAIN ends when all have signalled.
static const char *on_every_node(const char *body)
{
    const char *program = formatted("#include <soc.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
                                    "THREADED each(SPTR done) { %s SYNC(done); TERMINATE; }\n"
                                    "THREADED MAIN(void) {\n"
                                    "    for (int i = 0; i < NUM_NODES; i++)\n"
                                    "        INVOKE(i, each, TO_SPTR(end));\n"
                                    "    FIBER end <* NUM_NODES *> { TERMINATE; }\n"
                                    "}\n",
                                    body);

    return build_model(scratch_write("program.tc", program), "");
}

static guint distinct_outputs(const char *model)
{
    g_autoptr(GHashTable) outputs = g_hash_table_new(g_str_hash, g_str_equal);

    for (int seed = 1; seed <= 20; seed++)
        g_hash_table_add(outputs, (char *)shell("%s -n 3 -s %d", model, seed).output);
    return g_hash_table_size(outputs);
}

Test(threaded_c_model, keeps_each_console_apart)
{
    const char *model = on_every_node("printf(\"%d of %u\\n\", NODE_ID, mesh_rows());"
                                      "fputs(\"end\", stderr);");

    cr_assert_str_eq(shell("%s -n 2 -x 1", model).output,
                     "[0] 0 of 2\n[0] end\n[1] 1 of 2\n[1] end\n");
    assert_quiet(shell("%s -n 2 -o %s", model, scratch_path("")));
    cr_assert_str_eq(contents_of(scratch_path("node1.txt")), "1 of 1\nend");
    cr_assert_eq(shell("%s -o %s", model, scratch_path("absent")).status, 2);
    cr_assert_eq(shell("%s -n 65", model).status, 2);
}

Test(threaded_c_model, tells_exits_from_faults)
{
    const char *model = on_every_node("if (NODE_ID == NUM_NODES - 1) puts(\"last\");"
                                      "if (NODE_ID == 1 && NUM_NODES == 2) exit(256);"
                                      "if (NODE_ID == 2 && NUM_NODES == 3) exit(0);"
                                      "if (NODE_ID == 3) *(volatile int *)0 = 1;");
    struct outcome code = shell("%s -n 2", model), crash = shell("%s -n 4", model);

    cr_assert_eq(code.status, 3);
    cr_assert_str_eq(code.messages, "node 1: exit code 256\n");
    assert_quiet(shell("%s -n 3", model));
    cr_assert_eq(crash.status, 1);
    cr_assert_str_eq(crash.messages, "node 3: an address outside memory, in each\n");
    cr_assert_str_eq(crash.output, "[3] last\n");
}

Test(threaded_c_model, catches_a_destination_that_is_on_the_stack)
{
    struct outcome outcome = shell(
        "%s", on_every_node("{ int gone = 0, *to = &gone; PUT_SYNC(1, TO_GLOBAL(to), done); }"));

    cr_assert_eq(outcome.status, 1);
    assert_contains(outcome.messages, "a destination on the stack");
}

Test(threaded_c_model, may_run_other_nodes_while_main_ends)
{
    const char *path =
        scratch_write("early.tc", "#include <stdio.h>\n"
                                  "THREADED late(void) { puts(\"late\"); }\n"
                                  "THREADED MAIN(void) { INVOKE(1, late); TERMINATE; }\n");

    cr_assert_eq(distinct_outputs(build_model(path, "")), 2);
}

// The mesh can, since other nodes steal them while they are being made.
Test(threaded_c_model, takes_more_tokens_from_one_fiber_than_a_node_holds)
{
    const char *path =
        scratch_write("many.tc", "THREADED one(SPTR done) { SYNC(done); TERMINATE; }\n"
                                 "THREADED MAIN(void) {\n"
                                 "    for (int i = 0; i < 200000; i++)\n"
                                 "        TOKEN(one, TO_SPTR(end));\n"
                                 "    FIBER end <* 200000 *> { TERMINATE; }\n"
                                 "}\n");

    assert_quiet(shell("%s", build_model(path, "")));
}

Test(threaded_c_model, a_missing_sync_shows)
{
    const char *right = scratch_write("sum.tc", "#include <stdio.h>\n"
                                                "THREADED one(int *GLOBAL to, SPTR done) {\n"
                                                "    PUT_SYNC(1, to, done); TERMINATE;\n"
                                                "}\n"
                                                "THREADED MAIN(void) {\n"
                                                "    int a = 0, b = 0;\n"
                                                "    TOKEN(one, TO_GLOBAL(&a), TO_SPTR(show));\n"
                                                "    TOKEN(one, TO_GLOBAL(&b), TO_SPTR(show));\n"
                                                "    FIBER show <* 2 *> {\n"
                                                "        printf(\"%d %d\", a, b); TERMINATE;\n"
                                                "    }\n"
                                                "}\n");

    cr_assert_eq(distinct_outputs(build_model(right, "")), 1);
    cr_assert_gt(distinct_outputs(build_model(scratch_mutant(right, "<* 2 *>", ""), "")), 1);
}
