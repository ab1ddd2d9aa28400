// What the stamps of a trial say. Times are in cycles, and means are over all steps.

#ifndef PARTITION_TIMING_H
#define PARTITION_TIMING_H

#include "trial.h"

// A phase in one step, from the start of that step. A receive waits until its message has been
// sent.
struct interval {
    uint32_t start, waited, end;
};

struct node_timing {
    double task, send, wait, receive; // these add up to the step
};

struct timing {
    double step;
    double without_messages; // the same schedule, if values crossed in no time
    uint32_t worst;
    unsigned worst_step;
    struct node_timing nodes[MOST_NODES];
};

struct interval timing_interval(const struct trial *trial, unsigned step,
                                const struct phase *phase);
struct timing timing_of(const struct trial *trial);

// From the trial of a LAYOUT_PROFILE.
struct costs timing_costs(const struct trial *profile);

// The work of all tasks over that of the longest chain of them.
double timing_parallelism(const struct model *model, const struct costs *costs);

// From gantt.c: the chart of one step, as SVG. The caller must g_free() it.
char *gantt_draw(const struct trial *trial, const struct costs *costs, unsigned step,
                 const char *scratch, GError **error);

#endif
