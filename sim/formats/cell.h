// What one cell of a numeric table holds.

#ifndef FORMATS_CELL_H
#define FORMATS_CELL_H

#include <stdbool.h>
#include <stdint.h>

enum gs_decimal_mark { GS_MARK_NONE, GS_MARK_POINT, GS_MARK_COMMA, GS_MARKS };

struct gs_number {
    bool is_integer; // exactly, and within 64 signed bits
    int64_t integer;
    double real; // unless is_integer; may be NaN or infinite
    enum gs_decimal_mark mark;
    bool could_be_thousands; // as in 1,234 or 1.234
};

// Returns false if cell is not a number. Takes a comma for a decimal point.
bool gs_cell_number(const char *cell, struct gs_number *number);

// Whether a cell that is not a number looks like a failed one (12a, 1.2.3, N/A), and not a name.
bool gs_cell_is_spoiled(const char *cell);

// Whether cell is what a spreadsheet puts beside a row of totals.
bool gs_cell_is_total(const char *cell);

// Whether cell has three letters in a row.
bool gs_cell_has_word(const char *cell);

// Returns the start of cell, quoted, as valid UTF-8. The caller must g_free() it.
char *gs_cell_quote(const char *cell);

#endif
