#include "earth_support.h"
#include "support/block_fault.h"

Test(earth_slow, matches_its_reference_at_the_extremes)
{
    assert_passes(goldstep("sim earth --seeds 10"));
    assert_passes(goldstep("sim earth -G Nodes=1 -G QueueDepth=2 -G TokenWords=4 -G MemoryKiB=2"));
    assert_passes(goldstep("sim earth -G Nodes=64 -G MemoryKiB=1024 -G FrameKiB=512"));
}

static struct outcome with_fault(const char *module, const char *from, const char *to)
{
    return sim_with_fault(formatted("rtl/earth/earth_%s.sv", module), from, to, "earth");
}

Test(earth_slow, catches_a_slot_that_drops_a_second_firing)
{
    struct outcome run = with_fault("slot", "stays ? pending + 1'b1", "stays ? 1");

    assert_fails(run, "mismatch", "");
    assert_has_wave(run);
}

Test(earth_slow, catches_a_terminate_that_passes_a_block_read)
{
    assert_fails(with_fault("issuer", "awaits_copy_q || awaits_add_q", "awaits_add_q"), "mismatch",
                 "out of order");
}

Test(earth_slow, catches_requests_that_hold_up_data)
{
    assert_fails(sim_with_fault("rtl/earth/earth.sv", "issue_data, receive_valid_i[Data]}",
                                "issue_data, receive_valid_i[Data] && !(answer_valid && "
                                "!send_ready_i[Data])}",
                                "earth"),
                 "hang", "no lower class is blocked");
}

Test(earth_slow, has_the_hosts_model_catch_a_block_that_is_shifted_wrongly)
{
    assert_fails(sim_with_fault("rtl/earth/earth_reader.sv", "{shift_q, 3'b0}",
                                "{shift_q[0], 3'b0}",
                                "soc tests/earth/programs/unchecked.tc --mesh 1x1"),
                 "mismatch", "and the host's model \"uick brow\"");
}

Test(earth_slow, lists_the_waiting_slots_or_the_fiber_that_loops)
{
    assert_has_wave(
        assert_fails(goldstep("sim soc " PROGRAMS "/fault_deadlock.tc --mesh 1x1"), "fault",
                     "MAIN.end on node 0 lacks 1 signal; collect.gather on node 0 lacks 1"));
    assert_fails(goldstep("sim soc tests/earth/programs/polls.tc --mesh 1x1"), "fault",
                 "loops for ever, and the other nodes are idle: node 0 at 0x0010");
}

// A pointer's size is the one thing that a sound mesh and the model print differently.
Test(earth_slow, fails_on_output_that_no_schedule_gives)
{
    assert_fails(print("--mesh 1x1", "", "printf(\"%d\\n\", (int)sizeof(void *))"), "mismatch",
                 "the mesh prints \"4\", and the host's model \"8\"");
    assert_fails(print("--mesh 1x1", "",
                       "printf(\"%d at %u\\n\", (int)sizeof(void *), (unsigned)read_cycles())"),
                 "mismatch", "the host's model always prints \"8\"");
    assert_fails(
        print("--mesh 1x1", "", "printf(\"12345678901234567890123%d\\n\", (int)sizeof(void *))"),
        "mismatch", "the mesh prints \"123456789012345678901234\"");
}

Test(earth_slow, names_the_fiber_whose_output_the_end_of_the_run_loses)
{
    assert_fails(goldstep("sim soc tests/earth/programs/leaves.tc -D PROMISED --mesh 2x2"),
                 "mismatch", "the run ended while node 1 was still in chatter");
}

Test(earth_slow, says_when_the_free_frames_are_too_small)
{
    assert_fails(goldstep("sim soc tests/earth/programs/fragments.tc --mesh 1x1"), "fault",
                 "freed frames are too small");
}

Test(earth_slow, says_when_the_hosts_model_cannot_run_a_program)
{
    const char *command = "sim soc tests/earth/programs/polls.tc -D PUTS --mesh 1x1";

    assert_refused(goldstep("%s", command), "--mesh-only leaves the model out");
    assert_passes(goldstep("%s --mesh-only", command));
}

Test(earth_slow, speeds_up_15_times_on_16_nodes)
{
    cr_expect_geq(cycles_of("fib", 23, "1x1") / cycles_of("fib", 23, "4x4"), 15);
    cr_expect_geq(cycles_of("queens", 9, "1x1") / cycles_of("queens", 9, "4x4"), 15);
}

Test(earth_slow, keeps_the_cores_busy_while_they_fetch_operands)
{
    struct outcome run = assert_passes(goldstep("sim soc sw/apps/matrix_multiply.tc --mesh 4x4"));

    cr_assert_geq(sum_over_nodes(run, "busy_cycles") / 16 / field_number(run, "cycles"), 0.9);
}
