// Sets of small numbers. The two sets of an operation have the same capacity.

#ifndef PARTITION_BITS_H
#define PARTITION_BITS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct bits {
    size_t words;
    uint64_t word[];
};

// An empty set. The caller must g_free() what these two return.
static inline struct bits *bits_new(size_t capacity)
{
    size_t words = capacity / 64 + 1;
    struct bits *set = g_malloc0(sizeof *set + words * sizeof *set->word);

    set->words = words;
    return set;
}

static inline struct bits *bits_copy(const struct bits *set)
{
    return g_memdup2(set, sizeof *set + set->words * sizeof *set->word);
}

static inline void bits_add(struct bits *set, unsigned member)
{
    set->word[member / 64] |= UINT64_C(1) << member % 64;
}

static inline bool bits_have(const struct bits *set, unsigned member)
{
    return set->word[member / 64] >> member % 64 & 1;
}

static inline void bits_add_all(struct bits *set, const struct bits *other)
{
    for (size_t i = 0; i < set->words; i++)
        set->word[i] |= other->word[i];
}

static inline void bits_remove_all(struct bits *set, const struct bits *other)
{
    for (size_t i = 0; i < set->words; i++)
        set->word[i] &= ~other->word[i];
}

static inline void bits_keep_only(struct bits *set, const struct bits *other)
{
    for (size_t i = 0; i < set->words; i++)
        set->word[i] &= other->word[i];
}

static inline bool bits_meet(const struct bits *set, const struct bits *other)
{
    for (size_t i = 0; i < set->words; i++)
        if (set->word[i] & other->word[i])
            return true;
    return false;
}

// The least member that is at least `from`, or -1.
static inline int bits_next(const struct bits *set, unsigned from)
{
    for (size_t i = from / 64; i < set->words; i++) {
        uint64_t word = set->word[i] & (i == from / 64 ? UINT64_MAX << from % 64 : UINT64_MAX);

        if (word)
            return (int)i * 64 + __builtin_ctzll(word);
    }
    return -1;
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define FOR_BITS(member, set) \
    for (int member = bits_next(set, 0); member >= 0; member = bits_next(set, member + 1))
// NOLINTEND(bugprone-macro-parentheses)

#endif
