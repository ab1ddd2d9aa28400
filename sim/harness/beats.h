// Beats as the queues hold them: only the words of a port struct that some signals touch, so that
// copying and comparing them needs no knowledge of the ports' types.

#ifndef HARNESS_BEATS_H
#define HARNESS_BEATS_H

#include "harness/state.h"

// The spellings of the two roles.
#define VALID "valid|tvalid|vld"
#define READY "ready|tready|rdy"

struct slice {
    size_t word;
    uint64_t mask;
};

struct slices {
    const struct slice *at;
    size_t count;
};

// The words of a port struct that are not zero in `mask`. The sim owns them.
struct slices slices_of(struct gs_sim *sim, const gs_word *mask, enum gs_direction direction);

// A new port struct, owned by the sim, with the signals' bits set.
gs_word *mask_of(struct gs_sim *sim, const struct gs_signal *signals, size_t count,
                 enum gs_direction direction);

// Most payloads fit one word. Such a function is compiled once for that case, without its loops,
// and once for any number of slices, which it takes as its last argument.
#define SPECIALIZED __attribute__((always_inline)) static inline
#define FOR_SLICES(slices, function, ...)                     \
    (G_LIKELY((slices).count == 1) ? function(__VA_ARGS__, 1) \
                                   : function(__VA_ARGS__, (slices).count))

// A queue of entries of `stride` words, which grows as needed.
struct ring {
    uint64_t *words;
    size_t stride, capacity; // a power of two
    size_t head, tail;       // never wrapped
};

void ring_start(struct ring *ring, size_t stride);
void ring_grow(struct ring *ring);

static inline size_t ring_count(const struct ring *ring)
{
    return ring->tail - ring->head;
}

static inline uint64_t *ring_entry(const struct ring *ring, size_t position)
{
    return ring->words + (position & (ring->capacity - 1)) * ring->stride;
}

// Returns the new entry, to be filled.
static inline uint64_t *ring_push(struct ring *ring)
{
    if (G_UNLIKELY(ring_count(ring) == ring->capacity))
        ring_grow(ring);
    return ring_entry(ring, ring->tail++);
}

// A valid or a ready, addressed by byte because that is how the model writes it.
struct flag {
    uint8_t *byte;
    uint8_t mask;
    bool shares_byte; // with other lanes
};

// A signal that is absent gives a flag that reads as set until it is written.
struct flag flag_of(struct gs_sim *sim, const struct gs_signal *signal);

static inline bool flag_get(struct flag flag)
{
    return *flag.byte & flag.mask;
}

static inline void flag_set(struct flag flag, bool level)
{
    if (G_UNLIKELY(flag.shares_byte))
        *flag.byte = (uint8_t)((*flag.byte & ~flag.mask) | (-level & flag.mask));
    else
        *flag.byte = level;
}

// The ports of one valid/ready stream.
struct stream {
    const char *name;
    struct gs_signal valid, ready, last, keep, strobe, data;
    const struct gs_signal *payload;
    size_t payload_count;
    unsigned clock;
    bool is_ready_held;
};

static inline struct gs_roles stream_roles(const struct stream *it)
{
    return (struct gs_roles){it->valid, it->ready, it->last, it->keep, it->strobe};
}

// Binds the stream whose valid has that direction, and notes the binding in the report.
struct stream stream_bind(struct gs_sim *sim, const char *spec, enum gs_direction direction);

#endif
