#include "packet_sum.h"

#include <criterion/criterion.h>

static void check_packets(int count, int longest)
{
    packet_sum_dut *dut = packet_sum_open();
    struct gs_source *in = gs_source_open(dut->sim, "in");
    struct gs_sink *out = gs_sink_open(dut->sim, "out");
    struct gs_random *random = gs_sim_random(dut->sim);

    for (int i = 0; i < count; i++) {
        uint16_t sum = 0;

        for (int64_t left = gs_random_between(random, 1, longest); left > 0; left--) {
            uint8_t byte = gs_random_biased(random, 8);

            gs_source_send(in, &(packet_sum_in){.in_data_i = byte, .in_last_i = left == 1});
            sum += byte;
        }
        gs_sink_expect(out, &(packet_sum_out){.out_sum_o = sum});
    }
    gs_sim_close(dut->sim); // runs until every sum has come
}

Test(packet_sum, short_packets_come_back_to_back)
{
    check_packets(1000, 3);
}

Test(packet_sum, long_packets_wrap_the_sum)
{
    check_packets(20, 2000);
}
