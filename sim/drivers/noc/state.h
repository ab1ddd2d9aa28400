// The inside of a network, for network.c and senders.c.

#ifndef NOC_STATE_H
#define NOC_STATE_H

#include "network.h"
#include "noc.h"

#include <glib.h>
#include <goldstep/agent.h>

enum {
    CLASSES = noc_param_Classes,
    NODES = noc_param_Cols * noc_param_Rows,
    LANES = NODES * CLASSES,
    LINKS = NODES * NOC_SIDES,
    NODE_WIDTH = noc_param_NodeW,
    WIDTH = noc_param_Width,
    LANE_WORDS = (LANES + 63) / 64,
};

#define NEVER INT64_MAX

struct network {
    noc_dut *dut;
    struct noc_shape shape;
    struct noc_reference *reference;
    const struct noc_fault *fault;
    const struct workload *workload;
    bool has_stopped;
    struct gs_random *noise; // NULL without stalls
    unsigned blocked;

    int64_t due[LANES]; // when each lane has its next word to offer
    struct noc_packet upcoming[LANES];
    bool has_begun[LANES];
    uint64_t held[LANE_WORDS]; // outputs shown and not taken

    struct network_counts counts;
    uint64_t from_source[NODES], links[LINKS];
};

// Bits from 64 * word up, of a port of any size.
#define BITS(port, word) bits_of(&(port), sizeof(port), word)

static inline uint64_t bits_of(const void *port, size_t size, size_t word)
{
    uint64_t bits = 0;

    memcpy(&bits, (const char *)port + 8 * word, MIN(8, size - 8 * word));
    return bits;
}

#define FOR_BITS(index, word, bits)                                               \
    for (uint64_t rest = (bits), index;                                           \
         rest && ((index) = 64 * (word) + (unsigned)__builtin_ctzll(rest), true); \
         rest &= rest - 1)

static inline bool is_blocked(const struct network *network, unsigned lane)
{
    return network->blocked >> lane % CLASSES & 1;
}

void senders_drive(void *self);

// `accepted` has a bit for each lane from 64 * word up.
void senders_see_accepted(struct network *network, unsigned word, uint64_t accepted);

#endif
