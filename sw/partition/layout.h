// What each node does in a step: its tasks, and the values that it sends, receives and sets aside.

#ifndef PARTITION_LAYOUT_H
#define PARTITION_LAYOUT_H

#include "schedule.h"

// Results of one task, or values from the step's start, on their way to one node. From another node
// they are a message. From the same one they are set aside, because the node overwrites them before
// their last use.
struct parcel {
    int producer;
    unsigned from, to;
    struct bits *cells;
    unsigned need;         // the position in the schedule of the first use
    unsigned start, words; // in the receiver's inbox for the sender
    struct phase *send;    // NULL for one that is set aside
    bool is_received;
};

struct action {
    enum { ACTION_RUN, ACTION_PUT, ACTION_GET } kind;
    unsigned task;         // to run
    struct parcel *parcel; // to fill, or to take these cells from
    struct bits *cells;
};

// A stretch of one node's step, which ends in a stamp.
struct phase {
    enum phase_kind { PHASE_TASKS, PHASE_SEND, PHASE_RECEIVE } kind;
    unsigned node, stamp;
    struct parcel *message;
    GArray *actions;
};

struct share {
    GPtrArray *phases;    // none on an idle node
    struct bits *initial; // the cells whose values it needs when a step starts
    struct bits *inputs, *outputs;
    unsigned inbox_words[MOST_NODES], outbox_words;
};

enum layout_kind {
    LAYOUT_ORIGINAL, // the untouched program, on node 0
    LAYOUT_PROFILE,  // on node 0, with a phase for each task
    LAYOUT_PARTITION,
};

struct layout {
    enum layout_kind kind;
    const struct model *model;
    const struct schedule *schedule;
    struct mesh mesh;
    GPtrArray *phases; // of all nodes, each send before its receive
    struct share *shares;
    unsigned leader;
};

// `schedule` is NULL unless the kind is LAYOUT_PARTITION.
struct layout *layout_new(enum layout_kind kind, const struct model *model,
                          const struct schedule *schedule, struct mesh mesh);

// Where a cell lies in a parcel, in bytes. With the cell -1, the parcel's size.
unsigned parcel_offset(const struct model *model, const struct parcel *parcel, int cell);

#endif
