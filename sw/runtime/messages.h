// On the network, a message is a header, bytes << 12 | id, and at least one word.
//
// No handler ever waits for a word, since its sender may be in a handler too. Messages that nobody
// expects go on the heap, up to a budget. Past it they are left in the network, which holds their
// senders back. The budget grows only when this node would otherwise be stuck.

#ifndef MESSAGES_H
#define MESSAGES_H

#include "devices.h"
#include "soc.h"

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#define INLINE static inline __attribute__((always_inline))

enum { ID_BITS = 12, FIRST_BUDGET = 2048, LAST_BUDGET = 1 << 20 };

enum flow { FLOWING, OVER_BUDGET, OUT_OF_MEMORY };

typedef uint32_t __attribute__((may_alias)) any_word;

extern size_t messages_budget;
extern volatile enum flow messages_flow;

// For start.S.
void messages_start(void);

// A fault whose text holds a number.
_Noreturn void messages_refuse(const char *before, unsigned number, const char *after);

INLINE void check_id(unsigned id)
{
    if (unlikely(id >= MESSAGE_IDS))
        messages_refuse("message id ", id, " is not below 4096");
}

INLINE void resume(void)
{
    __asm__ volatile("" : : : "memory"); // the handler comes at once
    messages_flow = FLOWING;
    NETWORK_ENABLE = NETWORK_HAS_WORD;
}

INLINE void admit_more(void)
{
    if (messages_budget < LAST_BUDGET)
        messages_budget *= 2;
    resume();
}

#endif
