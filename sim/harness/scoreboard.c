#include "harness/beats.h"
#include "harness/verdict.h"

// An entry is the number of values in it, then a pair of words for each slice.
struct pair {
    uint64_t expected, care;
};

struct gs_scoreboard {
    struct gs_sim *sim;
    struct ring queue;
    struct slices slices;
    uint64_t matched;
    const char *stream;

    const struct gs_signal *outputs;
    size_t output_count;
    const struct gs_port **loose; // ports whose C member can hold more than they can
    size_t loose_count;

    // Counting values is slow, and the bits cared for seldom change from one entry to the next.
    gs_word *last_care;
    uint64_t last_values;
};

struct gs_scoreboard *gs_scoreboard_open(struct gs_sim *sim, const struct gs_signal *outputs,
                                         size_t count)
{
    struct gs_scoreboard *board = g_new0(struct gs_scoreboard, 1);

    if (!outputs)
        outputs = gs_signal_list(sim, GS_OUTPUT, &count);
    board->sim = sim;
    board->outputs =
        memcpy(gs_sim_allocate(sim, count * sizeof *outputs), outputs, count * sizeof *outputs);
    board->output_count = count;
    board->last_care = mask_of(sim, outputs, count, GS_OUTPUT);
    board->last_values = count;
    board->slices = slices_of(sim, board->last_care, GS_OUTPUT);
    board->loose = gs_sim_allocate(sim, count * sizeof *board->loose);
    for (size_t i = 0; i < count; i++) {
        const struct gs_port *port = outputs[i].port;

        if (outputs[i].direction != GS_OUTPUT)
            gs_abandon("a scoreboard compares outputs, and %s is not one", outputs[i].name);
        if (port->stored > port->width && outputs[i].width == port->width)
            board->loose[board->loose_count++] = port;
    }
    ring_start(&board->queue, 1 + 2 * board->slices.count);
    g_ptr_array_add(sim->scoreboards, board);
    return board;
}

void scoreboard_free(void *scoreboard)
{
    struct gs_scoreboard *board = scoreboard;

    g_free(board->queue.words);
    g_free(board);
}

void scoreboard_name(struct gs_scoreboard *scoreboard, const char *stream)
{
    scoreboard->stream = stream;
    if (!scoreboard->output_count)
        scoreboard->last_values = 1; // a beat with no payload is itself a value
}

void scoreboard_clear(struct gs_scoreboard *scoreboard)
{
    scoreboard->queue.head = scoreboard->queue.tail;
}

size_t gs_scoreboard_pending(const struct gs_scoreboard *scoreboard)
{
    return ring_count(&scoreboard->queue);
}

G_GNUC_NO_INLINE static uint64_t count_values(const struct gs_scoreboard *board)
{
    uint64_t values = 0;

    for (size_t i = 0; i < board->output_count; i++) {
        struct gs_signal cared = gs_signal_within(board->outputs[i], board->last_care);
        values += gs_signal_any(&cared);
    }
    return values;
}

// Quick, and wrong only in doubting a wide negative value whose top word is cut to the width.
static bool surely_fits(const struct gs_port *port, const gs_word *ports)
{
    uint32_t top = port->bit + port->width;
    unsigned spare_width = port->stored - port->width;
    bool is_negative = port->is_signed && gs_bits_get(ports, top - 1, 1);

    return gs_bits_get(ports, top, spare_width) == (-(uint64_t)is_negative & gs_mask(spare_width));
}

static void require_values_to_fit(const struct gs_scoreboard *board, const gs_word *expected)
{
    for (size_t i = 0; i < board->loose_count; i++) {
        if (G_UNLIKELY(!surely_fits(board->loose[i], expected))) {
            struct gs_signal cared =
                gs_signal_within(gs_signal_of(board->sim, board->loose[i]), board->last_care);
            if (gs_signal_all(&cared))
                expect_require_fit(board->sim, board->loose[i], expected);
        }
    }
}

SPECIALIZED void expect(struct gs_scoreboard *scoreboard, const gs_word *expected,
                        const gs_word *dont_care, size_t count)
{
    const gs_word *ignored = scoreboard->sim->ignored;
    const gs_word *waived = dont_care ? dont_care : ignored;
    uint64_t *entry = ring_push(&scoreboard->queue);
    struct pair *pairs = (struct pair *)(entry + 1);
    uint64_t care_changes = 0;

    for (size_t i = 0; i < count; i++) {
        struct slice slice = scoreboard->slices.at[i];
        uint64_t care = slice.mask & ~(ignored[slice.word] | waived[slice.word]);

        pairs[i] = (struct pair){expected[slice.word], care};
        care_changes |= care ^ scoreboard->last_care[slice.word];
        scoreboard->last_care[slice.word] = care;
    }
    if (care_changes)
        scoreboard->last_values = count_values(scoreboard);
    entry[0] = scoreboard->last_values;
    require_values_to_fit(scoreboard, expected);
}

void gs_scoreboard_expect(struct gs_scoreboard *scoreboard, const void *out, const void *dont_care)
{
    FOR_SLICES(scoreboard->slices, expect, scoreboard, out, dont_care);
}

void gs_scoreboard_peek(const struct gs_scoreboard *scoreboard, void *out, void *compared)
{
    const struct ring *queue = &scoreboard->queue;
    const struct pair *pairs = (struct pair *)(ring_entry(queue, queue->head) + 1);

    memset(compared, 0, scoreboard->sim->model->out_size);
    for (size_t i = 0; i < scoreboard->slices.count; i++) {
        ((gs_word *)out)[scoreboard->slices.at[i].word] = pairs[i].expected;
        ((gs_word *)compared)[scoreboard->slices.at[i].word] = pairs[i].care;
    }
}

// A result that only one side has: `ports` holds it.
G_GNUC_NO_INLINE static _Noreturn void fail_unpaired(const struct gs_scoreboard *board,
                                                     int64_t cycle, const gs_word *ports,
                                                     const char *complaint)
{
    const struct gs_signal *first = board->output_count ? &board->outputs[0] : NULL;
    bool is_surplus = ports == board->sim->out;
    g_autofree char *value = first ? compare_value_text(*first, ports) : g_strdup("a beat");
    g_autoptr(GString) message = g_string_new(NULL);

    g_string_printf(message, "result %" G_GUINT64_FORMAT "%s%s %s", board->matched + 1,
                    board->stream ? " of " : "", board->stream ? board->stream : "", complaint);
    if (first)
        g_string_append_printf(message, "; its %s %s %s", first->name,
                               is_surplus ? "is" : "should be", value);
    verdict_fail(board->sim,
                 &(struct failure){GS_MISMATCH, cycle, message->str,
                                   first ? first->name : board->stream, first ? first->port : NULL,
                                   is_surplus ? "nothing" : value, is_surplus ? value : "nothing"});
}

void scoreboard_fail_missing(struct gs_scoreboard *scoreboard, int64_t cycle)
{
    gs_scoreboard_peek(scoreboard, scoreboard->sim->expected, scoreboard->sim->care);
    fail_unpaired(scoreboard, cycle, scoreboard->sim->expected, "is missing: it never came");
}

G_GNUC_NO_INLINE static void look_closer(const struct gs_scoreboard *board)
{
    gs_scoreboard_peek(board, board->sim->expected, board->sim->care);
    compare_outputs(board->sim, board->sim->expected, board->sim->care, board->stream,
                    board->matched);
}

SPECIALIZED void match(struct gs_scoreboard *board, size_t count)
{
    struct gs_sim *sim = board->sim;
    const uint64_t *entry = ring_entry(&board->queue, board->queue.head);
    const struct pair *pairs = (const struct pair *)(entry + 1);
    uint64_t differs = 0;

    for (size_t i = 0; i < count; i++) {
        size_t word = board->slices.at[i].word;

        differs |= (sim->out[word] ^ pairs[i].expected) & pairs[i].care;
        sim->compared[word] |= pairs[i].care;
        history_expect(sim, word, pairs[i].expected, pairs[i].care);
    }
    sim->checked += entry[0];
    sim->last_match = sim->cycle;
    board->matched++;
    if (G_UNLIKELY(differs || sim->tolerances->len))
        look_closer(board);
    board->queue.head++;
}

void gs_scoreboard_match(struct gs_scoreboard *scoreboard)
{
    if (G_UNLIKELY(!ring_count(&scoreboard->queue)))
        fail_unpaired(scoreboard, scoreboard->sim->cycle, scoreboard->sim->out,
                      "is surplus: none was expected");
    FOR_SLICES(scoreboard->slices, match, scoreboard);
}
