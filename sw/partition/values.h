// What the analysis knows of a value: the integer that it is, or the places where it may point.

#ifndef PARTITION_VALUES_H
#define PARTITION_VALUES_H

#include "terms.h"

// Arithmetic keeps a pointer within its extent: the array or field that it was taken from.
struct target {
    struct symbol *variable;
    int32_t low, high; // the extent, in bytes of the variable
    int32_t offset;    // or ANYWHERE in the extent
    int32_t unused;    // so that no padding is compared
};

enum { ANYWHERE = INT32_MIN };

// A set of targets. Equal sets are the same pointer, and the empty one is NULL.
typedef GBytes targets;

struct value {
    targets *targets;
    int64_t number;
    bool is_known;
};

static const struct value unknown_value;

const struct target *targets_list(targets *set, size_t *count);
targets *targets_of(struct symbol *variable);
targets *targets_union(targets *one, targets *other);

// The member at that offset. It becomes the extent.
targets *targets_member(targets *set, int64_t offset, unsigned bytes);

// Moved by a number of elements, which need not be known.
targets *targets_moved(targets *set, struct value elements, int64_t stride);

// The bytes that an access may touch. Returns whether it touches exactly those.
bool target_reach(const struct target *target, unsigned bytes, unsigned *from, unsigned *to);

struct value value_known(int64_t number);
struct value value_join(struct value one, struct value other);
bool value_equals(struct value one, struct value other);

// As the type of that term holds it.
struct value value_converted(struct value value, const struct term *type);

// The result of a unary term, and of a binary one or an update.
struct value value_of_unary(const struct term *term, struct value operand);
struct value value_of_binary(const struct term *term, struct value left, struct value right);

#endif
