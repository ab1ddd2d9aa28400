// A round lets paths go through a further range of pivot nodes, in three phases: pivots to pivots,
// by repeated squaring; pivots to and from the other nodes; and those to each other.

#include "rounds.h"

enum { SIZE = paths_param_Size, WIDTH = paths_param_Width, CELLS = SIZE * SIZE };

// More rounds spend less on squaring, and fewer spend less on carrying each tile over.
enum { ROUNDS = 8 };

#define NO_PATH (UINT64_C(1) << (WIDTH - 1))

// A block of the table of lengths, row-major. Nodes past the graph's last have no edges.
struct block {
    int64_t at[CELLS];
};

struct torus {
    paths_dut *dut;
    struct feed *feed;
    struct block identity;

    size_t side;                  // of the table, in blocks
    struct block *before, *after; // the table, on either side of a phase
    struct finding finding;
};

static uint64_t word_of(int64_t length)
{
    return length == PATHS_NONE ? NO_PATH : (uint64_t)length & (NO_PATH - 1);
}

static int64_t length_of(uint64_t word)
{
    return word & NO_PATH ? PATHS_NONE : gs_sign_extend(word, WIDTH - 1);
}

static int64_t *entry(const struct torus *torus, size_t from, size_t to)
{
    return &torus->after[from / SIZE * torus->side + to / SIZE].at[from % SIZE * SIZE + to % SIZE];
}

static void keep_row(void *context, void *place)
{
    struct torus *torus = context;
    const paths_out *beat = &torus->dut->out;
    int64_t *row = place;

    for (size_t lane = 0; lane < SIZE; lane++)
        row[lane] = length_of(gs_lane(&beat->out_c_o, WIDTH, lane));
    if (beat->out_overflow_o && torus->finding.kind == DISTANCES) {
        size_t rows = ((char *)place - (char *)torus->after) / sizeof(int64_t[SIZE]);
        size_t tile = rows / SIZE;

        torus->finding =
            (struct finding){OVERFLOW, tile / torus->side * SIZE + rows % SIZE,
                             tile % torus->side * SIZE + __builtin_ctzll(beat->out_overflow_o)};
    }
}

struct torus *torus_open(paths_dut *dut)
{
    struct torus *torus = gs_sim_allocate(dut->sim, sizeof *torus);

    torus->dut = dut;
    torus->feed = feed_open(dut->sim, keep_row, torus);
    for (size_t at = 0; at < CELLS; at++)
        torus->identity.at[at] = at % (SIZE + 1) ? PATHS_NONE : 0;
    return torus;
}

// Sends a pair of blocks, skewed, and lowers `least` as the cells should.
static void send_pair(struct torus *torus, const struct block *a, const struct block *b,
                      bool is_last, struct block *least)
{
    paths_product(SIZE, a->at, b->at, least->at);
    for (size_t turn = 0; turn < SIZE; turn++) {
        paths_in beat = {.in_last_i = is_last && turn == SIZE - 1};

        for (size_t lane = 0; lane < SIZE; lane++) {
            size_t k = (turn + lane) % SIZE;

            gs_lane_set(&beat.in_a_i, WIDTH, lane, word_of(a->at[lane * SIZE + k]));
            gs_lane_set(&beat.in_b_i, WIDTH, lane, word_of(b->at[k * SIZE + lane]));
        }
        feed_send(torus->feed, &beat);
    }
}

static void expect_tile(struct torus *torus, const struct block *least, struct block *place)
{
    for (size_t row = SIZE; row-- > 0;) {
        paths_out beat = {0};

        for (size_t lane = 0; lane < SIZE; lane++) {
            int64_t length = least->at[row * SIZE + lane];

            gs_lane_set(&beat.out_c_o, WIDTH, lane, word_of(length));
            gs_lane_set(&beat.out_overflow_o, 1, lane, length != length_of(word_of(length)));
        }
        feed_expect(torus->feed, &beat, NULL, &place->at[row * SIZE]);
    }
}

// A range of blocks.
struct pivots {
    size_t first, end;
};

static int sides_among(struct pivots pivots, size_t i, size_t j)
{
    return (i >= pivots.first && i < pivots.end) + (j >= pivots.first && j < pivots.end);
}

static void renew_tile(struct torus *torus, struct pivots pivots, size_t i, size_t j)
{
    const struct block *table = torus->before;
    size_t side = torus->side;
    struct block least;

    for (size_t at = 0; at < CELLS; at++)
        least.at[at] = PATHS_NONE;

    // A tile's own lengths must be among its sums. Beside the pivots, their zeros see to that.
    if (!sides_among(pivots, i, j))
        send_pair(torus, &torus->identity, &table[i * side + j], false, &least);
    for (size_t k = pivots.first; k < pivots.end; k++)
        send_pair(torus, &table[i * side + k], &table[k * side + j], k + 1 == pivots.end, &least);
    expect_tile(torus, &least, &torus->after[i * side + j]);
}

// Renews the tiles that have so many sides among the pivots. Does nothing once there is a finding.
static void phase(struct torus *torus, struct pivots pivots, int sides)
{
    size_t side = torus->side;

    if (torus->finding.kind != DISTANCES)
        return;
    memcpy(torus->before, torus->after, side * side * sizeof(struct block));
    for (size_t i = 0; i < side; i++)
        for (size_t j = 0; j < side; j++)
            if (sides_among(pivots, i, j) == sides)
                renew_tile(torus, pivots, i, j);
    gs_sim_drain(torus->dut->sim);

    for (size_t node = 0; node < side * SIZE && torus->finding.kind == DISTANCES; node++)
        if (*entry(torus, node, node) < 0)
            torus->finding = (struct finding){NEGATIVE_CYCLE, node, node};
}

struct finding torus_solve(struct torus *torus, paths_input *graph)
{
    size_t nodes = graph->nodes, side = (nodes + SIZE - 1) / SIZE, span = MAX(side / ROUNDS, 1);
    g_autofree struct block *tables = g_new(struct block, 2 * side * side);

    torus->side = side;
    torus->before = tables;
    torus->after = tables + side * side;
    torus->finding = (struct finding){.kind = DISTANCES};
    for (size_t from = 0; from < side * SIZE; from++)
        for (size_t to = 0; to < side * SIZE; to++)
            *entry(torus, from, to) =
                MAX(from, to) < nodes ? graph->lengths[from * nodes + to] : PATHS_NONE;

    for (size_t first = 0; first < side; first += span) {
        struct pivots pivots = {first, MIN(first + span, side)};
        size_t count = MIN(pivots.end * SIZE, nodes) - first * SIZE;

        // Far enough for a cycle through every pivot, and at least once.
        for (size_t hops = 1; hops < MAX(count, 2); hops *= 2)
            phase(torus, pivots, 2);
        phase(torus, pivots, 1);
        phase(torus, pivots, 0);
    }

    for (size_t at = 0; at < nodes * nodes; at++)
        graph->lengths[at] = *entry(torus, at / nodes, at % nodes);
    return torus->finding;
}
