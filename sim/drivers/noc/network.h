// The simulated mesh, with a sender and a receiver on every lane and the reference watching.

#ifndef NOC_NETWORK_H
#define NOC_NETWORK_H

#include "golden/noc.h"

#include <goldstep/sim.h>

// Where packets come from. A lane asks for its next one only when it has sent the last, so the
// queue at a source, however long, takes no memory.
struct workload {
    // Sets all but `lane`, or returns false if the lane has no more. The packet is offered from the
    // cycle `created`, which may be past.
    bool (*next)(void *self, struct noc_packet *packet);
    // Its last flit has come out on this cycle, or it has been dropped.
    void (*finished)(void *self, const struct noc_packet *packet, int64_t cycle);
    void *self;
};

// Totals since reset.
struct network_counts {
    uint64_t dropped;
    uint64_t flits;        // delivered
    uint64_t *from_source; // the same, for each node
    uint64_t *links;
};

struct network;

// Returns the mesh just out of reset. Closing its sim frees it.
struct network *network_open(void);

struct gs_sim *network_sim(const struct network *network);
const struct noc_shape *network_shape(const struct network *network);
const struct network_counts *network_counts(const struct network *network);

// The cycle that the next step makes.
int64_t network_now(const struct network *network);

// The largest destination that the ports can hold, which is no node.
unsigned network_nowhere(const struct network *network);

// The network must be empty. The workload must last until network_drain() returns.
void network_start(struct network *network, const struct workload *workload);

// Stops the receivers of the classes whose bits are set, and frees the others.
void network_block(struct network *network, unsigned classes);

// Asks the workload for no more, and forgets the packets that are yet to be created.
void network_stop(struct network *network);

// Steps until the classes that are not blocked have no packet left to send or to deliver.
void network_drain(struct network *network);

#endif
