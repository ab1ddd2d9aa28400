// The nodes' units and the network. Whatever the machine leaves unordered, the seed orders.

#include "machine.h"

#include <stdlib.h>
#include <string.h>

// Scattering is breadth first, so it must stop short of using up the frames.
enum { MOST_SCATTERED = 256 };
enum { MOST_TOKENS = 1 << 20, MOST_STEPS_A_TURN = 32, MOST_LINGERING_BITS = 10 };

// From the linker: the bounds of the global variables.
extern char data_start[], end[];

unsigned earth_random_below(unsigned bound)
{
    earth_machine->random = earth_machine->random * 6364136223846793005U + 1442695040888963407U;
    return (earth_machine->random >> 33) % bound;
}

struct message *earth_message(enum kind kind, size_t bytes)
{
    struct message *message = earth_check_memory(calloc(1, sizeof *message + bytes));

    message->kind = kind;
    message->bytes = bytes;
    message->sender = earth_machine->culprit;
    message->origin = earth_machine->node;
    return message;
}

void earth_enqueue(struct queue *queue, struct message *message)
{
    message->next = NULL;
    message->previous = queue->newest;
    *(queue->newest ? &queue->newest->next : &queue->oldest) = message;
    queue->newest = message;
    queue->length++;
    earth_machine->pending++;
}

static struct message *take(struct queue *queue, struct message *message)
{
    *(message->previous ? &message->previous->next : &queue->oldest) = message->next;
    *(message->next ? &message->next->previous : &queue->newest) = message->previous;
    queue->length--;
    earth_machine->pending--;
    earth_machine->culprit = message->sender;
    return message;
}

// Puts the node's global variables in place.
static void enter(int node)
{
    struct machine *machine = earth_machine;

    if (node != machine->node) {
        memcpy(machine->nodes[machine->node].globals, data_start, end - data_start);
        memcpy(data_start, machine->nodes[node].globals, end - data_start);
        machine->node = node;
    }
    stdout = stderr = machine->nodes[node].console;
}

static int where_it_acts(const struct message *message)
{
    switch (message->kind) {
    case TOKEN:
    case INVOKE:
        return message->node;
    case COPY:
        return EARTH_OWNER_OF(message->from);
    case PUT:
        return EARTH_OWNER_OF(message->to);
    default:
        return earth_slot_owner(message->slot);
    }
}

static _Noreturn void fault_ready_fiber(const struct frame *frame)
{
    earth_machine->culprit = frame->procedure;
    earth_fault("an instance terminates while another of its fibers is ready");
}

static void act_on_slot(const struct message *message)
{
    struct frame *frame = earth_frame_of(message->slot);
    struct slot *slot = earth_slot_of(message->slot);

    if (message->kind == TERMINATE) {
        if (frame->ready_fibers)
            fault_ready_fiber(frame);
        earth_frame_free(frame);
    } else if (message->kind == SPAWN) {
        earth_slot_fire(message->slot);
    } else if (message->kind == INIT) {
        slot->reset = message->reset;
        earth_slot_set(message->slot, message->count);
    } else if (message->kind == ADD) {
        earth_slot_set(message->slot, (long long)slot->count + message->count);
        earth_machine->nodes[message->origin].awaits_add = false;
    } else {
        earth_slot_set(message->slot, slot->count - 1);
    }
}

// Does all that this node can of the operation, and sends the rest on.
static void handle(int node, struct message *message)
{
    struct node *nodes = earth_machine->nodes;
    int place = where_it_acts(message);

    if (place != node) {
        earth_enqueue(&nodes[place].links[node], message);
        return;
    }
    enter(node);
    if (message->kind == COPY) {
        memcpy(message->data, (const void *)EARTH_TO_LOCAL(message->from), message->bytes);
        message->kind = PUT;
        handle(node, message);
    } else if (message->kind == PUT) {
        memcpy((void *)EARTH_TO_LOCAL(message->to), message->data, message->bytes);
        message->kind = SYNC;
        handle(node, message);
    } else if (message->kind == TOKEN) {
        earth_machine->culprit = message->started;
        if (nodes[node].tokens.length == MOST_TOKENS)
            earth_fault("tokens are exhausted");
        earth_enqueue(&nodes[node].tokens, message);
    } else {
        if (message->kind == INVOKE)
            earth_frame_start(message->started, message->data);
        else
            act_on_slot(message);
        free(message);
    }
}

static bool take_event(int node)
{
    struct node *own = &earth_machine->nodes[node];

    if (!own->events.length || own->awaits_add)
        return false;
    own->awaits_add = own->events.oldest->kind == ADD;
    handle(node, take(&own->events, own->events.oldest));
    return true;
}

static bool take_arrival(int node)
{
    int count = earth_machine->node_count, first = earth_random_below(count);

    for (int i = 0; i < count; i++) {
        struct queue *link = &earth_machine->nodes[node].links[(first + i) % count];

        if (link->length) {
            handle(node, take(link, link->oldest));
            return true;
        }
    }
    return false;
}

// The node's newest token, or else the oldest of a random victim. Some seeds steal nothing, and
// some send each token anywhere, since the mesh may do any of these.
static bool start_token(int node)
{
    struct queue *own = &earth_machine->nodes[node].tokens;
    struct queue *victim =
        &earth_machine->nodes[earth_random_below(earth_machine->node_count)].tokens;

    if (!own->length && (!victim->length || earth_machine->placement == AT_HOME))
        return false;

    struct message *token = own->length ? take(own, own->newest) : take(victim, victim->oldest);
    token->kind = INVOKE;
    token->node = earth_machine->placement == SCATTERED && earth_machine->pending < MOST_SCATTERED
                      ? (int)earth_random_below(earth_machine->node_count)
                      : node;
    handle(node, token);
    return true;
}

static bool run_fiber(int node)
{
    struct machine *machine = earth_machine;
    struct node *own = &machine->nodes[node];

    if (!own->ready.length && (own->events.length || !start_token(node)))
        return false;
    if (!own->ready.length) // the token went elsewhere
        return true;
    enter(node);

    struct message *run = take(&own->ready, own->ready.oldest);
    struct frame *frame = machine->frame = earth_frame_of(run->slot);
    earth_code *fiber = run->started ? run->started->first_fiber : earth_slot_of(run->slot)->fiber;

    frame->ready_fibers -= !run->started;
    free(run);
    if (frame->is_terminating)
        fault_ready_fiber(frame);
    machine->culprit = frame->procedure;
    fiber(frame->memory);
    return true;
}

static bool step(int node)
{
    static bool (*const choices[])(int) = {take_event, take_arrival, run_fiber};
    enum { CHOICES = sizeof choices / sizeof *choices };
    unsigned first = earth_random_below(CHOICES);

    for (unsigned i = 0; i < CHOICES; i++) {
        if (choices[(first + i) % CHOICES](node))
            return true;
    }
    return false;
}

void earth_linger(void)
{
    int own = earth_machine->node;

    while (take_event(own))
        continue;
    for (unsigned steps = earth_random_below(1 << earth_random_below(MOST_LINGERING_BITS)); steps;
         steps--) {
        int node = earth_random_below(earth_machine->node_count);

        if (node != own)
            step(node);
    }
}

void earth_run(const struct earth_procedure *first)
{
    struct machine *machine = earth_machine;

    for (int i = 0; i < machine->node_count; i++) {
        machine->nodes[i].globals = earth_check_memory(malloc(end - data_start));
        memcpy(machine->nodes[i].globals, data_start, end - data_start);
    }
    machine->stack_top = __builtin_frame_address(0);
    earth_frame_start(first, "");
    while (machine->pending) {
        int node = earth_random_below(machine->node_count);

        for (unsigned steps = 1 + earth_random_below(MOST_STEPS_A_TURN); steps && step(node);
             steps--)
            continue;
    }
    earth_report_deadlock();
}
