// Two meshes serve all of these, and only the smaller one fails, so that little is built.

#include "earth_support.h"

// Three nodes, for moves among three, with the shortest queues.
#define CRAMPED "--mesh 3x1 -G QueueDepth=2"

Test(earth_mesh, takes_at_most_35_cycles_for_an_instance_of_fib)
{
    enum { INSTANCES = 2 * 4181 - 1 };

    cr_assert_leq(cycles_of("fib", 18, "1x1") / INSTANCES, 35);
}

Test(earth_mesh, switches_fibers_in_4_cycles_as_its_timeline_shows)
{
    const char *path = scratch_path("fibers.json");
    struct outcome run = assert_passes(
        goldstep("sim soc tests/earth/programs/spawns.tc --mesh 1x1 --timeline %s", path));
    json_auto_t *timeline = json_load_file(path, 0, NULL);
    const json_t *event;
    json_int_t end = 0, fibers = 0;
    size_t i;

    json_array_foreach (json_object_get(timeline, "traceEvents"), i, event) {
        if (!json_says(event, "ph", "X"))
            continue;
        cr_assert_str_eq(json_text(event, "name"), !fibers      ? "MAIN"
                                                   : fibers % 2 ? "MAIN.even"
                                                                : "MAIN.odd");
        if (fibers++)
            cr_assert_eq(json_whole(event, "ts") - end, 4);
        end = json_whole(event, "ts") + json_whole(event, "dur");
    }
    cr_assert_eq(fibers, 21);
    cr_assert_eq(field_number(run, "nodes.0.fibers"), 21);
}

Test(earth_mesh, shares_out_tokens_and_reports_each_node)
{
    enum { LEAVES = 610, PARENTS = LEAVES - 1 };
    struct outcome run = assert_passes(goldstep("sim soc sw/apps/fib.tc -D N=14 " CRAMPED));

    cr_assert_str_eq(field_text(run, "output"), "377\n");
    cr_assert_eq(sum_over_nodes(run, "fibers"), LEAVES + 2 * PARENTS + 2);
    for (int i = 1; i < 3; i++) {
        double busy = field_number(run, formatted("nodes.%d.busy_cycles", i));

        cr_assert_gt(field_number(run, formatted("nodes.%d.tokens_stolen", i)), 0);
        cr_assert(busy > field_number(run, "cycles") / 2 && busy < field_number(run, "cycles"));
    }
    assert_contains(shell("goldstep sim soc sw/apps/fib.tc -D N=14 " CRAMPED).output,
                    formatted(" %.0f %8.0f\n", field_number(run, "nodes.2.fibers"),
                              field_number(run, "nodes.2.tokens_stolen")));
}

static void assert_runs_cramped(const char *path)
{
    struct outcome run = assert_passes(goldstep("sim soc %s " CRAMPED, path));

    cr_assert_str_eq(field_text(run, "output"), stated(path, "Prints", "", "\n"), "%s", path);
    cr_assert_eq(field_number(run, "host_model.varying"), 0, "%s", path);
}

Test(earth_mesh, survives_the_stress_programs_with_the_shortest_queues)
{
    for_programs("stress", assert_runs_cramped);
}

static struct outcome assert_fault(const char *name, const char *words)
{
    return assert_fails(goldstep("sim soc " PROGRAMS "/fault_%s.tc --mesh 1x1", name), "fault",
                        words);
}

Test(earth_mesh, names_each_fault_with_its_node_and_procedure)
{
    assert_has_wave(assert_fault("node", "node 0: bad node number 1, in a mesh of 1, in MAIN"));
    assert_fault("address", "node 0: global address 0x00000000 is outside memory");
    assert_fault("count", "node 0: the count of MAIN.end is below zero");
    assert_fault("freed_frame", "node 0: signal to a freed frame: slot 0 of an instance of brief");
    assert_fault("ready_fiber", "node 0: hasty terminates while another of its fibers is ready");
    assert_fault("slot", "node 0: signal to 0x00000000, which is not a slot");
    assert_fault("deadlock", "MAIN.end on node 0 lacks 1 signal; collect.gather on node 0 lacks 1");
    assert_fails(goldstep("sim soc tests/earth/programs/polls.tc --mesh 1x1"), "fault",
                 "loops for ever, and the other nodes are idle: node 0 at 0x0010");
}

static struct outcome print(const char *mesh, const char *say, const char *finally)
{
    return goldstep("sim soc tests/earth/programs/prints.tc %s -D 'SAY=%s' -D 'FINALLY=%s'", mesh,
                    say, finally);
}

Test(earth_mesh, lets_output_depend_on_the_schedule)
{
    struct outcome lines = assert_passes(print(CRAMPED, "printf(\"%d\\n\", i)", ""));
    struct outcome digits = assert_passes(print(CRAMPED, "printf(\"%d\", i)", "puts(\"\")"));
    struct outcome places =
        assert_passes(print(CRAMPED, "printf(\"%d on %d\\n\", i, NODE_ID)",
                            "printf(\"%.17f\\n%u\\n\", 0.1, (unsigned)read_cycles())"));

    cr_assert_eq(field_number(lines, "host_model.compared"), 12);
    cr_assert_str_eq(field_text(digits, "host_model.unit"), "character");
    cr_assert_eq(field_number(digits, "host_model.compared"), 14);
    cr_assert_eq(field_number(places, "host_model.compared"), 1);
    cr_assert_eq(field_number(places, "host_model.varying"), 13);
}

// A pointer's size is the one thing that a sound mesh and the model print differently.
Test(earth_mesh, fails_on_output_that_no_schedule_gives)
{
    assert_fails(print("--mesh 1x1", "", "printf(\"%d\\n\", (int)sizeof(void *))"), "mismatch",
                 "the mesh prints \"4\", and the host's model \"8\"");
    assert_fails(print("--mesh 1x1", "",
                       "printf(\"%d at %u\\n\", (int)sizeof(void *), (unsigned)read_cycles())"),
                 "mismatch", "the host's model always prints \"8\"");
}

Test(earth_mesh, refuses_bad_input)
{
    const char *fib = "sw/apps/fib.tc";

    assert_refused(
        goldstep("sim soc %s", scratch_write("a.tc", "\nTHREADED MAIN(void) { x++; }\n")),
        "a.tc:2:");
    assert_refused(goldstep("sim soc %s %s --mesh 2x1", fib, fib), "give only one");
    assert_refused(goldstep("sim soc %s --timeline %s", fib, fib), "must end in .json");
    assert_refused(goldstep("sim soc --timeline a.json"), "is not Threaded-C");
    assert_refused(goldstep("sim soc %s -G TokenWords=100", fib), "a power of two");
    assert_refused(goldstep("sim soc %s -G MemoryKiB=8", fib), "less 4 for frames");
    assert_refused(print("", "send_message(0, 0, &i, 4)", ""), "cannot send or receive messages");
}
