// Plays the engine's host and its memory, and checks all that the engine does against the golden.

#ifndef SIMILARITY_HOST_H
#define SIMILARITY_HOST_H

#include "expected.h"
#include "layout.h"

#include <glib.h>
#include <goldstep/buses/manager.h>

// These two hold what was read from the engine's registers.
struct answer {
    uint32_t fault, count;
    struct similarity_hit hits[MAX_K];
};

struct findings {
    struct answer *answers;             // one for each query; the caller must g_free() them
    uint32_t overflows, first_overflow; // rows
    uint64_t cycles;
    double golden_seconds;
};

struct host {
    similarity_dut *dut;
    struct gs_manager *registers;
    struct gs_memory *memory;
    struct monitor *monitor;
    GPtrArray *layouts;

    // Unless NULL, this is called while each pass is under way, and returns the status bits that
    // the pass should end with, beside STATUS_DONE.
    uint32_t (*meddle)(struct host *host, const struct layout *layout);
};

// The sim owns the host; gs_sim_close(host->dut->sim) ends both.
struct host *host_open(unsigned memory_latency);

// Makes a pass over the rows for every QUERIES queries. Time moves.
struct findings host_search(struct host *host, const struct search *search);

#endif
