#include "support/command.h"

// The driver does `reaction` once it has seen that it is running a mutant, as it sees every one.
static struct outcome mutate_with(const char *reaction)
{
    const char *driver = scratch_write(
        "driver.c", formatted("#include \"dut.h\"\n"
                              "#include <signal.h>\n#include <time.h>\n#include <unistd.h>\n"
                              "static dut_dut *dut;\n"
                              "static int see(int a) {\n"
                              "  dut->in.a = a; gs_sim_step(dut->sim); return dut->out.y; }\n"
                              "static void compare(void) { gs_sim_check(dut->sim, \"1\", 1, 1); }\n"
                              "static void work(double seconds) {\n"
                              "  for (clock_t end = clock() + seconds * CLOCKS_PER_SEC;"
                              "       clock() < end;) for (volatile int i = 0; i < 99999; i++); }\n"
                              "int main(void) {\n"
                              "  dut = dut_open();\n"
                              "  if (!see(0) || see(1)) { %s }\n"
                              "  for (int i = 0; i < 30; i++) compare();\n"
                              "  gs_sim_close(dut->sim);\n"
                              "}\n",
                              reaction));

    return goldstep("mutate %s %s --mutants 1 --init zero",
                    scratch_write("dut.sv", "module dut(input a, output y);\n"
                                            "assign y = !a;\nendmodule\n"),
                    driver);
}

static void assert_killed(const char *reaction, const char *kind)
{
    cr_assert_str_eq(field_text(assert_passes(mutate_with(reaction)), "killed.0.kind"), kind);
}

Test(mutate, a_crash_kills)
{
    assert_killed("raise(SIGSEGV);", "crash");
}

Test(mutate, a_driver_that_spins_or_compares_for_ever_is_cut_short)
{
    assert_killed("for (;;) work(1);", "endless");
    assert_killed("for (;;) { see(0); compare(); }", "endless");
}

Test(mutate, a_survivor_may_be_slow_or_be_kept_waiting)
{
    assert_fails(mutate_with("for (int i = 0; i < 8; i++) { work(0.5); compare(); }"), "fault",
                 "1 of 1 mutants survives");
    assert_fails(mutate_with("sleep(4);"), "fault", "1 of 1 mutants survives");
}

static struct outcome mutate_matmul(int seed)
{
    return assert_passes(
        goldstep("mutate --block matmul -G Rows=2 -G Cols=2 --random 3x3x3 --mutants 8 "
                 "--only matmul_cell.sv --min-killed 1 --watchdog 1000 --seed %d",
                 seed));
}

Test(mutate, a_block_takes_its_own_options_and_a_seed_picks_the_sample)
{
    struct outcome first = mutate_matmul(1);
    struct outcome again = mutate_matmul(1);
    struct outcome other = mutate_matmul(2);
    bool is_alike = true;

    cr_assert_str_eq(field_text(first, "killed.0.file"), "rtl/systolic/matmul_cell.sv");
    cr_assert(json_equal(field(first, "killed"), field(again, "killed")));
    for (int i = 0; i < 3; i++)
        is_alike &= json_equal(field(first, formatted("killed.%d.id", i)),
                               field(other, formatted("killed.%d.id", i)));
    cr_assert_not(is_alike);
}

Test(mutate, one_fault_is_in_every_model_of_a_criterion_driver)
{
    const char *driver = scratch_write(
        "driver.c", "#include \"narrow.h\"\n#include \"wide.h\"\n#include <criterion/criterion.h>\n"
                    "#define CHECK(name, mask) Test(dut, name) {\\\n"
                    "  name##_dut *dut = name##_open();\\\n"
                    "  for (int a = 0; a <= mask; a++) { dut->in.a = a; gs_sim_step(dut->sim);\\\n"
                    "    cr_assert_eq(dut->out.y, ~a & mask); }\\\n"
                    "  gs_sim_close(dut->sim); }\n"
                    "CHECK(narrow, 3)\nCHECK(wide, 7)\n");
    struct outcome outcome = assert_fails(
        goldstep("mutate %s %s --model narrow=dut,W=2 --model wide=dut,W=3 --test dut/narrow",
                 scratch_write("dut.sv",
                               "module dut #(W = 1) (input [W-1:0] a, output [W-1:0] y);\n"
                               "assign y = ~a;\nendmodule\n"),
                 driver),
        "fault", "6 of 18 mutants");

    assert_contains(field_text(outcome, "survivors.0.change"), "bit 2 of");
}
