// What the core does.

#include "pieces.h"

#include <glib.h>

static const struct earth_granule *running_frame(const struct stimulus *it)
{
    return &it->earth->frames.granules[earth_place_of(it->earth->self).frame];
}

void stimulus_start_fiber(struct stimulus *it, uint32_t code)
{
    it->slots = MIN(1 << running_frame(it)->size, EARTH_SLOTS);
    it->declared = code & 4 ? 0 : it->slots;
    it->operations_left = below(it, it->fiber_length + 1);
    it->owes_init = false;
}

static uint32_t some_count(struct stimulus *it)
{
    if (it->aim == EARTH_BAD_COUNT && one_in(it, 16))
        return 1u << (24 + below(it, 8));
    return one_in(it, 16) ? 1 + below(it, EARTH_MOST_COUNT) : 1 + below(it, 3);
}

static void init_slot(struct stimulus *it, struct earth_operation *operation, unsigned slot)
{
    bool fires = it->earth->frames.ready < it->most_ready && one_in(it, 8);

    *operation = (struct earth_operation){EARTH_INIT, slot, 1, fires ? 0 : some_count(it), {0}};
    operation->words[0] = some_count(it);
}

static void declare_slot(struct stimulus *it, struct earth_operation *operation)
{
    uint32_t count = one_in(it, 3) ? 0 : 1 + below(it, one_in(it, 16) ? 2047 : 3);

    *operation = (struct earth_operation){
        EARTH_DECLARE, it->declared++, 1, 0, {count << EARTH_ABOVE_CODE | some_code(it, false)}};
    it->owes_init = !count;
}

static bool put(struct stimulus *it, struct earth_operation *operation)
{
    unsigned bytes = one_in(it, 8) ? 4 + 4 * below(it, 8) : 1u << below(it, 3);

    operation->detail = bytes - 1;
    operation->length = 2 + (bytes + 3) / 4;
    operation->words[0] = some_target(it, some_node(it), bytes) & -MIN(bytes, 4);
    operation->words[1] = some_slot(it);
    some_words(it, &operation->words[2], operation->length - 2);
    return operation->words[1];
}

static bool copy(struct stimulus *it, struct earth_operation *operation)
{
    unsigned bytes = some_length(it);

    operation->length = 4;
    operation->words[0] = some_source(it, some_node(it), bytes);
    operation->words[1] = some_target(it, some_node(it), bytes);
    operation->words[2] = bytes;
    operation->words[3] = some_slot(it);
    return operation->words[3];
}

static bool token(struct stimulus *it, struct earth_operation *operation)
{
    unsigned words = operation->length = some_procedure(it, operation->words);

    for (unsigned i = 0; i < it->earth->token_count; i++)
        words += it->earth->tokens[i].message.length;
    return operation->length && it->earth->token_count < EARTH_MOST_TOKENS &&
           (words <= shape_of(it)->token_words || it->aim == EARTH_NO_TOKENS);
}

// Returns false if that kind would be at fault just now.
static bool invent(struct stimulus *it, struct earth_operation *operation)
{
    switch (operation->event) {
    case EARTH_PUT:
        return put(it, operation);
    case EARTH_COPY:
        return copy(it, operation);
    case EARTH_INVOKE:
        operation->operand = some_node(it);
        operation->length = some_procedure(it, operation->words);
        return operation->length;
    case EARTH_SYNC:
    case EARTH_ADD:
        operation->length = 1 + (operation->event == EARTH_ADD);
        operation->words[0] = some_slot(it);
        operation->words[1] = some_amount(it, operation->words[0], false);
        return operation->words[0];
    case EARTH_INIT:
        init_slot(it, operation, below(it, it->slots));
        return !earth_concerns(it->earth, earth_place_of(it->earth->self).frame) ||
               it->aim == EARTH_BAD_COUNT;
    case EARTH_SPAWN:
        operation->detail = below(it, it->slots);
        return it->earth->frames.ready < it->most_ready || it->aim == EARTH_TOO_MANY_FIRINGS;
    default:
        return token(it, operation);
    }
}

static void spoil_node(struct stimulus *it, struct earth_operation *operation)
{
    static const unsigned words_with_nodes[EARTH_SPAWN + 1] = {
        [EARTH_PUT] = 2, [EARTH_COPY] = 3, [EARTH_SYNC] = 1, [EARTH_ADD] = 1};
    unsigned nodes = shape_of(it)->nodes, which = below(it, words_with_nodes[operation->event]);
    uint32_t *word = &operation->words[which + (which == 2)];

    if (operation->event == EARTH_INVOKE)
        operation->operand = one_in(it, 2) ? nodes : operation->operand | 64u << below(it, 26);
    else if (words_with_nodes[operation->event] && nodes < 64)
        *word = *word % (1 << EARTH_NODE_SHIFT) |
                (one_in(it, 2) ? nodes : nodes + below(it, 64 - nodes)) << EARTH_NODE_SHIFT;
}

static void spoil_address(struct stimulus *it, struct earth_operation *operation)
{
    bool puts = operation->event == EARTH_PUT;
    uint32_t *word = &operation->words[puts ? 0 : below(it, 2)];
    uint32_t end = shape_of(it)->ram + shape_of(it)->ram_bytes;

    if (puts && operation->detail && one_in(it, 2))
        *word |= operation->detail > 1 ? 1 + below(it, 3) : 1;
    else if (one_in(it, 2))
        *word ^= 1 << (20 + below(it, 6));
    else
        *word = (*word >> EARTH_NODE_SHIFT << EARTH_NODE_SHIFT) + end - (operation->detail & ~3u);
}

static void spoil_length(struct stimulus *it, struct earth_operation *operation)
{
    uint32_t *words = operation->words;
    uint32_t highest = MAX(words[0] & EARTH_OFFSETS, words[1] & EARTH_OFFSETS);

    words[2] = one_in(it, 4)   ? 0
               : one_in(it, 3) ? words[2] | 1u << (20 + below(it, 12))
                               : shape_of(it)->ram_bytes - highest + 1;
}

bool stimulus_operation(struct stimulus *it, struct earth_operation *operation)
{
    if (it->owes_init) {
        init_slot(it, operation, it->declared - 1);
        it->owes_init = false;
        return true;
    }
    if (it->declared < it->slots) {
        declare_slot(it, operation);
        return true;
    }
    while (it->operations_left) {
        bool insists = it->aim == EARTH_NO_TOKENS || it->aim == EARTH_TOO_MANY_FIRINGS;
        enum earth_event event = !insists                     ? below(it, EARTH_SPAWN + 1)
                                 : it->aim == EARTH_NO_TOKENS ? EARTH_TOKEN
                                                              : EARTH_SPAWN;

        // The two that start no operation here stand for more tokens.
        if (event == EARTH_WORD || event == EARTH_DECLARE)
            event = EARTH_TOKEN;
        it->operations_left -= !insists || one_in(it, 64);
        *operation = (struct earth_operation){.event = event, .length = 1};
        if (!invent(it, operation))
            continue;

        if (it->aim == EARTH_BAD_NODE)
            spoil_node(it, operation);
        if (it->aim == EARTH_BAD_ADDRESS && (event == EARTH_PUT || event == EARTH_COPY))
            spoil_address(it, operation);
        if (it->aim == EARTH_BAD_LENGTH && event == EARTH_COPY)
            spoil_length(it, operation);
        return true;
    }
    return false;
}

bool stimulus_terminates(struct stimulus *it)
{
    unsigned frame = earth_place_of(it->earth->self).frame;
    bool is_safe = running_frame(it)->active == 1 && !earth_concerns(it->earth, frame);

    if (it->aim == EARTH_NO_FRAMES || one_in(it, 4) || !(is_safe || it->aim == EARTH_STILL_READY))
        return false;
    it->dead = it->closed[frame] = it->earth->self;
    return true;
}
