// Criterion tests of the queue. All but the good ones go wrong, each in its own way.

#include "faulty_fifo.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <unistd.h>

static void pass_words(faulty_fifo_dut *dut, struct gs_source *in, struct gs_sink *out, int count)
{
    for (int i = 0; i < count; i++) {
        uint16_t word = gs_random_bits(gs_sim_random(dut->sim), 16);

        gs_source_send(in, &(faulty_fifo_in){.in_data_i = word});
        gs_sink_expect(out, &(faulty_fifo_out){.out_data_o = word});
    }
}

Test(good, keeps_order)
{
    faulty_fifo_dut *dut = faulty_fifo_open();

    pass_words(dut, gs_source_open(dut->sim, "in"), gs_sink_open(dut->sim, "out"), 6000);
    gs_sim_close(dut->sim);
}

Test(good, is_empty_after_a_reset)
{
    faulty_fifo_dut *dut = faulty_fifo_open();
    struct gs_source *in = gs_source_open(dut->sim, "in");
    struct gs_sink *out = gs_sink_open(dut->sim, "out");

    pass_words(dut, in, out, 500);
    gs_sim_run(dut->sim, 100);
    gs_sim_reset(dut->sim, GS_ALL_RESETS);
    gs_sim_step(dut->sim);
    cr_assert(dut->out.is_empty_o);
    pass_words(dut, in, out, 500);
    gs_sim_close(dut->sim);
}

Test(good, is_skipped)
{
    faulty_fifo_open();
    cr_skip_test();
}

Test(bad, asserts)
{
    faulty_fifo_dut *dut = faulty_fifo_open();

    gs_sim_run(dut->sim, 5);
    cr_assert(dut->out.out_valid_o, "nothing came");
    gs_sim_close(dut->sim);
}

Test(bad, expects)
{
    faulty_fifo_dut *dut = faulty_fifo_open();

    gs_sim_run(dut->sim, 3);
    gs_sim_expect(dut->sim, &dut->out.is_empty_o, 0);
    gs_sim_close(dut->sim);
}

Test(bad, waits_for_ever)
{
    faulty_fifo_dut *dut = faulty_fifo_open();

    gs_sim_wait(dut->sim, &dut->out.out_valid_o);
    gs_sim_close(dut->sim);
}

Test(bad, loops_for_ever)
{
    faulty_fifo_dut *dut = faulty_fifo_open();

    while (!dut->out.out_valid_o)
        gs_sim_step(dut->sim);
    gs_sim_close(dut->sim);
}

Test(bad, leaves_a_result)
{
    faulty_fifo_dut *dut = faulty_fifo_open();

    gs_scoreboard_expect(gs_scoreboard_open(dut->sim, NULL, 0), &dut->out, NULL);
    gs_sim_close(dut->sim);
}

Test(broken, crashes)
{
    faulty_fifo_open();
    raise(SIGSEGV);
}

Test(broken, never_closes)
{
    faulty_fifo_dut *dut = faulty_fifo_open();

    gs_sim_step(dut->sim);
    gs_sim_expect(dut->sim, &dut->out.is_empty_o, 1);
}

Test(broken, vanishes)
{
    faulty_fifo_open();
    _exit(0);
}

Test(broken, compares_nothing)
{
    gs_sim_close(faulty_fifo_open()->sim);
}

Test(broken, expects_too_much)
{
    faulty_fifo_dut *dut = faulty_fifo_open();

    gs_sim_step(dut->sim);
    gs_sim_expect(dut->sim, &dut->out.is_empty_o, 3);
    gs_sim_close(dut->sim);
}
