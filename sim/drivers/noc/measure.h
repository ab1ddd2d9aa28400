// The ways to run the network. Each starts and ends with it empty.

#ifndef NOC_MEASURE_H
#define NOC_MEASURE_H

#include "input.h"
#include "network.h"

// Rates are in flits a node a cycle.
struct measurement {
    double offered, accepted;
    double least;   // the rate accepted from the source that fared worst
    double latency; // the mean, from a packet's creation until its last flit is out
    uint64_t packets, dropped;
    bool is_cut_short; // some never left their source, so the latency is only a lower bound
    double *links;     // flits a cycle on each; the caller must g_free() it
};

// A stretch of time, and the packets that count towards its latency.
struct window {
    struct network *network;
    int64_t began;
    struct network_counts before;
    uint64_t packets;
    double waited;
};

// window.c. Packets may be added before the window opens and after its rates are taken.
void window_open(struct window *window);
void window_add(struct window *window, const struct noc_packet *packet, int64_t cycle);
void window_take_rates(const struct window *window, struct measurement *result);
void window_take_latency(const struct window *window, struct measurement *result);

// pattern.c: the input's pattern at one rate, and the rate at which its busiest link is full.
struct measurement measure_pattern(struct network *network, const struct noc_input *input,
                                   double rate);
double pattern_bound(const struct noc_input *input);

// replay.c: the input's table. Sets each packet's latency, or -1 if it was dropped.
struct measurement measure_table(struct network *network, const struct noc_input *input,
                                 int64_t *latencies);

// built_in.c: traffic chosen to break the network, for about that many cycles.
struct measurement measure_built_in(struct network *network, int64_t cycles);

enum { SWEEP_MAX_POINTS = 24 };

struct sweep {
    struct measurement points[SWEEP_MAX_POINTS]; // by rising load
    size_t count;
    size_t saturation; // the point of highest load that is within max_latency
    double max_latency, bound;
};

// sweep.c
void measure_sweep(struct network *network, const struct noc_input *input, struct sweep *sweep);

#endif
