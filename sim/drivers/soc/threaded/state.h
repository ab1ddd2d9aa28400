// The inside of units.h.

#ifndef SOC_UNITS_STATE_H
#define SOC_UNITS_STATE_H

#include "golden/earth_codes.h"
#include "output.h"
#include "timeline.h"
#include "units.h"

// Frames and slots are both known by a granule. Procedures and fibers are known by their code.
struct granule {
    uint32_t procedure; // of the latest frame that started here
    uint32_t *earlier;  // the procedure of each generation
    uint8_t slots;
    bool is_live;

    uint32_t fiber, count; // of the slot
    bool has_run;
};

struct unit {
    struct granule *granules;
    uint64_t busy_cycles, fibers, stolen;
    uint32_t fiber;             // the running one, or 0
    uint64_t began, last_cycle; // of its first instruction; the latest in which it did not wait
    size_t printed;             // bytes, before the running fiber
    bool core_waits;
};

struct units {
    struct mesh *mesh;
    struct timeline *timeline; // may be NULL
    unsigned granules, token_words;
    enum grain grain; // of the output
    struct unit of[MESH_MOST_NODES];
};

_Noreturn void units_fail(struct units *units, struct node *node, const struct unit_trace *trace);

#endif
