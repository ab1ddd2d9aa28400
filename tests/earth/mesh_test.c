// Two meshes serve all of these, and neither fails, so that little is built.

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

Test(earth_mesh, allows_for_how_the_host_prints_doubles)
{
    assert_passes(print(CRAMPED, "volatile double zero = 0; printf(\"%f\\n\", zero / zero)",
                        "printf(\"%.0f\\n\", 0x1p90)"));
}

Test(earth_mesh, leaves_out_a_line_that_the_end_of_the_run_cuts_short)
{
    struct outcome run = assert_passes(goldstep("sim soc tests/earth/programs/leaves.tc " CRAMPED));

    assert_contains(field_text(run, "nodes.1.output"), "a line");
    cr_assert_eq(field_number(run, "host_model.compared"), 1);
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
