// The parts of which both operations and messages are made.

#ifndef EARTH_PIECES_H
#define EARTH_PIECES_H

#include "stimulus.h"

enum { LONGEST_BLOCK = 200 };

static inline unsigned below(struct stimulus *it, uint64_t limit)
{
    return (unsigned)gs_random_below(it->random, limit);
}

static inline bool one_in(struct stimulus *it, unsigned odds)
{
    return below(it, odds) == 0;
}

static inline const struct earth_shape *shape_of(const struct stimulus *it)
{
    return &it->earth->frames.shape;
}

static inline bool is_near(const struct stimulus *it, uint32_t word)
{
    return word >> EARTH_NODE_SHIFT == shape_of(it)->node;
}

// This one, half of the time.
unsigned some_node(struct stimulus *it);

// A slot of this node that is safe to signal, or 0.
uint32_t near_slot(struct stimulus *it);

// One of those, or one that is far away. 0 if there is neither.
uint32_t some_slot(struct stimulus *it);

// What to add to that slot: an even number or an odd one, and never -1, so that the reference can
// tell one source from another.
int32_t some_amount(struct stimulus *it, uint32_t sptr, bool is_odd);

// Global addresses. This node's sources lie apart from its targets, and both below its frames.
uint32_t some_source(struct stimulus *it, unsigned node, unsigned bytes);
uint32_t some_target(struct stimulus *it, unsigned node, unsigned bytes);
unsigned some_length(struct stimulus *it);

// Random words, the first of which holds a serial number in each byte.
void some_words(struct stimulus *it, uint32_t *words, unsigned count);

// The address of a fiber. Bit 2 marks a procedure's first.
uint32_t some_code(struct stimulus *it, bool is_first);

// A procedure's word and its arguments. Returns their number, or 0 if the node has enough to do.
unsigned some_procedure(struct stimulus *it, uint32_t *words);

#endif
