#include "support/command.h"

// `same` does not depend on b, so some faults on its line change nothing.
#define DESIGN                                                                   \
    "module dut(input [1:0] a, b, output [1:0] sum, output big, output same);\n" \
    "  assign sum = a + b;\n"                                                    \
    "  assign big = a > b;  // unsigned\n"                                       \
    "  assign same = a[0] | (a[0] & b[0]);\n"                                    \
    "endmodule\n"

#define GOLDEN                                          \
    "#include \"dut.h\"\n"                              \
    "void dut_golden(const dut_in *in, dut_out *out)\n" \
    "{ *out = (dut_out){(in->a + in->b) & 3, in->a > in->b, in->a & 1}; }\n"

enum { ON_SUM = 18, ON_BIG = 15, ON_SAME = 18 };

static struct outcome mutate_design(const char *design, const char *options)
{
    return goldstep("mutate %s --golden %s --cycles 200 %s", scratch_write("dut.sv", design),
                    scratch_write("golden.c", GOLDEN), options);
}

static struct outcome mutate(const char *options)
{
    return mutate_design(DESIGN, options);
}

static struct outcome mutate_listing(const char *list, const char *options)
{
    return mutate(formatted("--equivalent %s %s", scratch_write("list.txt", list), options));
}

static size_t count(struct outcome outcome, const char *list)
{
    return json_array_size(field(outcome, list));
}

static const json_t *find(struct outcome outcome, const char *list, const char *change)
{
    const json_t *mutant;
    size_t i;

    json_array_foreach (field(outcome, list), i, mutant)
        if (json_says(mutant, "change", change))
            return mutant;
    cr_assert_fail("'%s' is not in %s:\n%s", change, list, outcome.output);
    return NULL;
}

Test(mutate, a_whole_check_kills_all_but_those_that_yosys_proves_equivalent)
{
    struct outcome outcome = assert_passes(mutate(""));

    cr_assert_eq(field_number(outcome, "mutants"), ON_SUM + ON_BIG + ON_SAME);
    cr_assert_eq(field_number(outcome, "percent_killed"), 100);
    // Each way of clearing a[0] & b[0], and of changing b[0] alone.
    cr_assert_eq(count(outcome, "equivalent"), 6);
    find(outcome, "equivalent", "the right side of `a[0] & b[0]` is inverted");
    find(outcome, "killed", "`a[0] & b[0]` is stuck at 1");
}

Test(mutate, lists_the_survivors_of_a_weak_check_by_line_and_gives_a_wave_of_one)
{
    struct outcome outcome = assert_fails(mutate("--ignore big"), "fault", "15 of 45 mutants");
    const json_t *survivor =
        find(outcome, "survivors", "bit 1 of the left side of `a > b` is stuck at 0");

    cr_assert_eq(count(outcome, "survivors"), ON_BIG);
    cr_assert_str_eq(json_text(survivor, "file"), scratch_path("dut.sv"));
    cr_assert_eq(json_whole(survivor, "line"), 3);
    assert_contains(outcome.messages, "dut.sv:3: assign big = a > b; // unsigned\n");

    struct outcome again = shell("%s --json", json_text(survivor, "replay"));
    g_autoptr(json_t) report = again.report = json_loads(again.output, 0, NULL);
    assert_contains(wave_as_vcd(field_text(assert_passes(again), "waves.0.wave")), "big");

    // Its name outlasts an edit elsewhere, and the mended check kills it.
    assert_fails(mutate_design("// A new first line.\n" DESIGN,
                               formatted("--mutant %s", json_text(survivor, "id"))),
                 "mismatch", "big");
    assert_passes(mutate("--ignore big --min-killed 66"));
}

Test(mutate, takes_a_list_of_equivalents_whatever_its_line_numbers_and_spacing)
{
    struct outcome outcome =
        assert_fails(mutate_listing("\xEF\xBB\xBF# As pasted from a report.\r\n\r\n"
                                    "rtl/dut.sv:70: assign big=a>b;\r\n"
                                    "\t0123abcd  `a > b` is stuck at 1\r\n"
                                    "bits 0 to 1 of the left side of `a > b` are wrong\r\n"
                                    "  Because nothing reads it\r\n",
                                    "--ignore big"),
                     "fault", "survive");

    cr_assert_eq(count(outcome, "survivors"), ON_BIG - 1 - 6);
    cr_assert_str_eq(json_text(find(outcome, "equivalent", "`a > b` is stuck at 1"), "reason"),
                     "nothing reads it");
}

Test(mutate, refuses_an_entry_that_is_stale_or_wrong_or_has_no_reason)
{
    static const char *const cases[][2] = {
        {"dut.sv: assign big = a >= b;\n`a >= b` is inverted\nbecause x",
         "2: this entry no longer"},
        {"dut.sv: assign sum = a + b;\nbit 2 of `a + b` is wrong\nbecause x", "no such mutant"},
        {"dut.sv: assign big = a > b;\n`a > b` is inverted\n", "list.txt:2: no reason"},
        {"dut.sv: assign big = a > b;\n`a > b` is inverted\nbecause x", "2: this entry is wrong"},
        {"`a > b` is inverted\nbecause x", "list.txt:1: a change goes under its line"},
        {"\nbig, 3\n", "list.txt:2: expected"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(mutate_listing(cases[i][0], ""), cases[i][1]);
}

Test(mutate, counts_nothing_if_the_design_fails_as_it_is)
{
    struct outcome outcome =
        assert_fails(goldstep("mutate %s --vectors %s", scratch_write("dut.sv", DESIGN),
                              scratch_write("wrong.csv", "a,b,sum\n1,1,3\n")),
                     "mismatch", "with no fault planted");

    cr_assert_null(field(outcome, "killed"));
}

Test(mutate, refuses_what_it_cannot_do)
{
    assert_refused(mutate("--mutants 0"), "mutants");
    assert_refused(mutate("--only other.sv"), "--only other.sv");
    assert_refused(mutate("--skip dut.sv"), "--skip leaves no logic");
    assert_refused(mutate("--mutant 12345678"), "no such mutant");
    assert_refused(mutate("--netlist"), "not an option here");
    assert_refused(goldstep("mutate --block nothing"), "is not a block");
    assert_refused(goldstep("mutate %s --vectors %s",
                            scratch_write("wires.sv", "module w(input a, output y);\n"
                                                      "assign y = a;\nendmodule\n"),
                            scratch_write("w.csv", "a,y\n1,1\n")),
                   "only wires");
}

// Reset has a column, and the table never raises it while `count` is other than 0.
Test(mutate, says_in_the_sources_words_what_happens_to_branches_registers_and_memories)
{
    const char *design = scratch_write(
        "counter.sv",
        "module counter(input clk, rst_n, input [1:0] op, output logic [1:0] count = 0,\n"
        "               output [1:0] old);\n"
        "  logic [1:0] past[4];\n"
        "  always_ff @(posedge clk)\n"
        "    if (!rst_n) count <= 0;\n"
        "    else case (op)\n"
        "      1: count <= count + 1;\n"
        "      2: count <= count - 1;\n"
        "    endcase\n"
        "  always_ff @(posedge clk) if (op[0]) past[op] <= count;\n"
        "  assign old = past[op];\n"
        "endmodule\n");
    struct outcome outcome = assert_passes(
        goldstep("mutate %s --min-killed 1 --vectors %s", design,
                 scratch_write("up.csv", "rst_n,op,count\n0,0,0\n1,1,0\n1,1,1\n1,0,2\n1,0,2\n")));

    find(outcome, "survivors", "the condition `!rst_n` for count is stuck at 0");
    find(outcome, "killed", "the condition `!rst_n` for count is stuck at 1");
    find(outcome, "killed", "bit 1 of what count takes if `!rst_n` is inverted");
    find(outcome, "survivors", "the choice of the item for 2 for count is stuck at 0");
    find(outcome, "killed", "the choice of the item for 1 for count is stuck at 0");
    find(outcome, "killed", "bit 1 of what count stores is stuck at 0");
    find(outcome, "survivors", "bit 0 of the word written to past is inverted");
    find(outcome, "survivors", "the condition `op[0]` for past is stuck at 0");
}
