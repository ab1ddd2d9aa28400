// What each operation and each message leaves the unit owing.

#include "golden/earth_debts.h"

#include <assert.h>
#include <string.h>

void earth_reset(struct earth *earth, const struct earth_shape *shape, const uint8_t *memory)
{
    earth_frames_reset(&earth->frames, shape);
    earth->memory = memory;
    earth->self = 0;
    earth->has_asked = earth->core_has_fired = false;
    earth->debt_count = earth->token_count = earth->thief_count = earth->fetches = 0;
}

struct earth_debt *earth_owe(struct earth *earth, struct earth_debt debt)
{
    assert(earth->debt_count < EARTH_MOST_DEBTS);
    earth->debts[earth->debt_count] = debt;
    return &earth->debts[earth->debt_count++];
}

void earth_settle(struct earth *earth, struct earth_debt *debt)
{
    earth->debt_count--;
    memmove(debt, debt + 1, (earth->debts + earth->debt_count - debt) * sizeof *debt);
}

static unsigned node_of(uint32_t word)
{
    return word >> EARTH_NODE_SHIFT;
}

struct earth_debt earth_signal(const struct earth *earth, uint32_t sptr)
{
    if (node_of(sptr) == earth->frames.shape.node)
        return (struct earth_debt){EARTH_OWES_STEP, .command = {EARTH_CHANGES, sptr, -1}};
    return (struct earth_debt){EARTH_OWES_MESSAGE,
                               .message = {EARTH_SIGNALS, node_of(sptr), 1, {sptr}}};
}

// The words of a request are its source, target, length and slot.
static struct earth_message block_for(const struct earth *earth,
                                      const struct earth_message *message)
{
    const uint32_t *request = message->words;
    uint32_t to = request[1], bytes = request[2];
    struct earth_message block = {EARTH_DATA,
                                  node_of(to),
                                  2 + (to % 4 + bytes + 3) / 4,
                                  {earth_write_word(to, bytes), request[3]}};

    if (block.node == message->node)
        block.words[0] |= EARTH_FETCHED;
    assert(block.length <= EARTH_LONGEST);
    memcpy((char *)&block.words[2] + to % 4, earth->memory + (request[0] & EARTH_OFFSETS), bytes);
    return block;
}

// For a message that asks this node to do something.
static struct earth_debt debt_for(const struct earth *earth, const struct earth_message *message)
{
    uint32_t first = message->words[0], home = earth->frames.shape.node << EARTH_NODE_SHIFT;
    unsigned kind = first >> EARTH_KIND_SHIFT;

    if (message->class == EARTH_SIGNALS)
        return earth_signal(earth, first);
    if (message->class == EARTH_DATA && kind == EARTH_WRITE)
        return (struct earth_debt){EARTH_OWES_WRITE, .is_barrier = true, .message = *message,
                                   .command = {.sptr = message->words[1]}};
    if (message->class == EARTH_DATA)
        return (struct earth_debt){EARTH_OWES_LAUNCH, .message = *message};
    if (kind == EARTH_ASK_COPY)
        return (struct earth_debt){EARTH_OWES_MESSAGE, .is_barrier = true,
                                   .message = block_for(earth, message)};

    struct earth_debt step = {
        EARTH_OWES_STEP, .command = {EARTH_CHANGES, home | (first & ((1 << EARTH_NODE_SHIFT) - 1)),
                                     (int32_t)message->words[1]}};
    if (message->node != earth->frames.shape.node) // what it will owe next
        step.message =
            (struct earth_message){EARTH_DATA, message->node, 1, {EARTH_ADDED << EARTH_KIND_SHIFT}};
    return step;
}

void earth_receive(struct earth *earth, const struct earth_message *message)
{
    unsigned kind = message->words[0] >> EARTH_KIND_SHIFT;
    bool is_data = message->class == EARTH_DATA;

    if (is_data && (kind == EARTH_STOLEN || kind == EARTH_REFUSAL))
        earth->has_asked = false;
    earth->fetches -= is_data && kind == EARTH_WRITE && message->words[0] & EARTH_FETCHED;
    if (is_data && kind == EARTH_ADDED) {
        for (struct earth_debt *it = earth->debts; it < earth->debts + earth->debt_count; it++)
            if (it->kind == EARTH_OWES_PATIENCE)
                earth_settle(earth, it);
    } else if (message->class == EARTH_REQUESTS && kind == EARTH_ASK_TOKEN) {
        earth->thieves[earth->thief_count++] = message->node;
    } else if (!is_data || kind != EARTH_REFUSAL) {
        earth_owe(earth, debt_for(earth, message));
    }
}

static bool is_in_ram(const struct earth_shape *shape, uint32_t global, uint64_t bytes)
{
    uint32_t address = global & ((1 << EARTH_NODE_SHIFT) - 1);

    return address >= shape->ram && address + bytes <= shape->ram + shape->ram_bytes;
}

// The first thing that is wrong with an operation, word by word.
static struct earth_report fault_of(const struct earth_shape *shape,
                                    const struct earth_operation *operation)
{
    static const char *const formats[] = {[EARTH_PUT] = "ps",
                                          [EARTH_COPY] = "aals",
                                          [EARTH_SYNC] = "s",
                                          [EARTH_ADD] = "s",
                                          [EARTH_SPAWN] = NULL};
    const uint32_t *words = operation->words;
    unsigned bytes = operation->detail + 1;

    if (operation->event == EARTH_INVOKE && operation->operand >= shape->nodes)
        return (struct earth_report){EARTH_BAD_NODE, .value = operation->operand};
    for (const char *format = formats[operation->event]; format && *format; format++) {
        uint32_t word = words[format - formats[operation->event]];

        if (*format != 'l' && node_of(word) >= shape->nodes)
            return (struct earth_report){EARTH_BAD_NODE, .value = node_of(word)};
        if ((*format == 'a' && !is_in_ram(shape, word, 1)) ||
            (*format == 'p' && (!is_in_ram(shape, word, bytes) || word % (bytes < 4 ? bytes : 4))))
            return (struct earth_report){EARTH_BAD_ADDRESS, .value = word};
        if (*format == 'l' &&
            !(word && is_in_ram(shape, words[0], word) && is_in_ram(shape, words[1], word)))
            return (struct earth_report){EARTH_BAD_LENGTH, .value = word};
    }
    return (struct earth_report){0};
}

static struct earth_message message_for(const struct earth_operation *operation)
{
    uint32_t first = operation->words[0];
    struct earth_message message = {EARTH_DATA, node_of(first), operation->length, {0}};

    memcpy(message.words, operation->words, sizeof message.words);
    if (operation->event == EARTH_PUT) {
        message.words[0] = earth_write_word(first, operation->detail + 1);
    } else if (operation->event == EARTH_COPY) {
        message.class = EARTH_REQUESTS;
        message.words[0] = first & EARTH_OFFSETS;
    } else if (operation->event == EARTH_ADD) {
        message.class = EARTH_REQUESTS;
        message.words[0] = EARTH_ASK_ADD << EARTH_KIND_SHIFT | first % (1 << EARTH_NODE_SHIFT);
    } else if (operation->event == EARTH_SYNC) {
        message.class = EARTH_SIGNALS;
    } else {
        message.node = operation->operand % 64;
        message.words[0] = earth_start_word(EARTH_START, first);
    }
    return message;
}

static struct earth_command command_for(const struct earth *earth,
                                        const struct earth_operation *operation)
{
    uint32_t sptr = earth->self + operation->detail, word = operation->words[0];

    if (operation->event == EARTH_DECLARE)
        return (struct earth_command){EARTH_DECLARES, sptr, word >> EARTH_ABOVE_CODE,
                                      word % (1 << EARTH_ABOVE_CODE)};
    if (operation->event == EARTH_INIT)
        return (struct earth_command){EARTH_INITS, sptr, (int32_t)operation->operand, word};
    return (struct earth_command){EARTH_SPAWNS, sptr, 0, 0};
}

static void add_token(struct earth *earth, const struct earth_message *message)
{
    unsigned words = message->length;

    assert(earth->token_count < EARTH_MOST_TOKENS);
    for (unsigned i = 0; i < earth->token_count; i++)
        words += earth->tokens[i].message.length;
    earth->tokens[earth->token_count++] =
        (struct earth_token){*message, earth_place_of(earth->self).frame,
                             .may_overflow = words > earth->frames.shape.token_words};
}

void earth_post(struct earth *earth, const struct earth_operation *operation)
{
    const struct earth_shape *shape = &earth->frames.shape;
    struct earth_message message = message_for(operation);
    struct earth_report fault = fault_of(shape, operation);
    struct earth_debt debt = {EARTH_OWES_MESSAGE, .message = message};

    if (operation->event == EARTH_TOKEN) {
        add_token(earth, &message);
        return;
    }
    earth->fetches += operation->event == EARTH_COPY && node_of(operation->words[1]) == shape->node;
    if (operation->event >= EARTH_DECLARE)
        debt = (struct earth_debt){EARTH_OWES_STEP, .command = command_for(earth, operation)};
    else if (message.node == shape->node && !fault.fault)
        debt = debt_for(earth, &message);
    else
        debt.is_barrier = operation->event == EARTH_ADD;
    debt.is_cores = true;
    earth_owe(earth, debt);

    // If it lies in the last word, the message gets out before the unit stops.
    fault.frame = earth_place_of(earth->self).frame;
    if (fault.fault)
        earth_owe(earth, (struct earth_debt){EARTH_OWES_FAULT, true, true, .fault = fault});
}

void earth_end(struct earth *earth, bool terminates)
{
    if (earth->self)
        earth_owe(earth, (struct earth_debt){
                             EARTH_OWES_STEP, .is_cores = true,
                             .command = {terminates ? EARTH_TERMINATES : EARTH_ENDS, earth->self}});
    earth->self = 0;
}

bool earth_is_idle(const struct earth *earth)
{
    return !earth->self && !earth->frames.ready && !earth->token_count;
}

bool earth_concerns(const struct earth *earth, unsigned frame)
{
    for (const struct earth_debt *it = earth->debts; it < earth->debts + earth->debt_count; it++) {
        struct earth_place place = earth_place_of(it->command.sptr);

        if (it->command.sptr && place.node == earth->frames.shape.node && place.frame == frame)
            return true;
    }
    return false;
}
