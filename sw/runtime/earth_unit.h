// How earth.h talks to the unit. docs/earth.md describes the registers.

#ifndef EARTH_UNIT_H
#define EARTH_UNIT_H

#include <stddef.h>
#include <stdint.h>

enum {
    // A store posts an event.
    EARTH_WORD_,
    EARTH_PUT_,
    EARTH_COPY_,
    EARTH_TOKEN_,
    EARTH_INVOKE_,
    EARTH_SYNC_,
    EARTH_ADD_,
    EARTH_DECLARE_,
    EARTH_INIT_,
    EARTH_SPAWN_,
};

enum {
    // A load reads one of these. The last three may wait.
    EARTH_FRAME_,
    EARTH_SELF_,
    EARTH_STACK_,
    EARTH_HOME_,
    EARTH_NODES_,
    EARTH_FENCE_,
    EARTH_END_,
    EARTH_TERMINATE_,
};

enum { EARTH_NODE_SHIFT_ = 26, EARTH_GRANULE_ = 32, EARTH_ABOVE_CODE_ = 21 };

#define EARTH_INLINE_ static inline __attribute__((always_inline))
#define EARTH_AT_(row, detail) (-2048 + 128 * (row) + 4 * (int)(detail))

// The padding in a struct is sent too.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

// The first word of an operation follows the stores that others may then read.
#define EARTH_POST_(event, detail, word) \
    __asm__ volatile("sw %z0, %1(zero)" : : "rJ"(word), "i"(EARTH_AT_(event, detail)) : "memory")
#define EARTH_POST_WORD_(word) \
    __asm__ volatile("sw %z0, %1(zero)" : : "rJ"(word), "i"(EARTH_AT_(EARTH_WORD_, 0)))

// For what does not change during a fiber, so that the compiler reads it once.
#define EARTH_CONSTANT_(name)                                                        \
    __extension__({                                                                  \
        uint32_t earth_constant;                                                     \
        __asm__("lw %0, %1(zero)" : "=r"(earth_constant) : "i"(EARTH_AT_(name, 0))); \
        earth_constant;                                                              \
    })

// Four cycles: the core follows a return at once if `ra` was written three instructions before.
#define EARTH_SWITCH_(how)                                                              \
    do {                                                                                \
        __asm__ volatile("lw ra, %0(zero)\n\tlw a0, %1(zero)\n\tlw sp, %2(zero)\n\tret" \
                         :                                                              \
                         : "i"(EARTH_AT_(how, 0)), "i"(EARTH_AT_(EARTH_FRAME_, 0)),     \
                           "i"(EARTH_AT_(EARTH_STACK_, 0))                              \
                         : "memory");                                                   \
        __builtin_unreachable();                                                        \
    } while (0)

// The host finds names in the symbol table, so no two fibers may be merged.
#define EARTH_HEAD_(function, procedure) \
    static void function(EARTH_FRAME(procedure) *const earth_frame __attribute__((unused)))
#define EARTH_PROTOTYPE_(function, procedure, symbol) \
    EARTH_HEAD_(function, procedure) __asm__(symbol) __attribute__((noreturn, nonnull, noipa))

// A frame is 2^size granules, and has at least one for each slot.
#define EARTH_SIZE_(granules) ((granules) <= 1 ? 0 : 32 - __builtin_clz(((granules)-1) | 1))
#define EARTH_GRANULES_(bytes, slots) \
    ((bytes) > (slots)*EARTH_GRANULE_ ? ((bytes) + EARTH_GRANULE_ - 1) / EARTH_GRANULE_ : (slots))
#define EARTH_PROCEDURE_WORD_(code, argument_bytes, frame_bytes, slots)                    \
    ((const char *)(code) +                                                                \
     ((((argument_bytes) + 3) / 4 << 4 | EARTH_SIZE_(EARTH_GRANULES_(frame_bytes, slots))) \
      << EARTH_ABOVE_CODE_))

#define EARTH_INIT_SLOT_(slot, count, reset)              \
    do {                                                  \
        int earth_first = (count), earth_later = (reset); \
        EARTH_POST_WORD_(earth_first);                    \
        EARTH_POST_(EARTH_INIT_, slot, earth_later);      \
    } while (0)

// A small constant count rides above the fiber's address.
#define EARTH_OPEN_SLOT_(slot, code, count, reset)                                                \
    do {                                                                                          \
        int earth_count = (count), earth_reset = (reset);                                         \
        int earth_rides = __builtin_constant_p(earth_count) &&                                    \
                          __builtin_constant_p(earth_reset) && earth_count == earth_reset &&      \
                          earth_count > 0 && earth_count < 1024;                                  \
        EARTH_POST_(EARTH_DECLARE_, slot,                                                         \
                    (const char *)(code) + (earth_rides ? earth_count << EARTH_ABOVE_CODE_ : 0)); \
        if (!earth_rides)                                                                         \
            EARTH_INIT_SLOT_(slot, earth_count, earth_reset);                                     \
    } while (0)

#define EARTH_WORDS_(type)                      \
    union {                                     \
        type whole;                             \
        uint32_t words[(sizeof(type) + 3) / 4]; \
    }

EARTH_INLINE_ void earth_post_words_(const uint32_t *words, size_t count)
{
#pragma GCC unroll 16
    for (size_t i = 0; i < count; i++)
        EARTH_POST_WORD_(words[i]);
}

// Each byte travels in the lane where it will land.
EARTH_INLINE_ void earth_post_value_(const uint32_t *words, size_t bytes, uintptr_t to)
{
    if (bytes < 4)
        EARTH_POST_WORD_(*words << to % 4 * 8);
    else
        earth_post_words_(words, (bytes + 3) / 4);
}

#pragma GCC diagnostic pop

EARTH_INLINE_ uintptr_t earth_home_(void)
{
    return EARTH_CONSTANT_(EARTH_HOME_);
}

EARTH_INLINE_ void *earth_to_global_(const volatile void *pointer)
{
    return pointer ? (void *)((uintptr_t)pointer + earth_home_()) : NULL;
}

// Waits until the unit has dealt with every event.
EARTH_INLINE_ void earth_fence_(void)
{
    __asm__ volatile("lw zero, %0(zero)" : : "i"(EARTH_AT_(EARTH_FENCE_, 0)) : "memory");
}

struct earth_slot;

EARTH_INLINE_ void earth_sync_(struct earth_slot *slot)
{
    EARTH_POST_(EARTH_SYNC_, 0, slot);
}

EARTH_INLINE_ void earth_add_(struct earth_slot *slot, int amount)
{
    EARTH_POST_(EARTH_ADD_, 0, slot);
    EARTH_POST_WORD_(amount);
}

EARTH_INLINE_ void earth_copy_(const volatile void *from, volatile void *to, size_t bytes,
                               struct earth_slot *slot)
{
    uintptr_t sp;

    if (!bytes) {
        earth_sync_(slot);
        return;
    }
    EARTH_POST_(EARTH_COPY_, 0, from);
    EARTH_POST_WORD_(to);
    EARTH_POST_WORD_(bytes);
    EARTH_POST_WORD_(slot);

    // What lies on the stack is about to be overwritten.
    __asm__ volatile("mv %0, sp" : "=r"(sp));
    if (__builtin_expect((uintptr_t)from - earth_home_() - sp < EARTH_CONSTANT_(EARTH_STACK_) - sp,
                         0))
        earth_fence_();
}

_Noreturn void earth_finish_(void);

#endif
