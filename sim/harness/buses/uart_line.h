// A serial line, and the frames on it. Bit i of a frame is the level of its i-th bit time.

#ifndef HARNESS_BUSES_UART_LINE_H
#define HARNESS_BUSES_UART_LINE_H

#include "harness/buses/binding.h"

#include <goldstep/buses/uart.h>

struct uart_line {
    struct binding binding;
    struct gs_signal signal;
    struct gs_uart_format format;
    unsigned first_stop, length; // in bits
};

// Abandons the run if the format is not one that a UART has.
struct uart_line uart_line_bind(struct gs_sim *sim, const char *spec, enum gs_direction direction,
                                struct gs_uart_format format);

// Abandons the run if the byte has more bits than the format.
uint32_t uart_frame(const struct uart_line *line, uint8_t byte);

#endif
