// The manager's blocking calls.

#include "harness/buses/manager.h"

static void perform(struct gs_manager *manager, struct gs_access access)
{
    gs_manager_wait(manager);
    gs_manager_post(manager, access);
    gs_manager_wait(manager);
}

void gs_manager_write_bytes(struct gs_manager *manager, uint64_t address, const void *bytes,
                            size_t size)
{
    perform(manager, (struct gs_access){address, size, .write = bytes});
}

void gs_manager_read_bytes(struct gs_manager *manager, uint64_t address, void *bytes, size_t size)
{
    perform(manager, (struct gs_access){address, size, .read = bytes});
}

void gs_manager_expect_bytes(struct gs_manager *manager, uint64_t address, const void *bytes,
                             size_t size)
{
    perform(manager, (struct gs_access){address, size, .expect = bytes});
}

// Abandons the run unless the value fits a word, as it is or as a negative number.
static unsigned word_size(const struct gs_manager *manager, uint64_t address, uint64_t value)
{
    unsigned size = MIN(manager->data.width, sizeof value);

    if (value > gs_mask(8 * size) && value != (uint64_t)gs_sign_extend(value, 8 * size))
        gs_abandon("0x%" PRIx64 " does not fit the %u bits of %s", value, 8 * size, manager->name);
    if (address % size)
        gs_abandon("0x%" PRIx64 " is not the address of a word of %s: addresses count bytes, and a "
                   "word has %u",
                   address, manager->name, size);
    return size;
}

void gs_manager_write(struct gs_manager *manager, uint64_t address, uint64_t word)
{
    gs_manager_write_bytes(manager, address, &word, word_size(manager, address, word));
}

uint64_t gs_manager_read(struct gs_manager *manager, uint64_t address)
{
    uint64_t word = 0;

    gs_manager_read_bytes(manager, address, &word, word_size(manager, address, word));
    return word;
}

void gs_manager_expect(struct gs_manager *manager, uint64_t address, uint64_t word)
{
    gs_manager_expect_bytes(manager, address, &word, word_size(manager, address, word));
}
