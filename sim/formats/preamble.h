// The titles and the header above the numbers of a table. A row is taken for one of these only if
// it cannot be a row of numbers with a typo in it.

#ifndef FORMATS_PREAMBLE_H
#define FORMATS_PREAMBLE_H

#include <goldstep/formats/table.h>

enum { GS_PREAMBLE_MAX_ROWS = 100 };

#define GS_TITLE_ADVICE "If this line is a title or a header, start it with #."

// Starts zeroed.
struct gs_preamble {
    size_t rows;
    char **last;      // the cells of the last row, which may be the header
    size_t last_line; // 0 if there are no rows
    // Rows of both words and numbers. They are titles unless the numbers below have their length.
    struct gs_doubt {
        size_t length;
        bool is_one_value; // so a length of 1 counts too
        GError *error;
    } doubts[GS_PREAMBLE_MAX_ROWS];
    size_t doubt_count;
};

void gs_preamble_clear(struct gs_preamble *preamble);

// Returns false if row starts the numbers, or should. row has no trailing empty cells.
bool gs_preamble_take(struct gs_preamble *preamble, const char *path, const struct gs_row *row);

// Fails if a row taken could be a spoiled row of this length; if length is 0, of any length.
bool gs_preamble_confirm(struct gs_preamble *preamble, size_t length, GError **error);

// Whether the last row is a header for rows of this many cells, with the first cell standing over
// row numbers or labels.
bool gs_preamble_has_index(const struct gs_preamble *preamble, size_t cells);

// Whether it is such a header, and that cell of it says that the column holds names.
bool gs_preamble_has_names(const struct gs_preamble *preamble, size_t cells, size_t column);

// Whether cells are "0", "1", "2" and so on, as pandas names columns.
bool gs_cells_count_up(const char *const *cells, size_t count);

#endif
