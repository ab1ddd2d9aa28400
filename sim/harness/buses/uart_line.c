#include "harness/buses/uart_line.h"

static const double DEFAULT_TOLERANCE = 0.02;
static const double WIDEST_TOLERANCE = 0.04; // half a bit, by the end of the longest frame

static void require(bool is_possible, const char *spec, const char *rule)
{
    if (!is_possible)
        gs_abandon("the UART on '%s' needs %s", spec, rule);
}

struct uart_line uart_line_bind(struct gs_sim *sim, const char *spec, enum gs_direction direction,
                                struct gs_uart_format format)
{
    const char *role = direction == GS_INPUT ? "rx|rxd|" : "tx|txd|";
    struct uart_line line = {.binding = binding_open(sim, spec, role, direction)};

    format.data_bits = format.data_bits ? format.data_bits : 8;
    format.stop_bits = format.stop_bits ? format.stop_bits : 1;
    format.tolerance = format.tolerance != 0 ? format.tolerance : DEFAULT_TOLERANCE;
    require(format.cycles_per_bit >= 2 && format.cycles_per_bit <= 1e8, spec,
            "from 2 to 100,000,000 cycles a bit");
    require(format.data_bits >= 5 && format.data_bits <= 8, spec, "5 to 8 data bits");
    require(format.stop_bits <= 2, spec, "1 or 2 stop bits");
    require(format.parity <= GS_ODD_PARITY, spec, "no, even or odd parity");
    require(format.tolerance > 0 && format.tolerance < WIDEST_TOLERANCE, spec,
            "a tolerance between 0 and 0.04");

    line.signal = binding_find(&line.binding, role, direction, DATA, 1);
    line.format = format;
    line.first_stop = 1 + format.data_bits + (format.parity != GS_NO_PARITY);
    line.length = line.first_stop + format.stop_bits;
    gs_agent_has_ready(sim, false);
    binding_note(&line.binding, direction == GS_INPUT ? "UART source" : "UART sink",
                 "%s, %u%c%u, %g cycles a bit", line.signal.name, format.data_bits,
                 "NEO"[format.parity], format.stop_bits, format.cycles_per_bit);
    return line;
}

uint32_t uart_frame(const struct uart_line *line, uint8_t byte)
{
    const struct gs_uart_format *format = &line->format;
    uint32_t frame = (uint32_t)byte << 1 | (uint32_t)gs_mask(format->stop_bits) << line->first_stop;

    if (byte >> format->data_bits)
        gs_abandon("0x%02x does not fit the %u data bits of %s", byte, format->data_bits,
                   line->signal.name);
    if (format->parity != GS_NO_PARITY)
        frame |= (uint32_t)(__builtin_parity(byte) ^ (format->parity == GS_ODD_PARITY))
                 << (line->first_stop - 1);
    return frame;
}
