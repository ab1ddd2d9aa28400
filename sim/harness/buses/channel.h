// A valid/ready handshake in either direction, and the signals that must hold still during one.

#ifndef HARNESS_BUSES_CHANNEL_H
#define HARNESS_BUSES_CHANNEL_H

#include "harness/buses/binding.h"

enum { MOST_FIELDS = 12 };

// Signals of one direction that travel together.
struct payload {
    struct gs_sim *sim;
    struct gs_random *noise;
    struct gs_signal fields[MOST_FIELDS];
    size_t count;
    struct slices slices;
    gs_word *held; // like TOP_out
};

// Returns the signal, which may be absent.
struct gs_signal payload_add(struct payload *payload, struct gs_sim *sim, struct gs_signal signal);

// For inputs: fills them with noise, if the run has any.
static inline void payload_scramble(const struct payload *payload)
{
    for (size_t i = 0; payload->noise && i < payload->slices.count; i++) {
        struct slice slice = payload->slices.at[i];
        gs_word *word = &payload->sim->in[slice.word];

        *word ^= gs_random_next(payload->noise) & slice.mask;
    }
}

// For outputs: remembers them, and later fails if one has changed before `answer` came.
void payload_hold(struct payload *payload);
void payload_require_held(const struct payload *payload, const char *answer);

struct channel {
    struct gs_sim *sim;
    struct flag valid, ready;
    bool is_holding; // a beat was offered and not taken
    bool is_waking;  // valid must stay low for the first cycle after reset
    bool is_shy;     // ready waits for valid, which shows up a valid that waits for ready
    struct payload payload;
    struct gs_signal valid_signal, ready_signal;
    const char *stems;
    const char *awaited; // what a watchdog should say that the design owes
    const char *awaited_shyly;
};

// Binds valid, which has that direction, and ready. `stems` are the ways in which the channel's
// roles may begin, as in "aw|aw_".
void channel_bind(struct channel *channel, struct binding *binding, const char *stems,
                  enum gs_direction direction, enum need ready);

// Finds a signal of the channel, as binding_find() does, and adds it to the payload.
struct gs_signal channel_field(struct channel *channel, struct binding *binding, const char *name,
                               enum need need, unsigned widest);

void channel_reset(struct channel *channel);

static inline const char *channel_awaited(const struct channel *channel)
{
    return channel->is_shy ? channel->awaited_shyly : channel->awaited;
}

// Towards the design.

// Call in drive(). If it returns true, the caller must put its next beat on the payload.
static inline bool channel_offer(struct channel *channel, bool has_beat)
{
    if (channel->is_holding)
        return false;

    bool offers = has_beat && !channel->is_waking && !sim_stalls(channel->sim, GS_INPUT);
    payload_scramble(&channel->payload);
    flag_set(channel->valid, offers);
    channel->is_waking = false;
    channel->is_holding = offers;
    return offers;
}

// Call in sample(). Returns whether the design took the beat.
static inline bool channel_gave(struct channel *channel)
{
    if (!channel->is_holding || !flag_get(channel->ready))
        return false;
    channel->is_holding = false;
    sim_progress(channel->sim);
    return true;
}

// From the design.

// Call in drive().
static inline void channel_accept(struct channel *channel, bool has_room)
{
    if (channel->ready_signal.width)
        flag_set(channel->ready, has_room && (channel->is_holding || !channel->is_shy) &&
                                     !sim_stalls(channel->sim, GS_OUTPUT));
}

bool channel_examine(struct channel *channel);

// Call in sample(). Checks the handshake, and returns whether a beat moved. The caller tells the
// watchdog, if the beat was of any use.
static inline bool channel_took(struct channel *channel)
{
    return (channel->is_holding || flag_get(channel->valid)) && channel_examine(channel);
}

#endif
