// What a fiber asks of its unit. An operation only joins the node's event queue; none takes effect
// before the fiber has ended.

#include "machine.h"

#include <string.h>

// No variable lies below the first; no node's memory reaches the second.
enum { LOWEST_ADDRESS = 1 << 16, MOST_BLOCK_BYTES = 1 << 20 };

static struct message *post(enum kind kind, earth_sptr slot, size_t bytes)
{
    struct message *message = earth_message(kind, bytes);

    if (kind != TOKEN && kind != INVOKE)
        (void)earth_slot_owner(slot);
    message->slot = slot;
    earth_enqueue(&earth_machine->nodes[earth_machine->node].events, message);
    return message;
}

static void check_node(int node)
{
    if (node < 0 || node >= earth_machine->node_count)
        earth_fault("bad node number %d", node);
}

static void check_block(const volatile void *global, size_t bytes)
{
    check_node(EARTH_OWNER_OF(global));
    if ((uintptr_t)EARTH_TO_LOCAL(global) < LOWEST_ADDRESS || bytes > MOST_BLOCK_BYTES)
        earth_fault("an address outside memory");
}

static bool is_on_own_stack(const volatile void *global)
{
    uintptr_t address = (uintptr_t)EARTH_TO_LOCAL(global);

    return EARTH_OWNER_OF(global) == earth_machine->node &&
           address > (uintptr_t)__builtin_frame_address(0) &&
           address < (uintptr_t)earth_machine->stack_top;
}

static void check_destination(const volatile void *global, size_t bytes)
{
    check_block(global, bytes);
    if (is_on_own_stack(global))
        earth_fault("a destination on the stack, which will be gone when the data comes");
}

int earth_node_id(void)
{
    return earth_machine->node;
}

int earth_node_count(void)
{
    return earth_machine->node_count;
}

void *earth_to_global(const volatile void *pointer)
{
    uintptr_t home = (uintptr_t)earth_machine->node << EARTH_NODE_SHIFT_;

    return pointer ? (void *)((uintptr_t)pointer + home) : NULL;
}

earth_sptr earth_own_slot(int slot)
{
    return earth_frame_slot(earth_machine->frame, slot);
}

void earth_open_slot(int slot, const char *name, earth_code *fiber, int count, int reset)
{
    earth_machine->frame->slots[slot] = (struct slot){name, fiber, 0, reset};
    earth_slot_set(earth_own_slot(slot), count);
}

void earth_init_slot(int slot, int count, int reset)
{
    struct message *message = post(INIT, earth_own_slot(slot), 0);

    message->count = count;
    message->reset = reset;
}

void earth_spawn(int slot)
{
    post(SPAWN, earth_own_slot(slot), 0);
}

void earth_sync(earth_sptr slot)
{
    post(SYNC, slot, 0);
}

void earth_add(earth_sptr slot, int amount)
{
    post(ADD, slot, 0)->count = amount;
}

static void post_start(enum kind kind, int node, const struct earth_procedure *procedure,
                       const void *arguments)
{
    struct message *message = post(kind, NULL, procedure->argument_bytes);

    message->node = node;
    message->started = procedure;
    memcpy(message->data, arguments, procedure->argument_bytes);
}

void earth_token(const struct earth_procedure *procedure, const void *arguments)
{
    post_start(TOKEN, earth_machine->node, procedure, arguments);
}

void earth_invoke(int node, const struct earth_procedure *procedure, const void *arguments)
{
    check_node(node);
    post_start(INVOKE, node, procedure, arguments);
}

void earth_put(const void *value, volatile void *to, size_t bytes, earth_sptr slot)
{
    check_destination(to, bytes);

    struct message *message = post(PUT, slot, bytes);
    message->to = to;
    memcpy(message->data, value, bytes);
}

void earth_copy(const volatile void *from, volatile void *to, size_t bytes, earth_sptr slot)
{
    if (!bytes) {
        earth_sync(slot);
    } else if (is_on_own_stack(from)) {
        earth_put((const void *)EARTH_TO_LOCAL(from), to, bytes, slot);
    } else {
        check_block(from, bytes);
        check_destination(to, bytes);

        struct message *message = post(COPY, slot, bytes);
        message->from = from;
        message->to = to;
    }
}

void earth_terminate(void)
{
    earth_machine->frame->is_terminating = true;
    post(TERMINATE, earth_own_slot(0), 0);
}

void earth_finish(void)
{
    earth_linger();
    earth_stop(FINISHED);
}
