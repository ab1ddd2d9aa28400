#include "monitor.h"

#include <goldstep/agent.h>
#include <goldstep/report.h>
#include <stdio.h>
#include <unistd.h>

enum { ADDRESS_BITS = 44, BAR_LENGTH = 50, FEWEST_VALUES_FOR_A_BAR = 1 << 24 };

struct monitor {
    similarity_dut *dut;
    struct layout *layout; // NULL outside a pass
    struct expected *expected;
    size_t next_row[UNITS], rows_scored;

    // The bar counts the rows of all passes.
    size_t rows_before, rows_in_all, next_drawing;
};

// Names are formatted only for a failure.
static void check(const struct monitor *monitor, const char *what, size_t row, uint64_t expected,
                  uint64_t actual)
{
    if (expected != actual)
        gs_sim_check(monitor->dut->sim, g_strdup_printf("%s of row %zu", what, row),
                     (int64_t)expected, (int64_t)actual);
}

static void draw_bar(struct monitor *monitor)
{
    size_t done = monitor->rows_before + monitor->rows_scored;
    size_t percent = 100 * done / monitor->rows_in_all;
    g_autofree char *bar = g_strnfill(percent * BAR_LENGTH / 100, '#');

    if (percent < 100)
        fprintf(stderr, "[%-*s] %2zu%%\r", BAR_LENGTH, bar, percent);
    else
        fputs("\033[K", stderr);
    monitor->next_drawing = divide_up((percent + 1) * monitor->rows_in_all, 100);
}

static void check_scores(struct monitor *monitor, size_t unit)
{
    const similarity_out *out = &monitor->dut->out;
    size_t row = monitor->next_row[unit];

    if (!monitor->layout || row >= monitor->layout->search->rows)
        gs_sim_fail(monitor->dut->sim, GS_MISMATCH, "unit %zu gave a score when none was due",
                    unit);

    const float *scores = expected_scores(monitor->expected, row);
    uint64_t compared = 1;

    check(monitor, "the id", row, row, gs_lane(&out->score_row_o, 32, unit));
    check(monitor, "the overflow flag", row, !scores, gs_lane(&out->score_overflow_o, 1, unit));
    for (size_t query = 0; scores && query < QUERIES; query++) {
        if (monitor->expected->queries[query].fault)
            continue;
        check(monitor, "the score", row, bits_of(scores[query]),
              gs_lane(&out->score_values_o, 32, unit * QUERIES + query));
        compared++;
    }
    gs_agent_checked(monitor->dut->sim, NULL, compared);

    monitor->next_row[unit] += (row + 1) % LANES ? 1 : 1 + (UNITS - 1) * LANES;
    if (monitor->rows_before + ++monitor->rows_scored >= monitor->next_drawing)
        draw_bar(monitor);
}

static void sample(void *self)
{
    struct monitor *monitor = self;
    const similarity_out *out = &monitor->dut->out;

    for (size_t port = 0; port < PORTS; port++)
        if (gs_lane(&out->rows_arvalid_o, 1, port) && monitor->layout)
            layout_prepare(monitor->layout, port,
                           gs_lane(&out->rows_araddr_o, ADDRESS_BITS, port) +
                               (gs_lane(&out->rows_arlen_o, 8, port) + 1) * WORD_BYTES);
    for (size_t unit = 0; unit < UNITS; unit++)
        if (gs_lane(&out->score_valid_o, 1, unit))
            check_scores(monitor, unit);
}

struct monitor *monitor_open(similarity_dut *dut)
{
    static const struct gs_agent agent = {.sample = sample};
    static const char *const watched[] = {"score_valid_o", "score_row_o", "score_values_o",
                                          "score_overflow_o", "done_o"};
    struct monitor *monitor = gs_sim_allocate(dut->sim, sizeof *monitor);

    monitor->dut = dut;
    gs_agent_attach(dut->sim, &agent, monitor, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(watched); i++) {
        struct gs_signal signal = gs_signal_require(dut->sim, watched[i], GS_OUTPUT);

        gs_agent_checked(dut->sim, &signal, 0);
    }
    return monitor;
}

void monitor_begin(struct monitor *monitor, struct layout *layout, struct expected *expected,
                   size_t pass)
{
    const struct search *search = layout->search;
    size_t rows_in_all = divide_up(search->queries, QUERIES) * search->rows;
    bool has_bar = rows_in_all * search->dim >= FEWEST_VALUES_FOR_A_BAR &&
                   gs_request_is_primary() && isatty(STDERR_FILENO);

    *monitor = (struct monitor){
        .dut = monitor->dut,
        .layout = layout,
        .expected = expected,
        .rows_before = pass * search->rows,
        .rows_in_all = rows_in_all,
        .next_drawing = has_bar ? 0 : SIZE_MAX,
    };
    for (size_t unit = 0; unit < UNITS; unit++)
        monitor->next_row[unit] = unit * LANES;
}

void monitor_end(struct monitor *monitor)
{
    gs_sim_check(monitor->dut->sim, "the rows scored", (int64_t)monitor->layout->search->rows,
                 (int64_t)monitor->rows_scored);
    monitor->layout = NULL;
}
