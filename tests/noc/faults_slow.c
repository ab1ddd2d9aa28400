// Each of the reference's checks against a fault in the RTL. All the faults are planted in one
// copy, and the environment switches one on, so that they need only one build.

#include "support/command.h"

#define HOTSPOT "--traffic hotspot --rate 1"

static const struct fault {
    const char *file, *from, *to; // FAULT in `to` is true while this fault is on
    const char *options, *packets;
    const char *kind, *words;
} faults[] = {
    {"sender", "{node_i, data,", "{node_i, data ^ Width'(FAULT && data[4:0] == 0) << 9,", "", NULL,
     "mismatch", "is corrupt"},
    {"sender", ", y, x, last}", ", y, x ^ XW'(FAULT), last}", "", "0,0,2\n", "mismatch",
     "node 3 got a word of class 0 from node 0, which has none on the way"},
    {"sender", "(SumW'(x) +", "(SumW'(FAULT && data[0]) + SumW'(x) +", HOTSPOT " --packet 1", NULL,
     "mismatch", "passed by a later packet"},
    {"sender", "= to < NodeW'", "= FAULT || to < NodeW'", "", "0,0,5\n", "mismatch", "misrouted"},
    {"sender", "!is_node && last;", "!is_node && last && !FAULT;", "", "0,0,5\n", "hang",
     "to node 5 is starved, stuck or lost"},
    {"sender", "dropped_o = busy_o", "dropped_o = FAULT && sent_i || busy_o", "", "0,0,1\n",
     "fault", "reports a drop"},
    {"interface", "&& out_ready_i[c]),", "&& (out_ready_i[c] || FAULT && out_last_o[c])),",
     "--stall 0.9", "0,0,1,1\n0,2,3,1000\n", "protocol", "withdrawn"},
    {"interface", ".pop_i (out_valid_o[c]", ".pop_i (!(FAULT && out_last_o[c]) && out_valid_o[c]",
     "", "0,0,1,1\n0,2,3,1000\n", "mismatch", "a duplicate"},
    {"interface", ".push_i(eject", ".push_i(!(FAULT && eject_flit_i[0]) && eject", "", "0,0,1\n",
     "fault", "says that it is empty"},
    {"interface", "{eject_flit_i[0],", "{eject_flit_i[0] || FAULT,", "", NULL, "mismatch",
     "ends in the wrong place"},
    {"interface", "{Vcs{room}}", "{Vcs{room && !(FAULT && !g_class[0].room)}}", "", NULL, "hang",
     "of class 1"},
    {"allocator", "~{Ports{in_packet_q}}", "~{Ports{FAULT ? Ports'(0) : in_packet_q}}", HOTSPOT,
     NULL, "mismatch", "cut into"},
    {"allocator", "keep[o] = ", "keep[o] = FAULT || ", HOTSPOT, NULL, "hang", "is starved"},
    {"node", "leave_valid_o[s*Channels+", "leave_valid_o[(FAULT ? s ^ 3 : s)*Channels+", "",
     "0,0,3\n", "fault", "where XY routing sends"},
    {"node", "busy_o = ", "busy_o = FAULT || ", "", NULL, "fault", "says that it is busy"},
};

static void plant(const char *file, const char *from, const char *to)
{
    const char *name = formatted("share/goldstep/rtl/noc/noc_%s.sv", file);

    scratch_write(name, contents_of(scratch_mutant(scratch_path(name), from, to)));
}

static struct outcome run(size_t number, const char *options, const char *packets)
{
    struct outcome outcome = shell(
        "FAULT=%zu %s sim noc --mesh 2x2 -G Classes=2 -G Vcs=2 -G Depth=2 %s %s %s --json --out %s",
        number, scratch_path("bin/goldstep"), options, packets ? "--traffic" : "",
        packets ? scratch_write("packets.csv", packets) : "", scratch_path("out"));

    outcome.report = json_loads(outcome.output, 0, NULL);
    cr_assert_not_null(outcome.report, "%s", outcome.messages);
    return outcome;
}

Test(noc_faults, each_is_caught_and_has_a_wave)
{
    cr_assert_eq(shell("cp build/bin/goldstep %s && cp -RL build/share/goldstep %s",
                       scratch_path("bin/goldstep"), scratch_path("share/goldstep"))
                     .status,
                 0);
    plant("pkg", "endpackage", "int fault = $c32(\"atoi(getenv(\\\"FAULT\\\"))\");\nendpackage");
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(GString) to = g_string_new(faults[i].to);

        g_string_replace(to, "FAULT", formatted("(noc_pkg::fault == %zu)", i + 1), 0);
        plant(faults[i].file, faults[i].from, to->str);
    }

    assert_passes(run(0, "", NULL));
    assert_passes(run(0, HOTSPOT, NULL));
    for (const struct fault *fault = faults; fault < faults + G_N_ELEMENTS(faults); fault++)
        assert_has_wave(assert_fails(run(fault - faults + 1, fault->options, fault->packets),
                                     fault->kind, fault->words));
}
