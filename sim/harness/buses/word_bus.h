// What APB and Wishbone have in common: one address, for one word, read or written.

#ifndef HARNESS_BUSES_WORD_BUS_H
#define HARNESS_BUSES_WORD_BUS_H

#include "harness/buses/channel.h"
#include "harness/buses/manager.h"

struct word_roles {
    const char *address, *write, *write_data, *read_data, *strobes;
};

struct word_bus {
    struct binding binding;
    struct address address;
    struct gs_signal write;
    struct word_port data;
    struct payload request, written, reply; // `written` counts only in a write
};

// Call with `binding` set. `requests` is the direction of the address, as the design sees it.
void word_bus_bind(struct word_bus *bus, const struct word_roles *roles,
                   enum gs_direction requests);

// Whether the request on the ports is a write.
bool word_bus_writes(const struct word_bus *bus);

// As the manager.

struct gs_manager word_bus_manager(const struct word_bus *bus, struct gs_signal error);

// Puts the transfer on the ports, less a read's strobes, or if it is NULL, just noise.
void word_bus_request(const struct word_bus *bus, struct gs_manager *manager,
                      struct transfer *transfer);

void word_bus_finish(struct gs_manager *manager, struct transfer *transfer, bool is_error);

// As the subordinate.

struct answer {
    bool is_error;
    uint64_t word[WIDEST_WORD / 8];
};

// Carries out the request that is on the ports. A read takes `read_lanes`, or all if that is empty.
void word_bus_serve(const struct word_bus *bus, struct gs_memory *memory, lane_set read_lanes,
                    struct answer *answer);

// Puts the answer's word on the ports, or if it is NULL, noise.
void word_bus_reply(const struct word_bus *bus, const struct answer *answer);

// As payload_hold() and payload_require_held(), for a request.
void word_bus_hold(struct word_bus *bus);
void word_bus_require_held(const struct word_bus *bus, const char *answer);

#endif
