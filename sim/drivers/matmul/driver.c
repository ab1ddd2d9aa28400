// Feeds the array tile by tile, and checks each row of results against the reference.

#include "input.h"
#include "matmul.h"

#include <goldstep/report.h>

enum { ROWS = matmul_param_Rows, COLS = matmul_param_Cols, WIDTH = matmul_param_Width };

// The part of C that the array holds at one time. It has no rows once C is done.
struct tile {
    size_t top, left, rows, columns;
};

struct check {
    matmul_dut *dut;
    struct gs_source *source;
    struct gs_sink *sink;
    struct matmul_operands in;

    struct tile sending;
    size_t k;
    int64_t *expected_c; // for the rows of that tile, from edge to edge
    bool *expected_overflow;

    struct tile receiving;
    size_t rows_received;
    int64_t *c;
    size_t overflows, first_overflow;
};

// Tiles go in reading order.
static struct tile tile_at(const struct matmul_operands *in, size_t top, size_t left)
{
    if (left == in->n) {
        top = MIN(top + ROWS, in->m);
        left = 0;
    }
    return (struct tile){top, left, MIN(ROWS, in->m - top), MIN(COLS, in->n - left)};
}

static void expect_tile(struct check *check, struct tile tile)
{
    struct matmul_operands band = check->in;

    band.m = tile.rows;
    band.a += tile.top * band.k;
    if (tile.left == 0)
        matmul_reference(&band, check->expected_c, check->expected_overflow);

    // Bottom row first. Cells past the edge of C were fed zeros, and must give zeros.
    for (size_t row = ROWS; row-- > 0;) {
        matmul_out beat = {0};

        for (size_t column = 0; row < tile.rows && column < tile.columns; column++) {
            size_t at = row * band.n + tile.left + column;

            gs_lane_set(&beat.out_c_o, 64, column, check->expected_c[at]);
            gs_lane_set(&beat.out_overflow_o, 1, column, check->expected_overflow[at]);
        }
        gs_sink_expect(check->sink, &beat);
    }
}

static void send_beat(void *context)
{
    struct check *check = context;
    struct matmul_operands in = check->in;
    struct tile tile = check->sending;
    size_t k = check->k;
    matmul_in beat = {.in_last_i = k == in.k - 1};

    if (!tile.rows)
        return;
    for (size_t row = 0; row < tile.rows; row++)
        gs_lane_set(&beat.in_a_i, WIDTH, row, in.a[(tile.top + row) * in.k + k]);
    for (size_t column = 0; column < tile.columns; column++)
        gs_lane_set(&beat.in_b_i, WIDTH, column, in.b[k * in.n + tile.left + column]);
    gs_source_send(check->source, &beat);

    if (++check->k == in.k) {
        expect_tile(check, tile);
        check->sending = tile_at(&in, tile.top, tile.left + tile.columns);
        check->k = 0;
    }
}

static void keep_row(void *context)
{
    struct check *check = context;
    const matmul_out *beat = &check->dut->out;
    struct tile tile = check->receiving;
    size_t row = ROWS - ++check->rows_received;

    for (size_t column = 0; row < tile.rows && column < tile.columns; column++) {
        size_t at = (tile.top + row) * check->in.n + tile.left + column;

        check->c[at] = gs_lane_signed(&beat->out_c_o, 64, column);
        if (gs_lane(&beat->out_overflow_o, 1, column))
            check->first_overflow = check->overflows++ ? MIN(check->first_overflow, at) : at;
    }
    if (row == 0) {
        check->receiving = tile_at(&check->in, tile.top, tile.left + tile.columns);
        check->rows_received = 0;
    }
}

// Steps to the end, and returns a row of accumulators for each tick.
static struct gs_matrix *watch_ticks(struct check *check)
{
    g_autoptr(GArray) sums = g_array_new(FALSE, FALSE, sizeof(int64_t));
    size_t cells = (size_t)ROWS * COLS;

    while (check->receiving.rows) {
        gs_sim_step(check->dut->sim);
        if (check->dut->out.probe_tick_o)
            g_array_append_vals(sums, &check->dut->out.probe_sums_o, cells);
    }
    return gs_matrix_of_integers(sums->len / cells, cells, (int64_t *)sums->data);
}

static void show_product(const struct check *check, uint64_t cycles)
{
    const struct matmul_operands *in = &check->in;
    g_autoptr(gs_matrix) c = gs_matrix_of_integers(in->m, in->n, check->c);
    double utilization = (double)(in->m * in->n * in->k) / (double)(cycles * ROWS * COLS);

    gs_report_save(c);
    gs_report_matrix("c", c);
    gs_report("utilization", json_real(utilization));
    if (!gs_request_wants_json())
        printf("utilization %.1f%% of %d x %d cells of %d bits\n", 100 * utilization, ROWS, COLS,
               WIDTH);
}

static struct matmul_operands read_operands(void)
{
    g_auto(matmul_input) input = {0};
    g_autoptr(GError) error = NULL;

    matmul_input_read(&input, gs_request(), &error);
    gs_abandon_on(error);
    return matmul_input_operands(&input, WIDTH, gs_request_count("seed", 1));
}

int main(void)
{
    struct matmul_operands in = read_operands();
    g_autofree int64_t *c = g_new(int64_t, in.m * in.n);
    matmul_dut *dut = matmul_open();
    struct check check = {
        .dut = dut,
        .source = gs_source_open(dut->sim, "in"),
        .sink = gs_sink_open(dut->sim, "out"),
        .in = in,
        .sending = tile_at(&in, 0, 0),
        .expected_c = gs_sim_allocate(dut->sim, MIN(ROWS, in.m) * in.n * sizeof(int64_t)),
        .expected_overflow = gs_sim_allocate(dut->sim, MIN(ROWS, in.m) * in.n * sizeof(bool)),
        .receiving = tile_at(&in, 0, 0),
        .c = c,
    };

    gs_source_on_empty(check.source, send_beat, &check);
    gs_sink_on_beat(check.sink, keep_row, &check);
    g_autoptr(gs_matrix) ticks = gs_options_get(gs_request(), "ticks") ? watch_ticks(&check) : NULL;
    gs_sim_drain(dut->sim);
    uint64_t cycles = gs_sim_busy_cycles(dut->sim);
    gs_sim_close(dut->sim);

    if (check.overflows)
        gs_abandon("the sum for row %zu, column %zu of the product overflows 64 bits (%zu of %zu "
                   "elements do)",
                   check.first_overflow / in.n + 1, check.first_overflow % in.n + 1,
                   check.overflows, in.m * in.n);
    gs_report("cycles", json_integer((json_int_t)cycles));
    if (ticks)
        gs_report_matrix("ticks", ticks);
    if (gs_request_is_primary())
        show_product(&check, cycles);

    g_free(in.a);
    g_free(in.b);
    return 0;
}
