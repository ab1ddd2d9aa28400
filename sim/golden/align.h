// Sequence alignment scores with affine gaps, a band of the table at a time.
//
// The table has a row for each query letter and a column for each target letter, after a row 0 and
// a column 0 for the empty prefixes. A gap is a longest run of letters of one sequence that pair
// with nothing, and costs open + (length - 1) x extend.

#ifndef GOLDEN_ALIGN_H
#define GOLDEN_ALIGN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ALIGN_LETTERS = 32, ALIGN_MAX_ROWS = 1024 };

// Each number fits in 16 bits, and the two costs are not negative.
struct align_scoring {
    int32_t substitution[ALIGN_LETTERS][ALIGN_LETTERS]; // by query letter, then target letter
    int32_t open, extend;
    bool is_global;
};

// A place on the row between two bands.
struct align_scores {
    int32_t h;    // of the best alignment that ends here
    int32_t f;    // of the best that goes on to set the next query letter against a gap
    int32_t best; // of the best local alignment above and to the left
};

struct align_band {
    const struct align_scoring *scoring;
    size_t rows;
    int32_t limit;
    bool overflow; // some h so far, from the row above on, lies outside -limit to limit - 1

    int32_t profile[ALIGN_LETTERS][ALIGN_MAX_ROWS];
    struct align_column {
        int32_t h[1 + ALIGN_MAX_ROWS]; // from the row above
        int32_t e[ALIGN_MAX_ROWS];     // as f, for the next target letter
        int32_t best;
    } edge, column;
};

// Row 0, which is above the first band.
struct align_scores align_top(const struct align_scoring *scoring, size_t column);

// Starts a band for these query letters, and returns the foot of its column 0. `limit` is at most
// 2^30. Once the band has overflowed, its scores mean nothing.
struct align_scores align_band_start(struct align_band *band, const struct align_scoring *scoring,
                                     const uint8_t *query, size_t rows, int32_t limit,
                                     struct align_scores above);

// Goes back to column 0, for a new target.
void align_band_rewind(struct align_band *band);

// Returns the foot of the next column.
struct align_scores align_band_next(struct align_band *band, uint8_t letter,
                                    struct align_scores above);

#endif
