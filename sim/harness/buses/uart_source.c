#include "harness/buses/uart_line.h"

struct gs_uart_source {
    struct uart_line line;
    struct ring queue; // of levels, low bit first, with a 1 above the last to mark the end
    uint64_t levels;   // what is left of the entry being sent; 1 if nothing is
    double bit_left;   // cycles
    bool has_idled;    // since reset
};

static void push(struct gs_uart_source *source, uint64_t levels, unsigned count)
{
    *ring_push(&source->queue) = levels | UINT64_C(1) << count;
}

static void push_frame(struct gs_uart_source *source, uint64_t frame, unsigned length)
{
    // A receiver that took the low line of a reset for a start bit has time to get over it.
    if (!source->has_idled)
        push(source, gs_mask(source->line.length), source->line.length);
    source->has_idled = true;
    push(source, frame, length);
}

static void drive(void *context)
{
    struct gs_uart_source *source = context;
    struct gs_sim *sim = source->line.binding.sim;

    if (source->bit_left <= 0) {
        if (source->levels == 1 && ring_count(&source->queue) && !sim_stalls(sim, GS_INPUT))
            source->levels = *ring_entry(&source->queue, source->queue.head++);
        gs_signal_set(&source->line.signal, source->levels & 1);
        if (source->levels == 1)
            return;
        source->levels >>= 1;
        source->bit_left += source->line.format.cycles_per_bit;
    }
    source->bit_left--;
    sim_progress(sim);
}

static const char *waiting(void *context)
{
    const struct gs_uart_source *source = context;
    bool is_busy = source->bit_left > 0 || source->levels != 1 || ring_count(&source->queue);

    return is_busy ? source->line.signal.name : NULL;
}

static void reset(void *context)
{
    struct gs_uart_source *source = context;

    source->queue.head = source->queue.tail;
    source->levels = 1;
    source->bit_left = 0;
    source->has_idled = false;
}

static void close_source(void *context)
{
    g_free(((struct gs_uart_source *)context)->queue.words);
}

struct gs_uart_source *gs_uart_source_open(struct gs_sim *sim, const char *line,
                                           struct gs_uart_format format)
{
    static const struct gs_agent agent = {
        .drive = drive, .waiting = waiting, .reset = reset, .close = close_source};
    struct gs_uart_source *source = gs_sim_allocate(sim, sizeof *source);

    source->line = uart_line_bind(sim, line, GS_INPUT, format);
    ring_start(&source->queue, 1);
    reset(source);

    struct gs_signal in_reset = gs_signal_within(source->line.signal, sim->held);
    gs_signal_set(&in_reset, 1);
    gs_agent_attach(sim, &agent, source, source->line.binding.clock);
    return source;
}

void gs_uart_send(struct gs_uart_source *source, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        push_frame(source, uart_frame(&source->line, ((const uint8_t *)bytes)[i]),
                   source->line.length);
}

void gs_uart_send_flawed(struct gs_uart_source *source, uint8_t byte, enum gs_uart_flaw flaw)
{
    const struct uart_line *line = &source->line;
    unsigned wrong_bit = line->first_stop - (flaw == GS_WRONG_PARITY);

    if (flaw == GS_WRONG_PARITY && line->format.parity == GS_NO_PARITY)
        gs_abandon("%s has no parity bit to get wrong", line->signal.name);
    push_frame(source, uart_frame(line, byte) ^ 1U << wrong_bit, line->length);
    // Or the next start bit would have no edge.
    source->has_idled = flaw != GS_NO_STOP_BIT;
}
