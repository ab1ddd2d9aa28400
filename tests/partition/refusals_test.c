// All of these end before anything is simulated.

#include "partition_support.h"

static void assert_code_refused(const char *code, const char *words)
{
    assert_refused(goldstep("partition %s", small_model(code)), words);
}

static void assert_tasks_refused(const char *tasks, const char *words)
{
    assert_refused(goldstep("partition %s --tasks %s", four_tasks(), allocation(tasks)), words);
}

static void assert_inputs_refused(const char *table, const char *words)
{
    assert_refused(
        goldstep("partition %s --inputs %s", four_tasks(), scratch_write("in.csv", table)), words);
}

Test(partition_refusals, code_that_cannot_be_followed_is_named_by_its_line)
{
    assert_code_refused("int sensor(void);\nvoid m_step(void) {\nrtY.y = sensor(); }",
                        "m.c:3: sensor is defined in none of the model's files");
    assert_code_refused("extern int level;\nvoid m_step(void) { rtY.y = level; }",
                        "m.c:2: level is defined in none");
    assert_code_refused("void (*hook)(void);\nvoid m_step(void) { hook(); }",
                        "m.c:2: a call through a pointer");
    assert_code_refused("void m_step(void) {\ngoto end;\nend: rtY.y = 1; }", "m.c:2: `goto`");
    assert_code_refused("void m_step(void) {\nif (rtU.on)\nreturn;\nrtY.y = 1; }",
                        "m.c:3: a return before the end");
    assert_code_refused("int f(int n) {\nreturn n ? f(n - 1) : 0; }\n"
                        "void m_step(void) { rtY.y = f(rtU.on); }",
                        "m.c:2: recursion");
    assert_code_refused("void m_step(void) {\nrtY.y = *(volatile int *)0x4000; }",
                        "m.c:2: an integer is cast to a pointer");
    assert_code_refused("void m_step(void) {\nrtY.count = (int)&rtU; }",
                        "m.c:2: a pointer is cast to an integer");
    assert_code_refused("#include <string.h>\nvoid m_step(void) { double *p = &rtY.y;\n"
                        "memcpy(&rtY.count, &p, 4); }",
                        "m.c:3: a pointer is stored as something else");
    assert_code_refused("void m_step(void) {\n__asm__(\"nop\"); }", "m.c:2: assembly language");
    assert_code_refused(
        "void m_step(void) {\nswitch (rtU.on) { case 0: if (rtU.u) { case 1:; } } }",
        "m.c:2: each case must stand directly");
    assert_code_refused("void m_step(void) {\nfor (;;) rtY.y++; }",
                        "m.c:2: this statement never ends");
    assert_code_refused("void m_step(void) {\n#define GAIN 2\nrtY.y = GAIN; }", "m.c:1: a #define");
}

Test(partition_refusals, other_kinds_of_generated_code_say_what_to_change)
{
    assert_code_refused(
        "void m_step(void);\nvoid solve(void) { m_step(); }\n"
        "void m_step(void) { solve(); }",
        "m.c:2: m_step is called from within the model, as a continuous solver does");
    assert_code_refused("void m_step(U *u) {}", "m.c:1: m_step takes arguments");
    assert_code_refused("void m_initialize(void) {}\nvoid m_step0(void) {}",
                        "m.c:2: the model has a step function for each rate");
    assert_code_refused("void m_step(void) {\nrtY.y = ; }", "m.c:2: expected expression");
    assert_code_refused("void run(void) {}", "no C file here defines a function MODEL_step");
    assert_refused(goldstep("partition %s", scratch_path("absent")), "there is no such folder");
}

// The tasks show which function was taken for the step.
Test(partition_refusals, a_subsystem_is_not_taken_for_the_model)
{
    const char *model = small_model("void ramp_step(void) { rtY.y++; }\n"
                                    "void m_step(void) { ramp_step(); }\n");

    assert_refused(goldstep("partition %s --tasks %s", model, allocation("")),
                   "leaves out the task 'ramp_step'");
    assert_code_refused("void a_step(void) {}\nvoid b_step(void) {}", "two models, a and b");
}

Test(partition_refusals, a_stale_copy_of_a_file_is_never_used_in_its_place)
{
    scratch_write("model/gain (old).c", "double gain = 1;\nint f(void) { return 1; }\n");
    scratch_write("model/gain.c", "double gain = 2;\nint f(void) { return 2; }\n");
    assert_code_refused("extern double gain;\nvoid m_step(void) { rtY.y = gain; }",
                        "m.c:2: gain is defined in both gain (old).c and gain.c");
    assert_code_refused("int f(void);\nvoid m_step(void) { rtY.y = f(); }",
                        "m.c:2: f is defined in both");
    scratch_write("model/m - Copy.c", "void m_step(void) {}\n");
    assert_code_refused("void m_step(void) { rtY.y = 1; }", "m_step is defined in both");
}

Test(partition_refusals, a_model_with_no_output_is_never_a_pass)
{
    scratch_write("bare/m.c", "static int n;\nvoid m_step(void) { n++; }\n");
    assert_refused(goldstep("partition %s", scratch_path("bare")), "nothing to compare");
}

Test(partition_refusals, an_allocation_says_which_task_or_node_is_wrong)
{
    assert_tasks_refused("<task name='ff' node='0'/>", "app.xml:2: m has no task 'ff'");
    assert_tasks_refused("<task name='f' node='6'/>",
                         "task 'f' is on node '6', but the mesh has nodes 0 to 5");
    assert_tasks_refused("<task name='f'/>", "task 'f' has no node");
    assert_tasks_refused("<task name='f' node='0' start='soon'/>", "starts at 'soon'");
    assert_tasks_refused("<task name='f' node='0'/>\n<task name='f' node='1'/>",
                         "app.xml:3: task 'f' is already on line 2");
    assert_tasks_refused("<task name='f' node='0'/><task name='h' node='0'/>",
                         "leaves out the tasks 'g', 'k'");
    assert_tasks_refused("<job name='f'/>", "<job> stands where <task> should");
    assert_tasks_refused("<task name='f'>", "app.xml:3: this is not XML");
}

Test(partition_refusals, an_allocation_must_agree_with_the_dependences)
{
    const char *others = "<task name='g' node='1'/><task name='h' node='2'/>";

    assert_tasks_refused(
        formatted("<task name='f' node='0' start='2'/><task name='k' node='0' start='1'/>%s",
                  others),
        "'f' starts after 'k' on node 0");
    assert_tasks_refused(
        formatted("<task name='f' node='0' start='2'/><task name='k' node='0' start='1'/>%s",
                  others),
        "'k' needs b from 'g'");
    assert_tasks_refused(formatted("<task name='f' node='0'><preds><pred name='g'/></preds></task>"
                                   "<task name='k' node='3'/>%s",
                                   others),
                         "'f' is listed as a successor of 'g'");
    assert_tasks_refused(
        formatted("<task name='f' node='0'><succs><succ name='g' node='4'/></succs></task>"
                  "<task name='k' node='3'/>%s",
                  others),
        "task 'g' is on node 4 here, but on node 1 on line 2");
}

// The tasks show in what an empty allocation leaves out.
Test(partition_refusals, statements_that_share_a_pointer_or_a_hidden_static_are_one_task)
{
    const char *model = small_model("static double next(void) { static int n; return n++; }\n"
                                    "void m_step(void) {\n"
                                    "  double *p, a, b, c;\n"
                                    "  /* Switch: '<S1>/Pick one' */\n"
                                    "  p = rtU.on ? &rtY.y : &rtY.z;\n"
                                    "  *p = 1;\n"
                                    "  a = next();\n"
                                    "  b = 2;\n"
                                    "  c = next();\n"
                                    "  rtY.count = a + b + c;\n"
                                    "}\n");

    assert_refused(goldstep("partition %s --tasks %s", model, allocation("")),
                   "leaves out the tasks 'S1_Pick_one', 'n', 'count'");
}

Test(partition_refusals, inputs_must_fit_the_model)
{
    assert_inputs_refused("u,gain,n[0],on\n1,1,1,1\n", "no column is headed 'n[1]'");
    assert_inputs_refused("u,U,gain,n[0],n[1],on,u\n1,1,1,1,1,1,1\n",
                          "more than one column is headed 'u'");
    assert_inputs_refused("1,2\n", "there is no header, and 2 columns for the 5 inputs");
    assert_inputs_refused("u,gain,n[0],n[1],on\n1,1,1,1,1\n1,1,1,32768,1\n",
                          "in.csv:3: column 4: n[1] takes a whole number from -32768 to 32767");
    assert_inputs_refused("u,gain,n[0],n[1],on\n1,1,0.5,1,1\n", "not 0.5");
    assert_inputs_refused("u,gain,n[0],n[1],on\n1,1,1,1,2\n",
                          "on takes a whole number from 0 to 1");
    assert_inputs_refused("u,gain,n[0],n[1],on\n1,1e39,1,1,1\n", "too large for gain");
}

Test(partition_refusals, options_are_checked)
{
    assert_refused(goldstep("partition"), "takes one folder");
    assert_refused(goldstep("partition sw/apps/pid --mesh 9x1"), "--mesh takes");
    assert_refused(goldstep("partition sw/apps/pid -G Width=8"), "-G takes MemoryKiB=N");
    assert_refused(goldstep("partition sw/apps/pid --steps 0"), "steps");
    assert_refused(goldstep("partition sw/apps/pid --steps 2 --inputs a.csv"), "no use beside it");
    assert_contains(shell("goldstep partition --help").output, "Example:\n  goldstep partition");
}

Test(partition_refusals, no_file_of_the_users_is_overwritten)
{
    const char *inputs = scratch_write("in.csv", "u,gain,n[0],n[1],on\n1,1,1,1,1\n");
    const char *model = four_tasks(), *own = scratch_write("model/app.xml", "mine");

    assert_refused(goldstep("partition %s --inputs %s --save %s", model, inputs, inputs),
                   "an input of this run");
    assert_refused(goldstep("partition %s --emit %s", model, model),
                   "app.xml would be overwritten");
    cr_assert_str_eq(contents_of(own), "mine");
}
