// Predicts how long a step takes under a schedule, with its messages.

#ifndef PARTITION_ESTIMATE_H
#define PARTITION_ESTIMATE_H

#include "schedule.h"

// Steps differ, as when a slow rate is due. So they are sorted by their work into equal groups, and
// the mean step of each group is timed.
enum { GROUPS = 4 };

struct times {
    float of[GROUPS];
};

// A task and its neighbours. The arrays hold unsigned.
struct vertex {
    struct times cost;
    GArray *producers, *consumers; // within the step
    GArray *partners;              // all that it exchanges values with, in either step
    GArray *flows;
};

struct estimator {
    struct mesh mesh;
    unsigned count, edges;
    struct vertex *vertices;

    unsigned *position; // of each task in the order that was last estimated
    struct delivery *deliveries;
    GArray *sent;
};

struct estimate {
    float step;      // cycles
    float spread;    // the root of the summed squares of the times at which nodes finish
    float messaging; // the cycles that all nodes spend on sending and receiving
};

struct estimator *estimator_new(const struct model *model, const struct costs *costs,
                                struct mesh mesh);

struct estimate estimator_run(struct estimator *it, const struct schedule *schedule);

// From the end of one task to the start of another on the next node, for a double.
float estimator_message_cycles(void);

float times_mean(struct times times);

#endif
