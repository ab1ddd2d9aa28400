// The EARTH unit of one node, as a ledger of what it owes.
//
// Its engines run at once, so the reference does not say when things happen. It is told each
// operation and each message that comes in, and then holds everything that the unit does to be
// something owed, at a point that the rules of order allow.

#ifndef GOLDEN_EARTH_H
#define GOLDEN_EARTH_H

#include "golden/earth_frames.h"

enum { EARTH_LONGEST = 72, EARTH_MOST_DEBTS = 1024, EARTH_MOST_TOKENS = 256 };

struct earth_message {
    enum earth_class class;
    unsigned node; // the other one
    unsigned length;
    uint32_t words[EARTH_LONGEST];
};

// The stores of one operation: `operand` if it has one, the event, and then the other words.
struct earth_operation {
    enum earth_event event;
    unsigned detail, length;
    uint32_t operand, words[EARTH_LONGEST];
};

struct earth_debt {
    enum {
        EARTH_OWES_STEP,
        EARTH_OWES_WRITE,
        EARTH_OWES_MESSAGE,
        EARTH_OWES_LAUNCH,
        EARTH_OWES_PATIENCE,
        EARTH_OWES_FAULT
    } kind;
    bool is_cores;                // it keeps its place among the core's others
    bool is_barrier;              // and none after it may be paid first
    struct earth_command command; // of a step; or a write's signal, if it has one
    struct earth_message message; // to send, or to carry out
    unsigned words_written;
    struct earth_report fault;
};

struct earth_token {
    struct earth_message message;
    unsigned frame; // of the fiber that made it
    bool is_queued; // it has surely left the event queue
    bool may_overflow;
};

struct earth {
    struct earth_frames frames;
    const uint8_t *memory; // of which the unit copies only parts that never change
    uint32_t self;         // of the running fiber, or 0
    bool has_asked;        // for a token
    bool core_has_fired;   // the core has made a fiber ready since it was last given one
    unsigned fetches;      // under way
    unsigned thieves[EARTH_MOST_DEBTS], thief_count;
    struct earth_debt debts[EARTH_MOST_DEBTS];
    struct earth_token tokens[EARTH_MOST_TOKENS]; // oldest first
    unsigned debt_count, token_count;
};

// Just out of reset.
void earth_reset(struct earth *earth, const struct earth_shape *shape, const uint8_t *memory);

// Each is told before the unit sees the first word. A fiber posts nothing in its first
// EARTH_WARM_UP cycles, within which any token that was on its way is launched.
enum { EARTH_WARM_UP = 8 };
void earth_post(struct earth *earth, const struct earth_operation *operation);
void earth_end(struct earth *earth, bool terminates);
void earth_receive(struct earth *earth, const struct earth_message *message);

// What the unit did on a cycle, in this order. Each returns NULL, or what is wrong with it.
const char *earth_check_fault(struct earth *earth, struct earth_report fault);
const char *earth_check_step(struct earth *earth, const struct earth_outcome *step);
const char *earth_check_hold(const struct earth *earth, bool holds); // while a fiber runs
const char *earth_check_write(struct earth *earth, uint32_t offset, unsigned lanes, uint32_t word);
const char *earth_check_message(struct earth *earth, const struct earth_message *message);
const char *earth_check_fence(struct earth *earth);
const char *earth_check_fiber(struct earth *earth, uint32_t code, uint32_t self);

// Whether the core waits, and the unit has no fiber or token for it.
bool earth_is_idle(const struct earth *earth);

// Whether anything owed concerns that frame.
bool earth_concerns(const struct earth *earth, unsigned frame);

// The first word of a message that starts a procedure or writes a block.
static inline uint32_t earth_start_word(enum earth_data kind, uint32_t procedure)
{
    return (uint32_t)kind << EARTH_KIND_SHIFT | procedure >> EARTH_ABOVE_CODE << 18 |
           (procedure & EARTH_OFFSETS) >> 2;
}

static inline uint32_t earth_write_word(uint32_t address, uint32_t bytes)
{
    return (address + bytes - 1) % 4 << 20 | (address & EARTH_OFFSETS);
}

#endif
