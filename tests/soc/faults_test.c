#include "support/command.h"

static struct outcome provoke(const char *function, const char *options)
{
    return goldstep("sim soc tests/soc/programs/faults.c --mesh 2x1 -D FAULT=%s %s", function,
                    options);
}

// The message must name the node and the function, and give an address.
static struct outcome assert_fault(const char *function, const char *words)
{
    struct outcome run = assert_fails(provoke(function, ""), "fault", words);
    const char *message = field_text(run, "failure.message");
    const char *pattern = formatted("node 1.* at 0x001[0-9a-f]{5} in .*\\b%s\\b", function);

    cr_assert(g_regex_match_simple(pattern, message, 0, 0), "%s", message);
    cr_assert(g_str_has_prefix(field_text(run, "output"), "last words"));
    return run;
}

Test(soc_faults, illegal_instruction_is_placed_exactly)
{
    const char *folder = scratch_path("emitted");
    struct outcome run = provoke("illegal", formatted("--emit %s", folder));
    struct outcome symbol = shell("nm %s/node0.elf | grep ' illegal$'", folder);

    cr_assert_str_eq(field_text(assert_fails(run, "fault", ""), "failure.message"),
                     formatted("node 1: illegal instruction 0xffffffff, at 0x%.8s in illegal, "
                               "called from main",
                               symbol.output));
    assert_has_wave(run);
}

Test(soc_faults, access_outside_memory)
{
    assert_fault("read_null", "load outside memory, from 0x00000000");
    assert_fault("write_past_ram", "store outside memory, to 0x00110000");
    assert_fault("call_null", "jump outside memory, to 0x00000000");
    assert_fault("call_unwritten", "jump to 0x0010c000, where nothing was ever written");
}

Test(soc_faults, null_with_a_negative_offset_does_not_reach_the_registers)
{
    assert_fault("write_below_null", "store outside memory, to 0xffffff24");
    assert_fault("write_stack_limit_by_pointer", "store outside memory, to 0xffffff2c");
    assert_fault("read_below_null", "load outside memory, from 0xffffff00");
    assert_fault("write_below_constant_null", "stray store of 0x00000000 to the exit register");
}

Test(soc_faults, misaligned_access)
{
    assert_fault("read_odd", "misaligned load from 0x0010");
    assert_fault("write_odd", "misaligned store to 0x0010");
}

Test(soc_faults, stack_overflow)
{
    assert_fault("recurse", "stack overflow");
    assert_fault("huge_frame", "stack overflow");
    assert_fault("stack_into_heap", "stack overflow");
}

Test(soc_faults, exit_code_and_assertion)
{
    cr_assert_eq(field_number(assert_fault("exit_code", "exit code 3"), "exit_code"), 3);
    assert_contains(field_text(assert_fault("false_assertion", "aborted"), "output"), "zero == 1");
}

Test(soc_faults, bad_messages)
{
    assert_fault("send_nowhere", "node 2, which is not in the mesh");
    assert_fault("send_large_id", "id 4096");
    assert_fault("receive_too_much", "9 bytes is too large");
    assert_fault("wait_behind_too_much", "no memory for an unexpected message of 16 bytes");
}

Test(soc_faults, deadlock)
{
    assert_fault("wait_for_nothing", "every node is waiting, with nothing in flight");
    assert_fault("spin_on_a_flag", "every node is waiting, with nothing in flight");
    assert_fault("flood_itself", "none has room for");
}

Test(soc_faults, endless_work_stops_at_the_limit)
{
    struct outcome run = assert_fails(provoke("count_for_ever", "--cycles 5000"), "hang",
                                      "in count_for_ever, called from main");

    cr_assert_eq(field_number(run, "cycles"), 5000);
}

Test(soc_faults, program_too_large_says_by_how_much)
{
    const char *source = scratch_write("large.c", "char a[65536];\nint main() { return a[9]; }");
    struct outcome run =
        assert_refused(goldstep("sim soc %s", source), "too large for the RAM by ");
    const char *message = field_text(run, "message");
    long excess = strtol(strstr(message, "RAM by ") + 7, NULL, 10);

    cr_assert(excess > 1000 && excess < 8000, "%s", message);
    assert_contains(message, formatted("it takes %ld ", 65536 + excess));
}

Test(soc_faults, bad_input_is_refused)
{
    const char *app = "sw/apps/flood.c";

    assert_refused(goldstep("sim soc --mesh 9x1"), "from 1x1 to 8x8");
    assert_refused(goldstep("sim soc --mesh 2x2 -G Cols=3"), "Cols");
    assert_refused(goldstep("sim soc -G MemoryKiB=2048"), "from 1 to 1024");
    assert_refused(goldstep("sim soc missing.c"), "missing.c: there is no such file");
    assert_refused(goldstep("sim soc Makefile"), "Makefile is neither");
    assert_refused(goldstep("sim soc %s %s", app, app), "2 programs and the mesh has 6 nodes");
    assert_refused(goldstep("sim soc %s", scratch_write("a.c", "int x;\n")), "defines main()");
    assert_refused(goldstep("sim soc %s", scratch_write("b.c", "\nint main( {\n")), "b.c:2:");
    assert_refused(
        goldstep("sim soc %s", scratch_write("c.c", "int lost(void);\nint main() { lost(); }\n")),
        "undefined reference to `lost'");
    assert_refused(goldstep("sim soc %s", scratch_write("d.elf", "text")), "nor an ELF file");
}

Test(soc_faults, foreign_elf_is_refused_with_the_reason)
{
    const char *source = scratch_write("start.s", ".globl _start\n_start: j _start\n");
    const char *elf = scratch_path("start.elf");
    const char *gcc = formatted("riscv64-unknown-elf-gcc -nostdlib %s -o %s", source, elf);

    shell("%s", gcc);
    assert_refused(goldstep("sim soc %s", elf), "32-bit RISC-V");
    shell("%s -march=rv32imc -mabi=ilp32", gcc);
    assert_refused(goldstep("sim soc %s", elf), "compressed");
    shell("%s -march=rv32im -mabi=ilp32", gcc);
    assert_refused(goldstep("sim soc %s", elf), "a node starts at 0x100000");
    shell("%s -march=rv32im -mabi=ilp32 -T sw/runtime/soc.ld && truncate -s 200 %s", gcc, elf);
    assert_refused(goldstep("sim soc %s", elf), "cut short");
}

Test(soc_faults, elf_with_no_runtime_still_has_its_place_named)
{
    const char *source = scratch_write(
        "bare.s", ".globl _start\n.type _start, @function\n_start: nop; ebreak\n.size _start, 8\n");
    const char *elf = scratch_path("a.out");

    shell(
        "riscv64-unknown-elf-gcc -nostdlib -march=rv32im -mabi=ilp32 -T sw/runtime/soc.ld %s -o %s",
        source, elf);
    assert_fails(goldstep("sim soc %s --mesh 2x1", elf), "fault",
                 "node 0: ebreak, at 0x00100004 in _start");
}
