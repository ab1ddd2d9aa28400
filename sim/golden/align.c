#include "align.h"

#include <string.h>

// Minus infinity, with room to subtract.
enum { IMPOSSIBLE = INT32_MIN / 4 * 3 };

static inline int32_t max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

struct align_scores align_top(const struct align_scoring *scoring, size_t column)
{
    int64_t cost = scoring->open + ((int64_t)column - 1) * scoring->extend;
    int32_t h = !scoring->is_global || !column ? 0 : cost < -IMPOSSIBLE ? -cost : IMPOSSIBLE;

    return (struct align_scores){.h = h, .f = h - scoring->open};
}

// Gotoh's recurrence. m[i] is the best alignment that ends by pairing row i's letter with this
// column's. Only f depends on the row before, so it has a loop of its own, and the rest vectorizes.
static struct align_scores finish_column(struct align_band *band, const int32_t *restrict m,
                                         struct align_scores above)
{
    struct align_column *restrict column = &band->column;
    int32_t open = band->scoring->open, extend = band->scoring->extend;
    int32_t f[ALIGN_MAX_ROWS + 1], opened[ALIGN_MAX_ROWS];
    int32_t best = max(column->best, above.best);
    int32_t magnitudes = max(above.h, ~above.h);
    size_t rows = band->rows;

    for (size_t i = 0; i < rows; i++)
        opened[i] = max(m[i], column->e[i]) - open;

    f[0] = above.f;
    for (size_t i = 0; i < rows; i++)
        f[i + 1] = max(opened[i], f[i] - extend);

    column->h[0] = above.h;
    for (size_t i = 0; i < rows; i++) {
        int32_t h = max(max(m[i], f[i]), column->e[i]);

        column->h[i + 1] = h;
        column->e[i] = max(max(m[i], f[i]) - open, column->e[i] - extend);
        best = max(best, m[i]);
        magnitudes = max(magnitudes, max(h, ~h));
    }
    column->best = best;
    band->overflow = magnitudes >= band->limit;
    return (struct align_scores){column->h[rows], f[rows], best};
}

// A local alignment may start anywhere, which is to say that an empty one ends everywhere.
static int32_t least_pairing(const struct align_band *band)
{
    return band->scoring->is_global ? IMPOSSIBLE : 0;
}

static void copy_column(struct align_column *to, const struct align_column *from, size_t rows)
{
    memcpy(to->h, from->h, (1 + rows) * sizeof *to->h);
    memcpy(to->e, from->e, rows * sizeof *to->e);
    to->best = from->best;
}

struct align_scores align_band_start(struct align_band *band, const struct align_scoring *scoring,
                                     const uint8_t *query, size_t rows, int32_t limit,
                                     struct align_scores above)
{
    int32_t m[ALIGN_MAX_ROWS];

    band->scoring = scoring;
    band->rows = rows;
    band->limit = limit;
    band->column.best = 0;
    for (size_t i = 0; i < ALIGN_MAX_ROWS; i++)
        m[i] = least_pairing(band);
    for (size_t i = 0; i < rows; i++) {
        band->column.e[i] = IMPOSSIBLE;
        for (size_t letter = 0; letter < ALIGN_LETTERS; letter++)
            band->profile[letter][i] = scoring->substitution[query[i]][letter];
    }

    struct align_scores foot = finish_column(band, m, above);
    copy_column(&band->edge, &band->column, rows);
    return foot;
}

void align_band_rewind(struct align_band *band)
{
    copy_column(&band->column, &band->edge, band->rows);
}

struct align_scores align_band_next(struct align_band *band, uint8_t letter,
                                    struct align_scores above)
{
    int32_t m[ALIGN_MAX_ROWS];
    int32_t least = least_pairing(band);

    if (band->overflow)
        return above;
    for (size_t i = 0; i < band->rows; i++)
        m[i] = max(least, band->column.h[i] + band->profile[letter][i]);
    return finish_column(band, m, above);
}
