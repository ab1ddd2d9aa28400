// A manager as its bus sees it: the driver's accesses, cut into transfers that the bus can carry.

#ifndef HARNESS_BUSES_MANAGER_H
#define HARNESS_BUSES_MANAGER_H

#include "harness/buses/binding.h"

#include <goldstep/buses/manager.h>

// What a port's signals can express.
struct reach {
    unsigned address_bits, id_bits;
    unsigned longest_burst; // in beats
    bool has_sizes, has_burst_types;
    bool tells_errors_apart;
};

struct gs_manager {
    struct gs_sim *sim;
    const char *name;
    struct word_port data;
    struct reach reach;
    struct gs_signal read_response, write_response; // to blame
    GQueue jobs;                                    // accesses that are not yet all on the bus
    GQueue transfers;                               // those on the bus
    enum gs_response last_response;                 // of the access that finished last
};

// One burst, or on a bus that has none, one beat.
struct transfer {
    uint64_t address; // for the bus
    unsigned beats, beat_size, id;
    enum gs_burst burst;
    bool is_write;

    unsigned moved;    // beats, counted by the bus
    bool is_addressed; // likewise for the bus to set

    struct job *job;
    size_t offset; // of the next beat, in the access
};

// The next transfer, or NULL if none may start yet. It lasts until manager_finish().
struct transfer *manager_next(struct gs_manager *manager);

// The lanes that the next beat uses.
lane_set manager_lanes(const struct gs_manager *manager, const struct transfer *transfer);

// Puts a write's next beat on the data signals and the strobes.
void manager_put_beat(struct gs_manager *manager, struct transfer *transfer);

// Checks a write's response, or a read's next beat and its response.
void manager_take(struct gs_manager *manager, struct transfer *transfer, enum gs_response response);

void manager_finish(struct gs_manager *manager, struct transfer *transfer);

bool manager_is_busy(const struct gs_manager *manager);

// Forgets and frees every access and transfer.
void manager_clear(struct gs_manager *manager);

// Where byte `offset` of an access lies. Its beat_size must be set.
uint64_t access_address(const struct gs_access *access, size_t offset);

#endif
