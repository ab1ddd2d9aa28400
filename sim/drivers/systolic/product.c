#include "product.h"

#include "drivers/matmul/input.h"
#include "drivers/matmul/random.h"
#include "feed.h"

#include <goldstep/lanes.h>
#include <goldstep/report.h>

struct check {
    struct product_array array;
    struct gs_source *source;
    struct gs_sink *sink;
    void *beat, *beat_c, *beat_overflow; // a TOP_out, and two of its members

    struct matmul_operands in;
    struct tile sending;
    size_t beats, beats_sent;
    int64_t *expected_c; // for the rows of that tile, from edge to edge
    bool *expected_overflow;

    struct tile receiving;
    size_t rows_received;
    struct outcome {
        int64_t *c;
        size_t overflows, first_overflow;
        int64_t first_tick, last_tick;
    } outcome;
};

// Tiles go in reading order.
static struct tile tile_at(const struct check *check, size_t top, size_t left)
{
    const struct matmul_operands *in = &check->in;

    if (left == in->n) {
        top = MIN(top + check->array.rows, in->m);
        left = 0;
    }
    return (struct tile){top, left, MIN(check->array.rows, in->m - top),
                         MIN(check->array.cols, in->n - left)};
}

static void expect_tile(struct check *check, struct tile tile)
{
    struct matmul_operands band = check->in;

    band.m = tile.rows;
    band.a += tile.top * band.k;
    if (tile.left == 0)
        matmul_reference_by_blocks(&band, check->array.block, check->expected_c,
                                   check->expected_overflow);

    // Bottom row first. Cells past the edge of C were fed zeros, and must give zeros.
    for (size_t row = check->array.rows; row-- > 0;) {
        size_t columns = row < tile.rows ? tile.columns : 0;
        uint64_t overflows = 0;

        memset(check->beat_c, 0, check->array.cols * sizeof(int64_t));
        for (size_t column = 0; column < columns; column++) {
            size_t at = row * band.n + tile.left + column;

            gs_lane_set(check->beat_c, 64, column, check->expected_c[at]);
            overflows |= (uint64_t)check->expected_overflow[at] << column;
        }
        gs_lane_set(check->beat_overflow, check->array.cols, 0, overflows);
        gs_sink_expect(check->sink, check->beat);
    }
}

static void send_beat(void *context)
{
    struct check *check = context;
    struct tile tile = check->sending;

    if (!tile.rows)
        return;

    size_t number = check->beats_sent++;
    bool is_last = check->beats_sent == check->beats;

    check->array.send(check->source, &check->in, tile, number, is_last);
    if (is_last) {
        expect_tile(check, tile);
        check->sending = tile_at(check, tile.top, tile.left + tile.columns);
        check->beats_sent = 0;
    }
}

static void keep_row(void *context)
{
    struct check *check = context;
    struct outcome *outcome = &check->outcome;
    struct tile tile = check->receiving;
    size_t row = check->array.rows - ++check->rows_received;

    for (size_t column = 0; row < tile.rows && column < tile.columns; column++) {
        size_t at = (tile.top + row) * check->in.n + tile.left + column;

        outcome->c[at] = gs_lane_signed(check->array.c, 64, column);
        if (gs_lane(check->array.overflow, 1, column))
            outcome->first_overflow = outcome->overflows++ ? MIN(outcome->first_overflow, at) : at;
    }
    if (row == 0) {
        check->receiving = tile_at(check, tile.top, tile.left + tile.columns);
        check->rows_received = 0;
    }
}

// Steps to the end, and appends the accumulators at each tick to `ticks`, unless that is NULL.
static void watch_ticks(struct check *check, GArray *ticks)
{
    const struct product_array *array = &check->array;
    size_t tiles = (check->in.m + array->rows - 1) / array->rows *
                   ((check->in.n + array->cols - 1) / array->cols);
    size_t count = 0;

    while (check->receiving.rows) {
        gs_sim_step(array->sim);
        if (!*array->tick)
            continue;
        count++;
        check->outcome.last_tick = gs_sim_cycle(array->sim);
        check->outcome.first_tick = MIN(check->outcome.first_tick, check->outcome.last_tick);
        if (ticks)
            g_array_append_vals(ticks, array->sums, array->rows * array->cols);
    }
    if (array->is_in_step)
        gs_sim_check(array->sim, "the number of ticks", (int64_t)(tiles * check->beats),
                     (int64_t)count);
}

// The caller must g_free() the outcome's product.
static struct outcome multiply(struct check *check, struct matmul_operands in, GArray *ticks)
{
    size_t band = MIN(check->array.rows, in.m) * in.n, block = check->array.block;

    check->in = in;
    check->beats = (in.k + block - 1) / block * block;
    check->sending = check->receiving = tile_at(check, 0, 0);
    check->expected_c = gs_sim_allocate(check->array.sim, band * sizeof(int64_t));
    check->expected_overflow = gs_sim_allocate(check->array.sim, band * sizeof(bool));
    check->outcome = (struct outcome){.c = g_new(int64_t, in.m * in.n), .first_tick = INT64_MAX};

    if (check->array.tick)
        watch_ticks(check, ticks);
    gs_sim_drain(check->array.sim);
    return check->outcome;
}

// Short sums, whose results back up, and long ones of extreme operands, which overflow if any can.
static void try_corners(struct check *check)
{
    const struct product_array *array = &check->array;
    struct gs_random *random = gs_sim_random(array->sim);
    const size_t depths[] = {1, 3, 2 * array->rows + 7};

    for (size_t i = 0; i < G_N_ELEMENTS(depths); i++) {
        size_t m = MAX(6 * array->rows, 24), n = MAX(6 * array->cols, 24), k = depths[i];
        g_autofree int32_t *values = g_new(int32_t, (m + n) * k);
        int32_t largest = INT32_MAX >> (32 - array->width);

        for (size_t at = 0; at < (m + n) * k; at++)
            values[at] = gs_random_chance(random, 0.5)   ? matmul_random_value(random, array->width)
                         : gs_random_chance(random, 0.5) ? largest
                                                         : -largest - 1;
        g_free(multiply(check, (struct matmul_operands){m, n, k, values, values + m * k}, NULL).c);
    }
}

static void show_product(const struct product_array *array, const struct matmul_operands *in,
                         const int64_t *values, uint64_t cycles)
{
    g_autoptr(gs_matrix) c = gs_matrix_of_integers(in->m, in->n, values);
    double utilization =
        (double)(in->m * in->n * in->k) / (double)(cycles * array->rows * array->cols);

    gs_report_save(c);
    gs_report_matrix("c", c);
    gs_report("utilization", json_real(utilization));
    if (!gs_request_wants_json())
        printf("utilization %.1f%% of %zu x %zu cells of %u bits\n", 100 * utilization, array->rows,
               array->cols, array->width);
}

struct product_problem product_problem(unsigned width)
{
    g_auto(matmul_input) input = {0};
    g_autoptr(GError) error = NULL;

    matmul_input_read(&input, gs_request(), &error);
    gs_abandon_on(error);
    return (struct product_problem){
        matmul_input_operands(&input, width, gs_request_count("seed", 1)), input.is_built_in};
}

uint64_t product_check(const struct product_array *array, struct product_problem problem)
{
    struct gs_sim *sim = array->sim;
    struct check check = {
        .array = *array,
        .source = gs_source_open(sim, "in"),
        .sink = gs_sink_open(sim, "out"),
        .beat = beat_new(sim),
    };
    g_autoptr(GArray) sums =
        gs_options_get(gs_request(), "ticks") ? g_array_new(FALSE, FALSE, sizeof(int64_t)) : NULL;

    check.beat_c = beat_member(sim, check.beat, array->c);
    check.beat_overflow = beat_member(sim, check.beat, array->overflow);
    gs_source_on_empty(check.source, send_beat, &check);
    gs_sink_on_beat(check.sink, keep_row, &check);

    struct matmul_operands in = problem.in;
    struct outcome outcome = multiply(&check, in, sums);
    uint64_t cycles = gs_sim_busy_cycles(sim);

    if (problem.is_built_in && !sums)
        try_corners(&check);
    close_and_report_cycles(sim);

    if (outcome.overflows)
        gs_abandon("the sum for row %zu, column %zu of the product overflows 64 bits (%zu of %zu "
                   "elements do)",
                   outcome.first_overflow / in.n + 1, outcome.first_overflow % in.n + 1,
                   outcome.overflows, in.m * in.n);
    if (sums) {
        size_t cells = array->rows * array->cols;
        g_autoptr(gs_matrix) ticks =
            gs_matrix_of_integers(sums->len / cells, cells, (int64_t *)sums->data);

        gs_report_matrix("ticks", ticks);
    }
    if (gs_request_is_primary())
        show_product(array, &in, outcome.c, cycles);

    g_free(outcome.c);
    g_free(in.a);
    g_free(in.b);
    return array->tick ? outcome.last_tick - outcome.first_tick + 1 : 0;
}
