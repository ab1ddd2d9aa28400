// An asynchronous serial line, idle high, low bit first. `line` is the port's name, or the prefix
// of an input named rx or rxd, or of an output named tx or txd. For clocks see group.h.

#ifndef GOLDSTEP_BUSES_UART_H
#define GOLDSTEP_BUSES_UART_H

#include <goldstep/sim.h>

enum gs_parity { GS_NO_PARITY, GS_EVEN_PARITY, GS_ODD_PARITY };

// Members after the first take their defaults if left at 0.
struct gs_uart_format {
    double cycles_per_bit; // at least 2, and need not be whole
    enum gs_parity parity;
    unsigned stop_bits; // 1 (the default) or 2
    unsigned data_bits; // 5 to 8 (the default)
    double tolerance;   // how far off the design's bit rate may be: 0.02 by default, below 0.04
};

struct gs_uart_source;
struct gs_uart_sink;

// The source leaves the line idle for a frame before its first. It also holds it high through
// resets, so open it between gs_sim_power_on() and gs_sim_reset() if a low line would upset the
// design. The sim owns both.
struct gs_uart_source *gs_uart_source_open(struct gs_sim *sim, const char *line,
                                           struct gs_uart_format format);
struct gs_uart_sink *gs_uart_sink_open(struct gs_sim *sim, const char *line,
                                       struct gs_uart_format format);

// Queues a copy of the bytes.
void gs_uart_send(struct gs_uart_source *source, const void *bytes, size_t size);

// Queues a frame that the design should find fault with.
enum gs_uart_flaw { GS_WRONG_PARITY = 1, GS_NO_STOP_BIT };
void gs_uart_send_flawed(struct gs_uart_source *source, uint8_t byte, enum gs_uart_flaw flaw);

// Queues a copy of bytes that must come, or have. One that is neither expected nor received by the
// time that the sim is closed fails it.
void gs_uart_expect(struct gs_uart_sink *sink, const void *bytes, size_t size);

// Returns the next byte after those expected, and steps until there is one.
uint8_t gs_uart_receive(struct gs_uart_sink *sink);

#endif
