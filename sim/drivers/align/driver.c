// Streams the targets past each band of each query, and checks every column that comes out.

#include "align.h"
#include "built_in.h"
#include "drivers/systolic/feed.h"

enum { CELLS = align_param_Cells, WIDTH = align_param_Width, LETTERS = align_param_Letters };

// As in align_pkg.sv.
enum { SETUP = 1, QUERY, BLANK, EDGE, LETTER, LAST };
enum { SCORES_A_WORD = 4 };

enum { BUILT_IN_SEARCHES = 32 + 1000 / CELLS };

struct search {
    align_dut *dut;
    struct feed *feed;
    struct align_input in;
    struct align_band band;

    size_t words_sent;         // of the matrix
    struct gs_sequence *query; // being sent
    struct align_scores *row;  // from the last pass: column 0, then every target's columns
    size_t columns, sent, received;

    int64_t *scores;
    const struct gs_sequence *overflowed; // a query
};

// The matrix rides on the loads, and starts over when it has all been sent.
static void send_load(struct search *search, unsigned kind, uint8_t letter)
{
    size_t word = search->words_sent++, letters = search->in.letters;
    size_t row = word % letters;
    size_t column = word / letters * SCORES_A_WORD % (letters + -letters % SCORES_A_WORD);
    uint64_t scores = 0;

    for (size_t i = 0; i < SCORES_A_WORD; i++)
        gs_lane_set(&scores, WIDTH / 2, i, search->in.scoring.substitution[row][column + i]);
    feed_send(search->feed, &(align_in){.in_kind_i = kind,
                                        .in_letter_i = letter,
                                        .in_h_i = gs_lane(&scores, WIDTH, 0),
                                        .in_f_i = gs_lane(&scores, WIDTH, 1),
                                        .in_best_i = (row * LETTERS + column) / SCORES_A_WORD});
}

static void load_band(struct search *search, const uint8_t *letters, size_t rows, bool is_top)
{
    const struct align_scoring *scoring = &search->in.scoring;
    size_t words = search->in.letters * ((search->in.letters - 1) / SCORES_A_WORD + 1);

    while (search->words_sent + CELLS < words)
        send_load(search, BLANK, 0);
    for (size_t cell = CELLS; cell-- > 0;)
        send_load(search, cell < rows ? QUERY : BLANK, cell < rows ? letters[cell] : 0);
    feed_send(search->feed, &(align_in){.in_kind_i = SETUP,
                                        .in_letter_i = scoring->is_global | is_top << 1,
                                        .in_h_i = scoring->open,
                                        .in_f_i = scoring->extend});
}

// The row above the next column: the golden's row 0, or what the array gave in the pass before.
static inline struct align_scores row_above(struct search *search, bool is_top, size_t position)
{
    if (is_top)
        return align_top(&search->in.scoring, position);
    while (search->received + search->columns <= search->sent)
        gs_sim_step(search->dut->sim);
    return search->row[search->sent % search->columns];
}

// The array makes row 0 itself, and must ignore the stale row that a first pass is sent.
static inline void send_column(struct search *search, unsigned kind, uint8_t letter,
                               struct align_scores foot)
{
    static const align_out scores = {.out_h_o = -1, .out_f_o = -1, .out_best_o = -1};
    struct align_scores above = search->row[search->sent++ % search->columns];
    align_out expected = {.out_h_o = foot.h,
                          .out_f_o = foot.f,
                          .out_best_o = foot.best,
                          .out_overflow_o = search->band.overflow};

    feed_expect(search->feed, &expected, search->band.overflow ? &scores : NULL, search->query);
    feed_send(search->feed, &(align_in){.in_kind_i = kind,
                                        .in_letter_i = letter,
                                        .in_h_i = above.h,
                                        .in_f_i = above.f,
                                        .in_best_i = above.best});
}

static void run_pass(struct search *search, size_t top)
{
    const struct gs_sequence *query = search->query;
    const uint8_t *letters = (const uint8_t *)query->letters + top;
    size_t rows = MIN(CELLS, query->length - top);

    load_band(search, letters, rows, !top);
    send_column(search, EDGE, 0,
                align_band_start(&search->band, &search->in.scoring, letters, rows,
                                 1 << (WIDTH - 2), row_above(search, !top, 0)));

    for (size_t i = 0; i < search->in.targets->len; i++) {
        const struct gs_sequence *target = align_sequence(search->in.targets, i);

        align_band_rewind(&search->band);
        for (size_t position = 1; position <= target->length; position++) {
            uint8_t letter = target->letters[position - 1];

            send_column(search, position < target->length ? LETTER : LAST, letter,
                        align_band_next(&search->band, letter, row_above(search, !top, position)));
        }
    }
}

// A query's last pass leaves its scores. An empty target ends at column 0.
static void keep_column(void *context, void *query)
{
    struct search *search = context;
    const align_out *beat = &search->dut->out;
    const GArray *targets = search->in.targets;
    size_t column = search->received++ % search->columns;

    search->row[column] = (struct align_scores){beat->out_h_o, beat->out_f_o, beat->out_best_o};
    if (column + 1 < search->columns)
        return;

    size_t index = (struct gs_sequence *)query - align_sequence(search->in.queries, 0);
    for (size_t i = 0, end = 0; i < targets->len; i++) {
        size_t length = align_sequence(targets, i)->length;
        struct align_scores last = search->row[length ? end += length : 0];

        search->scores[index * targets->len + i] =
            search->in.scoring.is_global ? last.h : last.best;
    }
    if (beat->out_overflow_o)
        search->overflowed = query;
}

// Stops after a pass that overflows.
static void run_search(struct search *search)
{
    const struct align_input *in = &search->in;

    search->columns = 1 + align_total_length(in->targets);
    search->row = g_realloc_n(search->row, search->columns, sizeof *search->row);
    search->scores = g_renew(int64_t, search->scores, (size_t)in->queries->len * in->targets->len);
    search->words_sent = search->sent = search->received = 0;
    search->band.overflow = false;
    search->overflowed = NULL;
    memset(search->row, 0, search->columns * sizeof *search->row);

    for (size_t i = 0; i < in->queries->len; i++) {
        search->query = align_sequence(in->queries, i);
        for (size_t top = 0; top < MAX(1, search->query->length); top += CELLS)
            if (!search->band.overflow)
                run_pass(search, top);
    }
    gs_sim_drain(search->dut->sim);
}

static void show_scores(const struct align_input *in, const int64_t *scores, uint64_t cycles)
{
    g_autoptr(gs_matrix) table = gs_matrix_of_integers(in->queries->len, in->targets->len, scores);
    double utilization =
        (double)(align_total_length(in->queries) * align_total_length(in->targets)) /
        (double)(cycles * CELLS);

    gs_report_save(table);
    gs_report_matrix("scores", table);
    gs_report("utilization", json_real(utilization));
    if (!gs_request_wants_json())
        printf("%s, a row for each query; gaps open at %d and extend at %d\n"
               "utilization %.1f%% of %d cells of %d bits\n",
               in->scoring.is_global ? "global" : "local", in->scoring.open, in->scoring.extend,
               100 * utilization, CELLS, WIDTH);
}

int main(void)
{
    static struct search search;
    g_autoptr(GError) error = NULL;

    align_input_read(&search.in, gs_request(), &error);
    gs_abandon_on(error);
    search.dut = align_open();

    struct gs_sim *sim = search.dut->sim;
    search.feed = feed_open(sim, keep_column, &search);

    // Of the built-in searches, the last is shown.
    uint64_t start = 0;
    for (size_t left = search.in.queries ? 0 : BUILT_IN_SEARCHES; left-- > 0;) {
        align_randomize(&search.in, gs_sim_random(sim), CELLS, WIDTH, LETTERS, !left);
        start = gs_sim_busy_cycles(sim);
        if (left)
            run_search(&search);
    }
    run_search(&search);
    uint64_t cycles = gs_sim_busy_cycles(sim);
    gs_sim_close(sim);

    if (search.overflowed)
        gs_abandon("%s:%zu: the scores of this query overflow: at Width=%d they must lie within "
                   "+-%d",
                   gs_options_get(gs_request(), "query"), search.overflowed->line, WIDTH,
                   (1 << (WIDTH - 2)) - 1);
    gs_report("cycles", json_integer((json_int_t)cycles));
    if (gs_request_is_primary())
        show_scores(&search.in, search.scores, cycles - start);
    return 0;
}
