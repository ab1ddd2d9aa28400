#include "random_model.h"

static void check_targets(const char *model, double speedup)
{
    struct outcome outcome =
        assert_passes(goldstep("partition sw/apps/%s --mesh 2x3 -G MemoryKiB=32", model));
    double step = field_number(outcome, "step_cycles");

    cr_assert_eq(field_number(outcome, "steps"), 1000);
    cr_assert_geq(field_number(outcome, "speedup"), speedup);
    cr_assert_leq(field_number(outcome, "speedup"), field_number(outcome, "bound"));
    cr_assert_leq(step, 1.15 * field_number(outcome, "free_message_cycles"));
    for (unsigned node = 0; node < 6; node++)
        cr_assert_leq(field_number(outcome, formatted("nodes.%u.code_bytes", node)),
                      0.6 * field_number(outcome, "single_code_bytes"));
}

Test(partition_apps, the_pid_controller_meets_its_targets)
{
    check_targets("pid", 1.5);
}

Test(partition_apps, the_brake_meets_its_targets)
{
    check_targets("brake", 3);
}

// PARTITION_SEEDS=FIRST-LAST tries others.
Test(partition_random, many_models_are_exact)
{
    const char *range = g_getenv("PARTITION_SEEDS") ? g_getenv("PARTITION_SEEDS") : "2-13";
    char *end;
    guint32 first = strtoul(range, &end, 10), last = *end ? strtoul(end + 1, NULL, 10) : first;

    for (guint32 seed = first; seed <= last; seed++)
        check_random_model(seed);
}

Test(partition_faults, a_message_that_is_not_taken_in_fails_the_comparison)
{
    const char *path = "sw/partition/node/mesh_node.c";
    const char *mutant =
        scratch_mutant(path, "*next++ = NETWORK_RECEIVE;", "next++, NETWORK_RECEIVE;");
    const char *copy = scratch_path("copy");
    struct outcome outcome =
        shell("mkdir -p %1$s && cp -RL build/bin build/libexec build/share %1$s && "
              "rm -r %1$s/share/goldstep/libexec && ln -s ../../libexec %1$s/share/goldstep && "
              "cp %2$s %1$s/share/goldstep/%3$s && "
              "%1$s/bin/goldstep partition sw/apps/pid --steps 5 --out %1$s/out",
              copy, mutant, path);

    cr_assert_eq(outcome.status, 1, "%s", outcome.messages);
    assert_contains(outcome.output, "FAIL  mismatch");
}

Test(partition_faults, a_model_that_faults_is_reported_with_its_place)
{
    const char *model = small_model("static int *nowhere;\n"
                                    "void m_step(void) { rtY.count = *nowhere + rtU.on; }\n");

    assert_fails(goldstep("partition %s --steps 2", model), "fault", "the original, on one core: ");
}

// Node 1 never gets the bits, and so makes a NaN of its own.
Test(partition_faults, nans_that_differ_in_more_than_sign_fail_the_comparison)
{
    const char *model = small_model("#include <string.h>\n"
                                    "unsigned long long bits = 0x7ff8000000000000;\n"
                                    "void f(void) { bits++; }\n"
                                    "#ifdef __clang__\n"
                                    "void g(void) { rtY.z = sizeof bits; }\n"
                                    "#else\n"
                                    "void g(void) { memcpy(&rtY.z, &bits, 8); }\n"
                                    "#endif\n"
                                    "void m_step(void) { f(); g(); }\n");

    assert_fails(goldstep("partition %s --steps 1 --tasks %s", model,
                          allocation("<task name='f' node='0'/><task name='g' node='1'/>")),
                 "mismatch", "z is nan(0x7ff8000000000000), expected nan(0x7ff8000000000001)");
}

Test(partition_files, a_wave_that_was_asked_for_is_named)
{
    struct outcome outcome =
        assert_passes(goldstep("partition %s --mesh 1x1 --steps 1 --waves", four_tasks()));

    cr_assert(g_file_test(field_text(outcome, "waves.0.wave"), G_FILE_TEST_EXISTS));
}

Test(partition_files, a_second_run_replaces_only_what_the_first_wrote)
{
    const char *nodes = scratch_path("nodes"), *chosen = scratch_path("nodes/app.xml");
    const char *run = formatted("partition %s --steps 3 --emit %s", four_tasks(), nodes);
    const char *on_node_5 = "<tasks><task name='f' node='5'/><task name='g' node='5'/>"
                            "<task name='h' node='5'/><task name='k' node='5'/></tasks>";

    assert_passes(goldstep("%s", run));
    assert_passes(goldstep("%s --tasks %s", run, chosen));
    assert_passes(goldstep("%s", run));
    scratch_write("nodes/node0/notes.txt", "mine");
    scratch_write("nodes/app.xml", on_node_5);
    assert_refused(goldstep("%s", run), "app.xml would be overwritten");

    assert_passes(goldstep("%s --tasks %s", run, chosen));
    cr_assert_str_eq(contents_of(chosen), on_node_5);
    cr_assert_str_eq(shell("ls %s/node0", nodes).output, "mesh_node.c\nnotes.txt\ntasks.xml\n");

    scratch_write("nodes/node5/m.c", "edited");
    assert_refused(goldstep("%s --tasks %s", run, chosen), "node5/m.c would be overwritten");
    cr_assert_str_eq(contents_of(scratch_path("nodes/node5/m.c")), "edited");
}
