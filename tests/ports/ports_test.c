// The rest of each kind that the cases stand for.

#include "support/command.h"

#define CASES "tests/ports/cases/"

static struct outcome check(const char *design, const char *vectors)
{
    return goldstep("run %s --vectors %s", design, scratch_write("v.csv", vectors));
}

static struct outcome check_golden(const char *name, const char *body)
{
    const char *text = formatted("#include <errno.h>\n#include \"%1$s.h\"\n"
                                 "void %1$s_golden(const %1$s_in *in, %1$s_out *out) { %2$s }\n",
                                 name, body);

    return goldstep("run " CASES "%s.sv --golden %s --cycles 2000 --cflags '-std=c11 -Werror'",
                    name, scratch_write("golden.c", text));
}

Test(ports, with_odd_names_are_distinct_members)
{
    assert_passes(check_golden(
        "odd_names",
        "out->sum = in->rx__ok + in->lane_2_ + in->p_q + in->cost_x + in->switch_ + "
        "in->register_ + in->_Bool_ + in->_lead + in->trail_ + in->restrict_ + in->delete;"));
    assert_passes(check_golden(
        "member_clash", "out->any = in->eval | in->name | in->trace | in->rootp | in->errno_;"));
}

Test(ports, that_are_signed_reach_c_sign_extended)
{
    assert_passes(check_golden("signed_ports",
                               "out->prod = in->a * in->b; out->neg = in->a < 0;"
                               "out->both = (in->a & 0x7ff) << 11 | (in->b & 0x7ff);"));
}

Test(ports, that_are_arrays_start_at_their_lowest_index)
{
    assert_passes(check_golden(
        "array_ports",
        "out->pick = in->grid[1][2] << 12 | in->based[0] << 8 | in->down[0] << 4 | in->up[0];"
        "memcpy(out->big_o, in->big, sizeof in->big); out->pk_top = in->pk >> 8;"));
}

Test(ports, that_are_wide_must_not_be_given_spare_bits)
{
    assert_refused(
        check_golden("wide_ports", "for (int i = 0; i < 7; i++) out->not200[i] = ~in->w200[i];"),
        "not200 does not fit its 200 unsigned bits");
}

Test(ports, are_named_in_a_mismatch_as_their_column_is)
{
    struct outcome run =
        assert_fails(check(CASES "array_ports.sv", "big[1],big_o[1]\n0x200000000000000005,5\n"),
                     "mismatch", "first differing at bit 69");

    cr_assert_str_eq(field_text(run, "failure.signal"), "big_o[1]");
    cr_assert_str_eq(field_text(run, "failure.actual"), "0x200000000000000005");
    assert_has_wave(run);
}

Test(ports, have_parts_at_any_depth)
{
    const char *design = scratch_write(
        "nested.sv", "typedef union packed { logic [7:0] all; logic [0:1][3:0] half; } byte_t;\n"
                     "typedef struct packed { logic signed [3:0] delta; byte_t u; } item_t;\n"
                     "module nested(input item_t in [2:1], input [0:7] up, output item_t out, "
                     "output [7:0] down);\n"
                     "  assign out = in[2]; assign down = up;\nendmodule\n");

    assert_passes(
        check(design,
              "in[2].delta,in[2].u.half[0],up[0],out.u.all,out.delta,down\n-2,5,1,0x50,-2,128\n"));

    struct outcome run = assert_fails(check(design, "in[2].delta,out.delta\n-2,-3\n"), "mismatch",
                                      "out.delta is -2");
    assert_has_wave(run);
}

Test(ends, in_an_initial_block_count_though_reset_has_not_come)
{
    const char *design = scratch_write(
        "picky.sv", "module picky #(parameter W = 1) (input clk, input rst, output logic q);\n"
                    "  initial assert (W > 1) else $error(\"W is %0d\", W);\n"
                    "  always @(posedge clk) q <= !rst;\nendmodule\n");

    struct outcome run = assert_fails(check(design, "q\n0\n"), "assertion", "picky.sv:2: W is 1");
    assert_contains(wave_as_vcd(field_text(run, "failure.wave")), "$scope module picky");
}

Test(ends, do_not_count_during_reset_but_do_after_it_and_in_a_final_block)
{
    const char *design = scratch_write(
        "strict.sv", "module strict(input clk, input rst, input [1:0] go, output logic [1:0] q);\n"
                     "  always @(posedge clk) q <= go;\n"
                     "  always @(posedge clk) if (rst || go == 1) $fatal(1, \"no\");\n"
                     "  always @(posedge clk) if (rst) $finish;\n"
                     "  final assert (q != 2);\nendmodule\n");

    assert_passes(check(design, "go,q\n0,0\n0,0\n"));
    assert_fails(check(design, "go,q\n0,0\n1,0\n"), "assertion", "strict.sv:3: no");
    assert_fails(check(design, "go,q\n0,0\n2,0\n"), "assertion", "strict.sv:5");
}

Test(memory_files, must_be_found_whole_and_unambiguous)
{
    const char *design = scratch_write("rom/rom_path.sv", contents_of(CASES "rom_path.sv"));
    const char *vectors = "addr,word\n3,0x44\n";

    assert_fails(check(design, vectors), "fault", "cannot read 'rom_path.hex'");
    scratch_write("rom/rom_path.hex", "11\nzq\n");
    assert_fails(check(design, vectors), "fault", "rom/rom_path.hex");
    scratch_write("rom/rom_path.hex", "\xEF\xBB\xBF"
                                      "11\r\n22\r\n33\r\n44");
    assert_passes(check(design, vectors));

    scratch_write("rom_path.hex", "0 0 0 0\n");
    struct outcome run =
        shell("cd %s && goldstep run rom/rom_path.sv --vectors v.csv", scratch_path(""));
    cr_assert_eq(run.status, 2);
    assert_contains(run.messages, "./rom_path.hex or rom/rom_path.hex, which differ");
}

// The builder takes masks off the factors of a signed product, and must leave the design's own.
Test(ports, multiply_signed_values_of_odd_widths)
{
    const char *design = scratch_write(
        "odd.sv",
        "module odd(input signed [10:0] a, input signed [28:0] b,\n"
        "  output signed [21:0] square, output signed [44:0] wide, masked, output is_negative);\n"
        "  assign square = a * a; assign wide = a * b; assign is_negative = 45'(a) * 45'(b) < 0;\n"
        "  assign masked = (45'(a) & 45'sh3fff) * (45'(b) & 45'sh3fffffff);\nendmodule\n");
    const char *golden = scratch_write(
        "golden.c", "#include \"odd.h\"\nvoid odd_golden(const odd_in *in, odd_out *out)\n"
                    "{ out->square = in->a * in->a; out->wide = (int64_t)in->a * in->b; "
                    "out->is_negative = out->wide < 0;\n"
                    "  out->masked = (int64_t)(in->a & 0x3fff) * (in->b & 0x3fffffff); }\n");

    assert_passes(goldstep("run %s --golden %s", design, golden));
}
