// The five channels of an AXI4 port, from either side.

#ifndef HARNESS_BUSES_AXI_PORT_H
#define HARNESS_BUSES_AXI_PORT_H

#include "harness/buses/channel.h"

#include <goldstep/buses/axi.h>

enum { AXI_FIXED, AXI_INCR, AXI_WRAP }; // as AxBURST encodes them
enum { AXI_EXOKAY = 1 };

struct axi_requests {
    struct channel channel;
    struct address address;
    struct gs_signal id, length, size, burst;
    struct gs_signal lock, cache; // only where the design drives them
};

struct axi_responses {
    struct channel channel;
    struct gs_signal id, response;
};

struct axi_port {
    struct binding binding;
    bool reads, writes;
    struct word_port data;
    struct axi_requests ar, aw;
    struct channel w;
    struct axi_responses r, b;
    struct gs_signal wlast, rlast;
};

// `requests` is the direction of the addresses, as the design sees it.
void axi_port_bind(struct axi_port *port, struct gs_sim *sim, const char *spec,
                   enum gs_direction requests);

// `details` follow the port's own, and begin with a comma unless they are empty.
void axi_port_note(const struct axi_port *port, const char *role, const char *details);

void axi_port_reset(struct axi_port *port);

#endif
