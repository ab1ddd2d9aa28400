// The values of the model's inputs or outputs, step after step, as the cores hold them.

#ifndef PARTITION_SIGNALS_H
#define PARTITION_SIGNALS_H

#include "model.h"

enum { MOST_STEPS = 100000 };

struct signals {
    const struct model *model;
    const struct bits *cells;
    unsigned steps, row_bytes;
    unsigned *offsets; // in a row, by cell
    unsigned char *bytes;
};

// All zero.
struct signals *signals_new(const struct model *model, const struct bits *cells, unsigned steps);

static inline unsigned char *signals_at(const struct signals *all, unsigned step, unsigned cell)
{
    return all->bytes + (size_t)step * all->row_bytes + all->offsets[cell];
}

// Inputs that hold, ramp and jump.
struct signals *signals_random(const struct model *model, unsigned steps, uint64_t seed);

// Inputs from a table. Returns NULL with *error set.
struct signals *signals_read(const struct model *model, const char *path, GError **error);

bool signals_save(const struct signals *all, const char *path, GError **error);

// Bit for bit, except for the sign of a NaN, which the compiler is free to change.
bool signals_agree(const struct signals *one, const struct signals *other, unsigned step,
                   unsigned cell);

// With every digit. The caller must g_free() it.
char *signals_text(const struct signals *all, unsigned step, unsigned cell);

#endif
