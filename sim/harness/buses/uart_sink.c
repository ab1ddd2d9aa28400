// Samples each bit in its middle, and holds every edge to the bit times of its frame.

#include "harness/buses/uart_line.h"

#include <math.h>

enum { MOST_UNCLAIMED = 1 << 16 };

struct gs_uart_sink {
    struct uart_line line;
    struct ring received, expected; // one of them is always empty
    uint64_t claimed;               // bytes
    bool is_receiving;              // in gs_uart_receive()
    const char *awaited;

    bool level, in_frame;
    uint64_t time;      // cycles since the start bit began
    unsigned sampled;   // bits
    unsigned last_edge; // the bit that it began
    uint32_t frame;
};

static uint8_t pop(struct ring *ring)
{
    return (uint8_t)*ring_entry(ring, ring->head++);
}

static void match(struct gs_uart_sink *sink)
{
    const struct gs_signal *signal = &sink->line.signal;

    for (; ring_count(&sink->received) && ring_count(&sink->expected); sink->claimed++) {
        uint8_t actual = pop(&sink->received), expected = pop(&sink->expected);

        if (actual != expected)
            fail_mismatch(sink->line.binding.sim, signal, expected, actual,
                          "byte %" PRIu64 " on %s is 0x%02x, expected 0x%02x", sink->claimed,
                          signal->name, actual, expected);
        gs_agent_checked(sink->line.binding.sim, signal, 1);
    }
}

static void require_all_claimed(void *context)
{
    struct gs_uart_sink *sink = context;
    const struct gs_signal *signal = &sink->line.signal;

    if (ring_count(&sink->received) || (sink->in_frame && sink->sampled < sink->line.length))
        gs_agent_fail(sink->line.binding.sim, GS_MISMATCH, signal,
                      "byte %" PRIu64 " on %s was neither expected nor received", sink->claimed,
                      signal->name);
}

static void end_frame(struct gs_uart_sink *sink)
{
    const struct uart_line *line = &sink->line;
    uint8_t byte = (uint8_t)(sink->frame >> 1 & gs_mask(line->format.data_bits));
    uint32_t wrong = sink->frame ^ uart_frame(line, byte);

    if (wrong)
        gs_agent_fail(line->binding.sim, GS_PROTOCOL, &line->signal,
                      "the frame of 0x%02x on %s has %s", byte, line->signal.name,
                      wrong >> line->first_stop ? "a low stop bit" : "the wrong parity");
    *ring_push(&sink->received) = byte;
    match(sink);
    if (ring_count(&sink->received) > MOST_UNCLAIMED)
        require_all_claimed(sink);
}

// How early the given bit begins, in cycles, if it begins now.
static double earliness(const struct gs_uart_sink *sink, unsigned bit)
{
    return bit * sink->line.format.cycles_per_bit - (double)sink->time;
}

// An edge can only fall on a whole cycle, and drifts with the error in the rate.
static double allowance(const struct gs_uart_sink *sink, unsigned bit)
{
    return 1 + bit * sink->line.format.cycles_per_bit * sink->line.format.tolerance;
}

static void check_edge(struct gs_uart_sink *sink)
{
    const struct uart_line *line = &sink->line;
    unsigned bit = (unsigned)lround((double)sink->time / line->format.cycles_per_bit);

    if (bit == sink->last_edge || fabs(earliness(sink, bit)) >= allowance(sink, bit))
        gs_agent_fail(line->binding.sim, GS_PROTOCOL, &line->signal,
                      "%s changed %" PRIu64 " cycles into a frame, which is not between two bits "
                      "of %g cycles",
                      line->signal.name, sink->time, line->format.cycles_per_bit);
    sink->last_edge = bit;
}

static void sample(void *context)
{
    struct gs_uart_sink *sink = context;
    const struct uart_line *line = &sink->line;
    bool level = gs_signal_get(&line->signal);
    bool has_changed = level != sink->level;

    sink->level = level;
    sink->time++;
    if (sink->sampled == line->length &&
        earliness(sink, line->length) < allowance(sink, line->length))
        sink->in_frame = false;
    if (!sink->in_frame) {
        sink->in_frame = has_changed && !level;
        sink->time = sink->sampled = sink->last_edge = sink->frame = 0;
    } else if (has_changed) {
        check_edge(sink);
    }
    if (!sink->in_frame)
        return;

    sim_progress(line->binding.sim);
    if (sink->sampled < line->length &&
        earliness(sink, sink->sampled) + (line->format.cycles_per_bit - 1) / 2 <= 0) {
        sink->frame |= (uint32_t)level << sink->sampled++;
        if (sink->sampled == line->length)
            end_frame(sink);
    }
}

static const char *waiting(void *context)
{
    const struct gs_uart_sink *sink = context;

    return ring_count(&sink->expected) || sink->is_receiving ? sink->awaited : NULL;
}

// The line must be seen high before a start bit counts.
static void reset(void *context)
{
    struct gs_uart_sink *sink = context;

    sink->received.head = sink->received.tail;
    sink->expected.head = sink->expected.tail;
    sink->level = sink->in_frame = false;
}

static void close_sink(void *context)
{
    struct gs_uart_sink *sink = context;

    g_free(sink->received.words);
    g_free(sink->expected.words);
}

struct gs_uart_sink *gs_uart_sink_open(struct gs_sim *sim, const char *line,
                                       struct gs_uart_format format)
{
    static const struct gs_agent agent = {.sample = sample,
                                          .waiting = waiting,
                                          .reset = reset,
                                          .close = close_sink,
                                          .finish = require_all_claimed};
    struct gs_uart_sink *sink = gs_sim_allocate(sim, sizeof *sink);

    sink->line = uart_line_bind(sim, line, GS_OUTPUT, format);
    sink->awaited = sim_keep(sim, g_strconcat("a byte on ", sink->line.signal.name, NULL));
    ring_start(&sink->received, 1);
    ring_start(&sink->expected, 1);
    gs_agent_attach(sim, &agent, sink, sink->line.binding.clock);
    return sink;
}

void gs_uart_expect(struct gs_uart_sink *sink, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *ring_push(&sink->expected) = ((const uint8_t *)bytes)[i];
    match(sink);
}

uint8_t gs_uart_receive(struct gs_uart_sink *sink)
{
    sink->is_receiving = true;
    while (!ring_count(&sink->received))
        gs_sim_step(sink->line.binding.sim);
    sink->is_receiving = false;
    sink->claimed++;
    gs_agent_checked(sink->line.binding.sim, &sink->line.signal, 0);
    return pop(&sink->received);
}
