// An AXI4-Stream port, from either side, and the packets that wait at it.

#ifndef HARNESS_BUSES_AXIS_PORT_H
#define HARNESS_BUSES_AXIS_PORT_H

#include "harness/buses/channel.h"

#include <goldstep/buses/axis.h>

struct queued_packet {
    struct gs_packet packet;
    size_t done;     // bytes
    bool has_begun;  // a beat of it has moved
    uint64_t number; // counted from 0, for messages
};

struct axis_port {
    struct binding binding;
    struct channel channel;
    struct gs_signal data, keep, strobes, last, id, dest, user;
    unsigned width; // in bytes
    GQueue packets;
    uint64_t queued; // ever
};

// `direction` is that of the data, as the design sees it.
void axis_port_bind(struct axis_port *port, struct gs_sim *sim, const char *spec,
                    enum gs_direction direction);

// Queues a copy. Abandons the run if the port cannot carry the packet.
void axis_port_queue(struct axis_port *port, struct gs_packet packet);

// Takes a struct axis_port, and forgets its packets.
void axis_port_reset(void *port);

// What TUSER holds on a beat of the packet.
static inline uint64_t user_on_beat(const struct queued_packet *queued, bool is_last)
{
    enum gs_user_beats beats = queued->packet.user_on;
    bool carries = beats == GS_EVERY_BEAT || (beats == GS_LAST_BEAT ? is_last : !queued->has_begun);

    return carries ? queued->packet.user : 0;
}

#endif
