// Matches what the unit does with what it owes.

#include "golden/earth_debts.h"

#include <string.h>

typedef bool matcher(const struct earth *earth, const struct earth_debt *debt, const void *seen);

// The core's steps keep their order, as do its messages of one class.
static bool may_be_paid(const struct earth *earth, const struct earth_debt *debt)
{
    for (const struct earth_debt *it = earth->debts; debt->is_cores && it < debt; it++)
        if (it->is_cores && (it->is_barrier || (it->kind == debt->kind &&
                                                (it->kind != EARTH_OWES_MESSAGE ||
                                                 it->message.class == debt->message.class))))
            return false;
    return true;
}

// Of two debts that are alike, paying the core's first can hold nothing else up.
static struct earth_debt *find(struct earth *earth, unsigned kind, matcher *matches,
                               const void *seen)
{
    struct earth_debt *found = NULL;

    for (struct earth_debt *it = earth->debts; it < earth->debts + earth->debt_count; it++)
        if (it->kind == kind && (!found || (it->is_cores && !found->is_cores)) &&
            matches(earth, it, seen) && may_be_paid(earth, it))
            found = it;
    return found;
}

const char *earth_check_fault(struct earth *earth, struct earth_report fault)
{
    struct earth_report due = earth->frames.fault;

    if (!fault.fault && !due.fault)
        return NULL;
    for (struct earth_debt *it = earth->debts; it < earth->debts + earth->debt_count; it++)
        if (!due.fault && it->kind == EARTH_OWES_FAULT && fault.fault != EARTH_NO_TOKENS)
            due = it->fault;
    for (struct earth_token *it = earth->tokens; it < earth->tokens + earth->token_count; it++)
        if (!due.fault && it->may_overflow &&
            it->message.words[0] == earth_start_word(EARTH_START, fault.value))
            due = (struct earth_report){EARTH_NO_TOKENS, it->frame, fault.value};

    if (due.fault != fault.fault)
        return due.fault ? "a fault was missed, or misnamed" : "a fault was raised without cause";
    return due.frame == fault.frame && due.value == fault.value ? NULL
                                                                : "a fault has the wrong culprit";
}

static bool is_step(const struct earth *earth, const struct earth_debt *debt, const void *step)
{
    return earth_frames_agree(&earth->frames, &debt->command, step);
}

static bool starts(const struct earth_message *message, const struct earth_outcome *step)
{
    return message->words[0] % (1 << 18) == (step->code & EARTH_OFFSETS) / 4;
}

static bool is_launch(const struct earth *earth, const struct earth_debt *debt, const void *step)
{
    (void)earth;
    return starts(&debt->message, step);
}

static const char *launch(struct earth *earth, struct earth_message start,
                          const struct earth_outcome *step)
{
    const char *wrong = earth_frames_launch(&earth->frames, start.words[0] >> 18 & 15, step);
    uint32_t offset = earth_frame_offset(&earth->frames.shape, earth_place_of(step->sptr).frame);
    struct earth_debt arguments = {
        EARTH_OWES_WRITE,
        .message = {EARTH_DATA, 0, start.length + 1, {earth_write_word(offset, 4)}}};

    memcpy(&arguments.message.words[2], &start.words[1], 4 * (start.length - 1));
    if (start.length > 1)
        earth_owe(earth, arguments);
    return wrong;
}

// The unit counts them in a byte.
static bool has_enough_fetches(const struct earth *earth)
{
    return earth->fetches >= EARTH_ENOUGH_FETCHES && earth->fetches < 250;
}

// Everything that the core has posted has left the event queue.
static const char *note_drained(struct earth *earth)
{
    unsigned words = 0;

    for (struct earth_token *it = earth->tokens; it < earth->tokens + earth->token_count; it++) {
        it->is_queued = true;
        words += it->message.length;
    }
    return words > earth->frames.shape.token_words ? "the tokens overflowed unnoticed" : NULL;
}

static const char *launch_token(struct earth *earth, const struct earth_outcome *step)
{
    enum { LATE_FIRINGS = EARTH_WARM_UP }; // others' signals may come while a token is on its way

    if (!earth->token_count || !starts(&earth->tokens[earth->token_count - 1].message, step))
        return "a procedure was launched that is neither invoked nor the newest token";
    for (struct earth_debt *it = earth->debts; it < earth->debts + earth->debt_count; it++)
        if (it->is_cores && it->kind != EARTH_OWES_LAUNCH && it->command.step < EARTH_ENDS)
            return "a token was started before the last fiber's events had retired";
    if (earth->frames.ready > LATE_FIRINGS || earth->core_has_fired)
        return "a token was started while a fiber was ready";
    if (has_enough_fetches(earth))
        return "a token was started while enough data was on its way";

    const char *wrong = note_drained(earth);
    return wrong ? wrong : launch(earth, earth->tokens[--earth->token_count].message, step);
}

const char *earth_check_step(struct earth *earth, const struct earth_outcome *step)
{
    bool launches = step->step == EARTH_LAUNCHES;
    struct earth_debt *debt = launches ? find(earth, EARTH_OWES_LAUNCH, is_launch, step)
                                       : find(earth, EARTH_OWES_STEP, is_step, step);

    if (step->step == EARTH_NO_STEP || step->step == EARTH_TAKES)
        return step->fires ? "a slot fired for no reason" : NULL;
    if (!debt)
        return launches ? launch_token(earth, step)
                        : "a slot or a frame was changed wrongly, out of order, or unasked";

    struct earth_debt paid = *debt;
    earth_settle(earth, debt);
    if (launches)
        return launch(earth, paid.message, step);
    earth_frames_apply(&earth->frames, &paid.command);
    earth->core_has_fired |= paid.is_cores && step->fires;
    if (paid.message.length)
        earth_owe(earth, (struct earth_debt){EARTH_OWES_MESSAGE, .message = paid.message});
    return NULL;
}

const char *earth_check_hold(const struct earth *earth, bool holds)
{
    uint32_t frame = earth_frame_offset(&earth->frames.shape, earth_place_of(earth->self).frame);
    bool is_filling = false;

    for (const struct earth_debt *it = earth->debts; it < earth->debts + earth->debt_count; it++)
        is_filling |= it->kind == EARTH_OWES_WRITE && !it->command.sptr &&
                      (it->message.words[0] & EARTH_OFFSETS) == frame;
    if (holds == is_filling)
        return NULL;
    return holds ? "the core is held for no reason" : "a fiber may read its arguments too soon";
}

// The bytes of word `index` of a write that belong to it.
static unsigned lanes_of(const struct earth_message *write, unsigned index)
{
    unsigned first = write->words[0] % 4, last = write->words[0] >> 20 & 3;

    return (index == 2 ? 15 << first : 15) & (index == write->length - 1 ? 15 >> (3 - last) : 15);
}

static bool agree_in(unsigned lanes, uint32_t one, uint32_t other)
{
    for (unsigned lane = 0; lane < 4; lane++)
        if (lanes >> lane & 1 && (uint8_t)((one ^ other) >> 8 * lane))
            return false;
    return true;
}

struct write {
    uint32_t offset, lanes, word;
};

static bool is_write(const struct earth *earth, const struct earth_debt *debt, const void *seen)
{
    const struct write *write = seen;
    unsigned done = debt->words_written;

    (void)earth;
    return write->offset == (debt->message.words[0] & EARTH_OFFSETS & ~3u) + 4 * done &&
           write->lanes == lanes_of(&debt->message, 2 + done) &&
           agree_in(write->lanes, write->word, debt->message.words[2 + done]);
}

const char *earth_check_write(struct earth *earth, uint32_t offset, unsigned lanes, uint32_t word)
{
    struct earth_debt *debt =
        find(earth, EARTH_OWES_WRITE, is_write, &(struct write){offset, lanes, word});

    if (!debt)
        return "the memory was written wrongly, out of order, or unasked";
    if (2 + ++debt->words_written < debt->message.length)
        return NULL;

    bool is_cores = debt->is_cores;
    if (debt->command.sptr) {
        *debt = earth_signal(earth, debt->command.sptr);
        debt->is_cores = is_cores;
    } else {
        earth_settle(earth, debt);
    }
    return NULL;
}

static bool are_same(const struct earth_message *one, const struct earth_message *other)
{
    bool is_block = one->class == EARTH_DATA && one->words[0] >> EARTH_KIND_SHIFT == EARTH_WRITE;

    if (one->class != other->class || one->node != other->node || one->length != other->length)
        return false;
    for (unsigned i = 0; i < one->length; i++)
        if (!agree_in(is_block && i > 1 ? lanes_of(one, i) : 15, one->words[i], other->words[i]))
            return false;
    return true;
}

static bool is_message(const struct earth *earth, const struct earth_debt *debt, const void *seen)
{
    (void)earth;
    return are_same(&debt->message, seen);
}

static const char *answer_thief(struct earth *earth, const struct earth_message *message)
{
    struct earth_message due = {EARTH_DATA, .length = 1, {EARTH_REFUSAL << EARTH_KIND_SHIFT}};

    if (!earth->thief_count)
        return "a thief was answered who had not asked";
    if (message->words[0] != due.words[0] && earth->token_count) {
        due = earth->tokens[0].message;
        due.words[0] += (EARTH_STOLEN - EARTH_START) << EARTH_KIND_SHIFT;
        memmove(earth->tokens, earth->tokens + 1, --earth->token_count * sizeof *earth->tokens);
    } else if (earth->token_count > 1 && earth->tokens[1].is_queued) { // one may be on its way home
        return "a thief was refused while there were tokens";
    }
    due.node = earth->thieves[0];
    memmove(earth->thieves, earth->thieves + 1, --earth->thief_count * sizeof *earth->thieves);
    return are_same(&due, message) ? NULL : "a thief got something other than the oldest token";
}

static const char *ask_for_token(struct earth *earth, const struct earth_message *message)
{
    if (earth->has_asked || !earth_is_idle(earth) || has_enough_fetches(earth))
        return "it asked for a token while it had work, or had already asked";
    if (!earth_frames_are_roomy(&earth->frames))
        return "it asked for a token with little room for its frame";
    earth->has_asked = true;
    return message->node < earth->frames.shape.nodes && message->node != earth->frames.shape.node &&
                   message->length == 1
               ? NULL
               : "it asked itself, or no node, for a token";
}

const char *earth_check_message(struct earth *earth, const struct earth_message *message)
{
    unsigned kind = message->words[0] >> EARTH_KIND_SHIFT;
    struct earth_debt *debt = find(earth, EARTH_OWES_MESSAGE, is_message, message);

    if (message->class == EARTH_DATA && (kind == EARTH_STOLEN || kind == EARTH_REFUSAL))
        return answer_thief(earth, message);
    if (message->class == EARTH_REQUESTS && kind == EARTH_ASK_TOKEN)
        return ask_for_token(earth, message);
    if (!debt)
        return "a message was sent wrongly, out of order, or unasked";
    if (message->class == EARTH_REQUESTS && kind == EARTH_ASK_ADD)
        debt->kind = EARTH_OWES_PATIENCE;
    else
        earth_settle(earth, debt);
    return NULL;
}

const char *earth_check_fence(struct earth *earth)
{
    for (struct earth_debt *it = earth->debts; it < earth->debts + earth->debt_count; it++)
        if (it->is_cores && it->kind != EARTH_OWES_LAUNCH)
            return "a fence was passed with events outstanding";
    return note_drained(earth);
}

const char *earth_check_fiber(struct earth *earth, uint32_t code, uint32_t self)
{
    earth->self = self;
    earth->core_has_fired = false;
    return earth_frames_hand_out(&earth->frames, code, self);
}
