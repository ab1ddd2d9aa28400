// The numbers at the EARTH unit's ports, as docs/earth.md gives them.

#ifndef GOLDEN_EARTH_CODES_H
#define GOLDEN_EARTH_CODES_H

#include <stdint.h>

enum { EARTH_GRANULE_BYTES = 32, EARTH_SLOTS = 32, EARTH_GENERATIONS = 128 };
enum { EARTH_MOST_COUNT = (1 << 24) - 1, EARTH_MOST_WORDS = 63 };
enum { EARTH_NODE_SHIFT = 26, EARTH_ABOVE_CODE = 21, EARTH_OFFSETS = 0xfffff };

// Rows of registers, each of 32 words: those that are stored to, and those that are loaded.
enum { EARTH_ROW_BYTES = 128 };
enum earth_event {
    EARTH_WORD,
    EARTH_PUT,
    EARTH_COPY,
    EARTH_TOKEN,
    EARTH_INVOKE,
    EARTH_SYNC,
    EARTH_ADD,
    EARTH_DECLARE,
    EARTH_INIT,
    EARTH_SPAWN,
};
enum earth_register {
    EARTH_FRAME,
    EARTH_SELF,
    EARTH_STACK,
    EARTH_HOME,
    EARTH_NODES,
    EARTH_FENCE,
    EARTH_END,
    EARTH_TERMINATE,
};

// The classes of messages, and the kinds in each, which are the top four bits of the first word.
enum earth_class { EARTH_SIGNALS, EARTH_DATA, EARTH_REQUESTS, EARTH_CLASSES };
enum earth_data { EARTH_WRITE, EARTH_START, EARTH_STOLEN, EARTH_REFUSAL, EARTH_ADDED };
enum earth_request { EARTH_ASK_COPY, EARTH_ASK_ADD, EARTH_ASK_TOKEN };
enum { EARTH_KIND_SHIFT = 28 };

// A fetch is a copy to the node that asked for it. With this many under way, no token is started.
enum { EARTH_FETCHED = 1 << 22, EARTH_ENOUGH_FETCHES = 4 };

enum earth_step {
    EARTH_NO_STEP,
    EARTH_LAUNCHES,
    EARTH_DECLARES,
    EARTH_INITS,
    EARTH_CHANGES,
    EARTH_SPAWNS,
    EARTH_TAKES,
    EARTH_ENDS,
    EARTH_TERMINATES,
};

enum earth_fault {
    EARTH_NO_FAULT,
    EARTH_BAD_NODE,
    EARTH_BAD_ADDRESS,
    EARTH_BAD_LENGTH,
    EARTH_NO_TOKENS,
    EARTH_NO_FRAMES,
    EARTH_FREED_FRAME,
    EARTH_BAD_COUNT,
    EARTH_STILL_READY,
    EARTH_TOO_MANY_FIRINGS,
};

// The fields of an SPTR.
struct earth_place {
    unsigned node, generation, frame, slot;
};

static inline struct earth_place earth_place_of(uint32_t sptr)
{
    return (struct earth_place){sptr >> EARTH_NODE_SHIFT, sptr >> 19 & 0x7f, sptr >> 5 & 0x3fff,
                                sptr & 0x1f};
}

static inline uint32_t earth_sptr_of(struct earth_place place)
{
    return place.node << EARTH_NODE_SHIFT | place.generation << 19 | place.frame << 5 | place.slot;
}

#endif
