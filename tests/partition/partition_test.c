#include "random_model.h"

#include <math.h>

static const char *const spread = "<task name='f' node='0' start='0'/>\n"
                                  "<task name='g' node='5' start='1'/>\n"
                                  "<task name='h' node='3' start='1'/>\n"
                                  "<task name='k' node='0' start='2'/>\n";

Test(partition, the_brake_is_exact_and_faster_and_its_folders_run)
{
    const char *nodes = scratch_path("nodes");
    struct outcome outcome =
        assert_passes(goldstep("partition sw/apps/brake --steps 30 --emit %s", nodes));
    double step = field_number(outcome, "step_cycles");

    cr_assert_eq(field_number(outcome, "checked"), 30 * 10);
    cr_assert_geq(field_number(outcome, "speedup"), 3);
    cr_assert_leq(field_number(outcome, "speedup"), field_number(outcome, "bound"));
    cr_assert_gt(step, field_number(outcome, "free_message_cycles"));
    cr_assert_float_eq(
        field_number(outcome, "nodes.2.task") + field_number(outcome, "nodes.2.send") +
            field_number(outcome, "nodes.2.wait") + field_number(outcome, "nodes.2.receive"),
        step, 1e-6);
    assert_contains(contents_of(field_text(outcome, "gantt")), "<title>Observer_4: ");
    assert_contains(contents_of(field_text(outcome, "allocation")), "<task name=\"S7_Enable\"");

    // One node looks up the pedal, and only it has the table.
    cr_assert_str_eq(shell("cat %s/node*/brake.h | grep -c Pedal_table", nodes).output, "1\n");
    assert_passes(goldstep("sim soc %s/node*", nodes));
}

Test(partition, inputs_are_taken_by_name_and_outputs_saved_with_every_digit)
{
    const char *inputs = scratch_write("in.csv", "time;ON;n[1];n[0];gain;u\n"
                                                 "0;1;5;2;0,5;0,1\n"
                                                 "1;0;-7;1;2;3\n"
                                                 "2;1;0;0;1;-8\n");
    const char *saved = scratch_path("out.csv"), *nodes = scratch_path("nodes");
    struct outcome outcome =
        assert_passes(goldstep("partition %s --tasks %s --inputs %s --save %s --emit %s",
                               four_tasks(), allocation(spread), inputs, saved, nodes));

    cr_assert_str_eq(contents_of(saved), "y,z,count\n"
                                         "100.05,26.0125,3.0\n"
                                         "106.05,27.5125,-5.0\n"
                                         "-8.0,-1.0,-5.0\n");
    cr_assert_eq(field_number(outcome, "messages"), 4);
    cr_assert_eq(field_number(outcome, "nodes.1.code_bytes"), 0);
    cr_assert_str_eq(field_text(outcome, "nodes.0.tasks.1"), "k");

    // The estimate knows what messages cost.
    double messages =
        field_number(outcome, "step_cycles") - field_number(outcome, "free_message_cycles");
    cr_assert_lt(
        fabs(field_number(outcome, "predicted_cycles") - field_number(outcome, "step_cycles")),
        0.25 * messages);

    const char *code = contents_of(scratch_path("nodes/node5/m.c"));
    assert_contains(code, "void g(void)");
    cr_assert_null(strstr(code, "void f(void)"));
    cr_assert_null(strstr(code, "delay = 100"));
    assert_contains(contents_of(scratch_path("nodes/node5/tasks.xml")), "<output name=\"b\"/>");
}

// 3,600 steps of 17 bytes are more than a node has room for.
Test(partition, state_is_carried_from_one_batch_of_steps_to_the_next)
{
    const char *model = small_model("static int sums[2];\n"
                                    "static int *chosen = sums;\n"
                                    "void f(void) { static unsigned n; *chosen += ++n; }\n"
                                    "void g(void) { rtY.count = sums[0]; }\n"
                                    "void h(void) { U u = rtU; rtY.y = u.u; rtY.z = u.on; }\n"
                                    "void m_step(void) { f(); g(); h(); }\n");
    const char *saved = scratch_path("out.csv"), *nodes = scratch_path("nodes");

    assert_passes(goldstep("partition %s --steps 3600 --tasks %s --save %s --emit %s", model,
                           allocation("<task name='f' node='1'/><task name='g' node='2'/>"
                                      "<task name='h' node='2'/>"),
                           saved, nodes));
    cr_assert(g_str_has_suffix(contents_of(saved), formatted(",%d.0\n", 3600 * 3601 / 2)));
    cr_assert_null(strstr(contents_of(scratch_path("nodes/node2/mesh_tape.c")), ".steps = 3600"));
}

// The delay is updated before it is read, and the scratch is overwritten before it is used.
Test(partition, a_value_outlives_a_write_that_the_allocation_moves_ahead_of_its_use)
{
    const char *model = small_model("static double scratch, delay = 5;\n"
                                    "void f(void) { scratch = rtU.u; }\n"
                                    "void g(void) { rtY.y = scratch + delay; }\n"
                                    "void h(void) { scratch = 7; }\n"
                                    "void k(void) { delay = rtU.gain; }\n"
                                    "void m_step(void) { f(); g(); h(); k(); }\n");

    assert_passes(goldstep(
        "partition %s --steps 4 --tasks %s", model,
        allocation("<task name='k' node='0' start='0'/><task name='f' node='0' start='1'/>"
                   "<task name='h' node='0' start='2'/><task name='g' node='0' start='3'/>")));
}

// Each sends the other more than the network holds, before either receives.
Test(partition, long_messages_may_cross)
{
    const char *model = small_model(
        "static int a[200], b[200];\n"
        "void f(void) { for (int i = 0; i < 200; i++) a[i] = i + rtU.n[0]; }\n"
        "void g(void) { for (int i = 0; i < 200; i++) b[i] = i ^ rtU.n[1]; }\n"
        "void h(void) { for (int i = 0; i < 200; i++) rtY.count += i * b[i]; }\n"
        "void k(void) { int s = 0; for (int i = 0; i < 200; i++) s += i * a[i]; rtY.y = s; }\n"
        "void m_step(void) { f(); g(); h(); k(); }\n");

    assert_passes(goldstep("partition %s --steps 3 --tasks %s", model,
                           allocation("<task name='f' node='0'/><task name='g' node='1'/>"
                                      "<task name='h' node='0'/><task name='k' node='1'/>")));
}

Test(partition, a_model_too_small_to_share_stays_on_one_core)
{
    struct outcome outcome = assert_passes(goldstep(
        "partition %s --steps 5",
        small_model("void m_step(void) { int n = rtU.n[0]; rtY.count = n + rtY.count; }")));

    cr_assert_eq(field_number(outcome, "speedup"), 1);
    cr_assert_eq(field_number(outcome, "messages"), 0);
}

// The analysis reads what clang sees, and the cores run what GCC does.
Test(partition, a_dependence_that_was_missed_fails_the_comparison)
{
    const char *model = small_model("double a;\n"
                                    "void f(void) { a = rtU.u; }\n"
                                    "#ifdef __clang__\n"
                                    "void g(void) { rtY.z = sizeof a; }\n"
                                    "#else\n"
                                    "void g(void) { rtY.z = a; }\n"
                                    "#endif\n"
                                    "void m_step(void) { f(); g(); }\n");
    const char *inputs = scratch_write("in.csv", "u,gain,n[0],n[1],on\n"
                                                 "0,0,0,0,0\n"
                                                 "4.9406564584124654e-324,0,0,0,0\n");
    const char *saved = scratch_path("out.csv");
    struct outcome outcome =
        assert_fails(goldstep("partition %s --inputs %s --save %s --tasks %s", model, inputs, saved,
                              allocation("<task name='f' node='0'/><task name='g' node='1'/>")),
                     "mismatch", "z is 0, expected 4.9406564584124654e-324 (step 1, node 1)");

    cr_assert_str_eq(field_text(outcome, "failure.signal"), "z");
    assert_contains(field_text(outcome, "failure.replay"), "partition");
    cr_assert_not(g_file_test(saved, G_FILE_TEST_EXISTS));
    assert_has_wave(outcome);
}

// Each node uses only some of the bit-fields, and f_step is a subsystem's function.
Test(partition, bit_fields_and_exported_signals_cross_between_nodes)
{
    const char *inputs = scratch_write("in.csv", "u,gain,n[0],n[1],on,In,InBus.a,InBus.b\n"
                                                 "2,0,0,0,0,3,-0.0,5\n");
    const char *saved = scratch_path("out.csv");

    scratch_write("model/more.h", "typedef struct {\nunsigned low : 1;\nunsigned high : 1;\n} F;\n"
                                  "typedef struct { double a, b; } Bus;\n"
                                  "extern double In, Out, Store;\n"
                                  "extern Bus InBus, OutBus, m_B;\n");

    const char *model =
        small_model("#include \"more.h\"\n"
                    "F flags;\ndouble In, Out, Store;\nBus InBus, OutBus, m_B;\n"
                    "const Bus m_rtZBus;\n"
                    "void f_step(void) { flags.low = rtU.u < 1; flags.high = rtU.u > 1; }\n"
                    "void g(void) { rtY.y = flags.high; Out = In * Store; OutBus = m_B = InBus; }\n"
                    "void m_step(void) { f_step(); g(); }\n"
                    "void m_initialize(void) { In = 0.0; InBus = m_rtZBus; Store = 2.0; }\n");
    assert_passes(goldstep("partition %s --inputs %s --save %s --tasks %s", model, inputs, saved,
                           allocation("<task name='f_step' node='0'/><task name='g' node='1'/>")));
    cr_assert_str_eq(contents_of(saved), "y,z,count,Out,OutBus.a,OutBus.b\n"
                                         "1.0,0.0,0.0,6.0,-0.0,5.0\n");
}

Test(partition, a_random_model_is_exact)
{
    check_random_model(1);
}
