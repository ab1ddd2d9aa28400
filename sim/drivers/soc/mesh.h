// All the nodes, and the ways in which their run ends.

#ifndef SOC_MESH_H
#define SOC_MESH_H

#include "node.h"

#include <jansson.h>

enum { MESH_MOST_NODES = 64 };

struct mesh {
    struct gs_sim *sim;
    unsigned count, running;
    uint64_t steps_counted;
    bool shows_output;
    bool has_moved;      // something but the cores has, in this watch
    struct units *units; // for Threaded-C
    void (*report_units)(struct units *units, json_t *nodes);
    struct node nodes[MESH_MOST_NODES];
};

// Tells the harness of the values compared since the last call.
void mesh_count_checks(struct mesh *mesh);

// Shows what is left of the consoles, and adds the block's fields to the JSON.
void mesh_report(struct mesh *mesh);

// These report, and fail the run. The last lists where each running node is.
_Noreturn void mesh_fail(struct mesh *mesh, const struct node *node, enum gs_failure kind,
                         uint32_t pc, const char *what);
_Noreturn void mesh_fail_exception(struct mesh *mesh, const struct node *node);
_Noreturn void mesh_fail_everywhere(struct mesh *mesh, enum gs_failure kind, const char *what);

#endif
