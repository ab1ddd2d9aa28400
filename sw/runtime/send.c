#include "messages.h"

// A send that finds no room this many times counts as stuck.
enum { PATIENCE = 32, MOST_DOUBLINGS = 12 };

static unsigned nodes;

void messages_start(void)
{
    nodes = node_count();
    NETWORK_ENABLE = NETWORK_HAS_WORD;
}

INLINE void send_word(uint32_t word, bool is_last)
{
    if (unlikely(!(NETWORK_STATUS & NETWORK_HAS_ROOM)))
        for (unsigned polls = 0; !(NETWORK_STATUS & NETWORK_HAS_ROOM);)
            if (messages_flow != FLOWING && polls < PATIENCE * MOST_DOUBLINGS &&
                ++polls % PATIENCE == 0)
                admit_more();
    if (is_last)
        NETWORK_SEND_LAST = word;
    else
        NETWORK_SEND = word;
}

static __attribute__((noinline)) void send_bytes(const unsigned char *data, size_t bytes)
{
    do {
        uint32_t word = 0;

        for (unsigned shift = 0; shift < 32 && bytes; shift += 8, bytes--)
            word |= (uint32_t)*data++ << shift;
        send_word(word, !bytes);
    } while (bytes);
}

// Not known to end the run, so that send_message() can jump to it and needs no frame.
static __attribute__((noipa)) void refuse_to_send(unsigned node, unsigned id)
{
    check_id(id);
    messages_refuse("a message was sent to node ", node, ", which is not in the mesh");
}

// The header goes before the checks, to start the receiver's interrupt early. It does no harm
// alone, and the network drops one for no node.
void send_message(unsigned node, unsigned id, const void *data, size_t bytes)
{
    const any_word *word = data;

    NETWORK_TO = node;
    send_word(bytes << ID_BITS | id, false);
    if (unlikely(id >= MESSAGE_IDS || node >= nodes)) {
        refuse_to_send(node, id);
        return;
    }
    if (likely((uintptr_t)data % 4 == 0))
        for (; unlikely(bytes > 4); bytes -= 4)
            send_word(*word++, false);
    if (likely((uintptr_t)data % 4 == 0 && bytes == 4))
        send_word(*word, true);
    else
        send_bytes((const unsigned char *)word, bytes);
}
