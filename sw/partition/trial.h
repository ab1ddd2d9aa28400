// Runs a layout on the RTL, through `goldstep sim soc`.
//
// A node's inputs lie in its RAM, on a tape. Where that cannot hold them all, the steps are run in
// batches: each ends by printing the node's memory, and the next begins by restoring it.

#ifndef PARTITION_TRIAL_H
#define PARTITION_TRIAL_H

#include "builder/json.h"
#include "footprint.h"
#include "layout.h"
#include "signals.h"

struct simulator {
    const char *goldstep;
    const char *scratch; // a folder
    GPtrArray *flags;    // for every run
    json_int_t cycles;   // simulated so far
    json_t *failure;     // as the simulator reported it, if a run failed
};

struct node_trial {
    GTree *files; // its folder, with the tape of the first batch
    struct footprint footprint;
    uint32_t *stamps;    // a row for each step
    unsigned wrong_step; // from 1, or 0 for none: the run is to fail when the node has finished it
};

struct trial {
    const struct layout *layout;
    struct node_trial *nodes;
    struct signals *outputs;
    json_t *waves; // as the simulator reported them for the last batch, or NULL
};

// Writes the nodes' code. Returns NULL with *error set.
struct trial *trial_new(const struct layout *layout, GError **error);

// `flags` are for this run alone, or NULL. Fails with *error set, and with the simulator's
// `failure` too if it was the program that failed.
bool trial_run(struct trial *it, struct simulator *simulator, const GPtrArray *flags,
               const struct signals *inputs, GError **error);

// When the node's step began, for the stamp 0, or when one of its phases ended.
static inline uint32_t trial_stamp(const struct trial *it, unsigned step, unsigned node,
                                   unsigned stamp)
{
    return it->nodes[node]
        .stamps[(size_t)step * (it->layout->shares[node].phases->len + 1) + stamp];
}

#endif
