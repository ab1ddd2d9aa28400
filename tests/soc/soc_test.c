// Two meshes serve all of these, 1x1 and 2x1, so that little is built.

#include "soc_support.h"

Test(soc, runs_the_applications_on_one_node)
{
    assert_applications(1, 1);
}

Test(soc, runs_the_applications_on_two_nodes)
{
    assert_applications(2, 1);
}

Test(soc, runs_the_built_in_program_from_any_state)
{
    assert_prints(goldstep("sim soc --mesh 2x1 --seeds 4 --reset-cycles 1 --cycles 10"),
                  flood_output(2));
}

Test(soc, takes_at_most_1_3_cycles_an_instruction)
{
    struct outcome run = assert_passes(goldstep("sim soc sw/apps/kernels.c --mesh 1x1"));
    g_auto(GStrv) lines = g_strsplit(field_text(run, "output"), "\n", -1);

    cr_assert_eq(g_strv_length(lines), 6 + 1);
    for (int i = 0; i < 6; i++) {
        double cycles = g_ascii_strtod(lines[i] + 16, NULL);
        cr_expect(cycles >= 1 && cycles <= 1.3, "%s", lines[i]);
    }
}

Test(soc, passes_a_word_in_at_most_60_cycles)
{
    struct outcome run = assert_passes(goldstep("sim soc sw/apps/latency.c --mesh 2x1"));
    g_auto(GStrv) lines = g_strsplit(field_text(run, "output"), "\n", -1);

    cr_assert_eq(g_strv_length(lines), 2 + 1);
    for (int i = 0; i < 2; i++) {
        long cycles = strtol(strchr(lines[i], ':') + 1, NULL, 10);
        cr_expect(cycles > 0 && cycles <= 60, "%s", lines[i]);
    }
}

Test(soc, delivers_messages_of_any_size_at_any_time)
{
    assert_prints(goldstep("sim soc tests/soc/programs/messages.c --mesh 2x1"),
                  "fast_sender_is_held_back\nevery_size_and_alignment\nin_order_for_each_id\n"
                  "at_every_moment\nboth_flood\nboth_send_large_ones_first\n");
}

Test(soc, has_a_c_library)
{
    assert_prints(goldstep("sim soc tests/soc/programs/library.c --mesh 1x1"),
                  "1 0 42 7 1\ncause 11; the heap ends; own is 8\n1x1 -5000000000 1.5e-07\n"
                  "goodbye\n");
}

Test(soc, counts_a_cycle_as_a_microsecond)
{
    assert_prints(goldstep("sim soc tests/soc/programs/clocks.c --mesh 1x1"), "0 1 1\n");
}

static const char *greeter(const char *name, const char *words)
{
    return scratch_write(name, formatted("#include <stdio.h>\nint shared(void);\n"
                                         "int main(void) { printf(\"%s %%d\\n\", shared()); }\n",
                                         words));
}

Test(soc, gives_each_node_its_own_program)
{
    const char *shared = scratch_write("shared.c", "int shared(void) { return NUMBER; }\n");
    const char *first = greeter("FIRST.C", "one");
    const char *folder = kept(g_path_get_dirname(greeter("second/main.c", "two")));
    const char *out = scratch_path("emitted");
    struct outcome run =
        goldstep("sim soc %s %s %s -DNUMBER=5 --mesh 2x1 --emit %s", first, shared, folder, out);

    assert_prints(run, "one 5\ntwo 5\n");
    cr_assert_str_eq(field_text(run, "nodes.1.output"), "two 5\n");
    cr_assert_gt(field_number(run, "nodes.1.instructions"), 100);
    cr_assert_gt(field_number(run, "nodes.1.cycles"), field_number(run, "nodes.1.instructions"));
    cr_assert_leq(field_number(run, "nodes.1.cycles"), field_number(run, "cycles"));

    struct outcome text = shell("goldstep sim soc %s/node1.elf %s/node0.elf --mesh 2x1", out, out);
    assert_contains(text.output, "[0] two 5\n");
    assert_contains(text.output, "[1] one 5\n");
}

Test(soc, sees_a_changed_header)
{
    const char *source = scratch_write(
        "main.c", "#include <stdio.h>\n#include \"word.h\"\nint main(void) { puts(WORD); }\n");

    scratch_write("word.h", "#define WORD \"old\"\n");
    assert_prints(goldstep("sim soc %s --mesh 1x1", source), "old\n");
    scratch_write("word.h", "#define WORD \"new \\xff\"\n");
    assert_prints(goldstep("sim soc %s --mesh 1x1", source), "new \xef\xbf\xbd\n");
}

Test(soc, does_not_emit_over_an_input)
{
    const char *source = scratch_write("ok.c", "int main(void) { return 0; }\n");
    const char *folder = scratch_path("elf");

    assert_passes(goldstep("sim soc %s --mesh 2x1 --emit %s", source, folder));
    assert_refused(goldstep("sim soc %s %s/node0.elf --mesh 2x1 --emit %s", source, folder, folder),
                   "would overwrite");
}

Test(soc, lets_a_poll_take_in_messages_once_memory_is_freed)
{
    assert_passes(goldstep("sim soc tests/soc/programs/full_heap.c --mesh 2x1"));
}
