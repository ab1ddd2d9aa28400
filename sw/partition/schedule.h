// Which node runs each task, and in what order.

#ifndef PARTITION_SCHEDULE_H
#define PARTITION_SCHEDULE_H

#include "model.h"

enum { MOST_NODES = 64 };

struct mesh {
    unsigned columns, nodes;
    unsigned memory_kib;
};

struct schedule {
    unsigned count;
    unsigned *order; // of all tasks, producers first; each node runs its own in this order
    unsigned *node;  // by task
};

// The cycles that each task took in each step, on one core.
struct costs {
    unsigned steps, tasks;
    uint32_t *cycles; // step after step
};

// Everything on node 0, in the program's order.
struct schedule *schedule_new(unsigned tasks);
void schedule_copy(struct schedule *to, const struct schedule *from);

// The quickest schedule that a fixed amount of searching finds, or NULL if one core is as quick.
struct schedule *schedule_search(const struct model *model, const struct costs *costs,
                                 struct mesh mesh);

// Reads an allocation file. Returns NULL with *error set.
struct schedule *schedule_read(const struct model *model, const char *path, struct mesh mesh,
                               GError **error);

// The text of an allocation file. The caller must g_free() what these two return.
char *schedule_as_xml(const struct model *model, const struct schedule *schedule);

// One node's tasks, with what each reads and writes.
char *schedule_node_as_xml(const struct model *model, const struct schedule *schedule,
                           unsigned node);

#endif
