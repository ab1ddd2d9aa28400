// Integers of any width, between text and two's complement. A value of `width` bits is held in
// (width + 63) / 64 words, low word first, with the bits above the width zero.

#ifndef GOLDSTEP_FORMATS_INTEGER_H
#define GOLDSTEP_FORMATS_INTEGER_H

#include <stdbool.h>
#include <stdint.h>

enum gs_integer_status {
    GS_INTEGER_OK,
    GS_INTEGER_MALFORMED,
    GS_INTEGER_TOO_WIDE,
    GS_INTEGER_ROUNDED, // such as 1.23457E+18, which does not give every digit
};

// Reads decimal, 0x or 0b text, with an optional sign, or a whole number as MATLAB writes it
// (1.2000000e+01). A value fits from -2^(width-1) up to 2^width - 1, except that a signed
// width takes decimals only up to 2^(width-1) - 1: hex and binary are bit patterns.
enum gs_integer_status gs_integer_parse(const char *text, unsigned width, bool is_signed,
                                        uint64_t *words);

// Returns the value in decimal, or as 0x and every hex digit of the width. The caller must
// g_free() it.
char *gs_integer_decimal(const uint64_t *words, unsigned width, bool is_signed);
char *gs_integer_hex(const uint64_t *words, unsigned width);

#endif
