// Feeds the array a column of A and a row of B a beat.

#include "drivers/systolic/product.h"
#include "matmul.h"

enum { ROWS = matmul_param_Rows, COLS = matmul_param_Cols, WIDTH = matmul_param_Width };

static void send_beat(struct gs_source *source, const struct matmul_operands *in, struct tile tile,
                      size_t k, bool is_last)
{
    matmul_in beat = {.in_last_i = is_last};

    for (size_t row = 0; row < tile.rows; row++)
        gs_lane_set(&beat.in_a_i, WIDTH, row, in->a[(tile.top + row) * in->k + k]);
    for (size_t column = 0; column < tile.columns; column++)
        gs_lane_set(&beat.in_b_i, WIDTH, column, in->b[k * in->n + tile.left + column]);
    gs_source_send(source, &beat);
}

int main(void)
{
    struct product_problem problem = product_problem(WIDTH);
    matmul_dut *dut = matmul_open();
    struct product_array array = {
        .sim = dut->sim,
        .rows = ROWS,
        .cols = COLS,
        .width = WIDTH,
        .block = 1,
        .c = &dut->out.out_c_o,
        .overflow = &dut->out.out_overflow_o,
        .sums = &dut->out.probe_sums_o,
        .tick = matmul_param_Probe ? &dut->out.probe_tick_o : NULL,
        .send = send_beat,
    };

    product_check(&array, problem);
    return 0;
}
