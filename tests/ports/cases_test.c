// Designs that trip Verilator test benches. Each one's header says what is right.

#include "support/command.h"

#include <criterion/parameterized.h>

#define CASES "tests/ports/cases/"

struct row {
    char design[32], vectors[32], options[40];
    int status;
    char kind[16], words[64]; // of the failure, or of the refusal
};

ParameterizedTestParameters(cases, hold)
{
    static struct row rows[] = {
        {"array_ports", "array_ports", "", 0, "", ""},
        {"delay_scale", "delay_scale", "", 0, "", ""},
        {"dirty_bits", "dirty_bits", "", 0, "", ""},
        {"early_assert", "early_assert", "--seeds 20", 0, "", ""},
        {"edge_sample", "edge_sample", "", 0, "", ""},
        {"member_clash", "member_clash", "", 0, "", ""},
        {"no_reset", "no_reset", "--init zero", 0, "", ""},
        {"odd_names", "odd_names", "", 0, "", ""},
        {"reset_edge", "reset_edge", "", 0, "", ""},
        {"rom_path", "rom_path", "", 0, "", ""},
        {"signed_ports", "signed_ports", "", 0, "", ""},
        {"struct_ports", "struct_ports", "", 0, "", ""},
        {"two_clocks", "two_clocks", "--clock clk_p --clock clk_q", 0, "", ""},
        {"wide_ports", "wide_ports", "", 0, "", ""},
        {"no_reset", "no_reset", "", 1, "mismatch", "depends on the initial state"},
        {"comb_loop", "comb_loop", "", 1, "hang", "combinational loop"},
        {"end_tasks", "end_tasks_finish", "", 1, "finish",
         "end_tasks.sv:7: the design called $finish"},
        {"end_tasks", "end_tasks_two_finishes", "", 1, "finish", "the design called $finish"},
        {"end_tasks", "end_tasks_stop", "", 1, "finish", "end_tasks.sv:8: the design called $stop"},
        {"end_tasks", "end_tasks_fatal", "", 1, "assertion", "end_tasks.sv:9: gave up"},
        {"end_tasks", "end_tasks_error", "", 1, "assertion", "end_tasks.sv:10: complained"},
        {"end_tasks", "end_tasks_assert", "", 1, "assertion", "end_tasks.sv:11: "},
        {"dirty_bits", "dirty_bits_too_wide", "", 2, "",
         "too_wide.csv:3: 0xE3 is too wide for tag"},
        {"ustruct_port", "ustruct_port", "", 2, "", "the port 'pair' is an unpacked struct"},
        {"iface_port", "iface_port", "", 2, "", "a port for each signal of that interface"},
        {"inout_pad", "inout_pad", "", 2, "", "the port 'pad' is an inout"},
        {"nonbit_ports", "nonbit_ports", "", 2, "", "the port 'gain' is a real"},
    };

    return cr_make_param_array(struct row, rows, G_N_ELEMENTS(rows));
}

ParameterizedTest(struct row *row, cases, hold)
{
    struct outcome run = goldstep("run " CASES "%s.sv --vectors " CASES "%s.csv %s", row->design,
                                  row->vectors, row->options);

    if (row->status == 0) {
        assert_passes(run);
    } else if (row->status == 1) {
        assert_has_wave(assert_fails(run, row->kind, row->words));
        cr_assert_eq(field_number(run, "failure.cycle"), strcmp(row->design, "no_reset") != 0);
    } else {
        assert_refused(run, row->words);
    }
}
