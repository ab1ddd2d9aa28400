// Feeds the torus blocks of A and B, skewed, and padded with zeros.

#include "cannon.h"
#include "drivers/systolic/product.h"

#include <goldstep/report.h>

enum { SIZE = cannon_param_Size, WIDTH = cannon_param_Width };

static void send_beat(struct gs_source *source, const struct matmul_operands *in, struct tile tile,
                      size_t number, bool is_last)
{
    cannon_in beat = {.in_last_i = is_last};

    for (size_t lane = 0; lane < SIZE; lane++) {
        size_t k = number / SIZE * SIZE + (number + lane) % SIZE;

        if (k < in->k && lane < tile.rows)
            gs_lane_set(&beat.in_a_i, WIDTH, lane, in->a[(tile.top + lane) * in->k + k]);
        if (k < in->k && lane < tile.columns)
            gs_lane_set(&beat.in_b_i, WIDTH, lane, in->b[k * in->n + tile.left + lane]);
    }
    gs_source_send(source, &beat);
}

int main(void)
{
    struct product_problem problem = product_problem(WIDTH);
    cannon_dut *dut = cannon_open();
    struct product_array array = {
        .sim = dut->sim,
        .rows = SIZE,
        .cols = SIZE,
        .width = WIDTH,
        .block = SIZE,
        .c = &dut->out.out_c_o,
        .overflow = &dut->out.out_overflow_o,
        .sums = &dut->out.probe_sums_o,
        .tick = &dut->out.probe_tick_o,
        .is_in_step = true,
        .send = send_beat,
    };
    uint64_t cycles = product_check(&array, problem);

    gs_report("compute_cycles", json_integer((json_int_t)cycles));
    if (gs_request_is_primary() && !gs_request_wants_json())
        printf("%" G_GUINT64_FORMAT " cycles from the first accumulation to the last\n", cycles);
    return 0;
}
