// What the other nodes send.

#include "pieces.h"

#include <glib.h>

void stimulus_change_mood(struct stimulus *it)
{
    it->most_ready = 1 + below(it, one_in(it, 2) ? 2 : 8);
    it->most_instances = 2 + below(it, MIN(shape_of(it)->granules / 8, 24));
    it->haste = one_in(it, 3) ? 0.02 : 1;
    it->fiber_length = 1 << below(it, 5);
    for (unsigned class = 0; class < EARTH_CLASSES; class ++)
        it->inflow[class] = 1.0 / (1 << below(it, 8));
}

static bool start(struct stimulus *it, enum earth_data kind, struct earth_message *message)
{
    message->length = some_procedure(it, message->words);
    message->words[0] = earth_start_word(kind, message->words[0]);
    return message->length;
}

static bool block(struct stimulus *it, struct earth_message *message)
{
    unsigned bytes = some_length(it);
    uint32_t to = some_target(it, shape_of(it)->node, bytes);

    message->length = 2 + (to % 4 + bytes + 3) / 4;
    message->words[0] = earth_write_word(to, bytes);
    message->words[1] = some_slot(it);
    some_words(it, &message->words[2], message->length - 2);
    return message->words[1];
}

struct earth_message stimulus_fetched(struct stimulus *it)
{
    struct earth_message message = {.class = EARTH_DATA};

    if (!block(it, &message))
        message.words[1] = ~shape_of(it)->node << EARTH_NODE_SHIFT | 1;
    message.words[0] |= EARTH_FETCHED;
    return message;
}

static bool request(struct stimulus *it, struct earth_message *message)
{
    enum earth_request kind = one_in(it, 8) ? EARTH_ASK_TOKEN : below(it, EARTH_ASK_TOKEN);
    uint32_t *words = message->words;

    if (message->node == shape_of(it)->node) // its own requests never cross the network
        return false;
    words[0] = kind << EARTH_KIND_SHIFT;
    if (kind == EARTH_ASK_ADD) {
        uint32_t sptr = near_slot(it);

        words[0] |= sptr % (1 << EARTH_NODE_SHIFT);
        words[message->length++] = some_amount(it, sptr, true);
        return sptr;
    }
    if (kind == EARTH_ASK_COPY) {
        message->length = 4;
        words[2] = some_length(it);
        words[0] |= some_source(it, shape_of(it)->node, words[2]) & EARTH_OFFSETS;
        words[1] = some_target(it, some_node(it), words[2]);
        words[3] = (uint32_t)gs_random_next(it->random);
    }
    return true;
}

bool stimulus_message(struct stimulus *it, enum earth_class class, struct earth_message *message)
{
    if (!gs_random_chance(it->random, it->inflow[class]))
        return false;
    *message = (struct earth_message){class, below(it, shape_of(it)->nodes), 1, {0}};
    if (class == EARTH_DATA)
        return one_in(it, 6) ? start(it, EARTH_START, message) : block(it, message);
    if (class == EARTH_REQUESTS)
        return request(it, message);
    message->words[0] = near_slot(it);
    return message->words[0];
}

struct earth_message stimulus_answer(struct stimulus *it)
{
    struct earth_message answer = {.class = EARTH_DATA};

    if (it->most_instances && one_in(it, 3) && start(it, EARTH_STOLEN, &answer))
        return answer;
    return (struct earth_message){EARTH_DATA, 0, 1, {EARTH_REFUSAL << EARTH_KIND_SHIFT}};
}
