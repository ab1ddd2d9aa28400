#include "measure.h"

static unsigned nodes_of(const struct network *network)
{
    return network_shape(network)->columns * network_shape(network)->rows;
}

static uint64_t *copy(struct network *network, const uint64_t *counts, size_t count)
{
    size_t size = count * sizeof *counts;

    return memcpy(gs_sim_allocate(network_sim(network), size), counts, size);
}

void window_open(struct window *window)
{
    struct network *network = window->network;
    const struct network_counts *counts = network_counts(network);

    window->began = network_now(network);
    window->before = *counts;
    window->before.from_source = copy(network, counts->from_source, nodes_of(network));
    window->before.links = copy(network, counts->links, nodes_of(network) * NOC_SIDES);
}

void window_add(struct window *window, const struct noc_packet *packet, int64_t cycle)
{
    if (packet->to < nodes_of(window->network)) {
        window->packets++;
        window->waited += (double)(cycle - packet->created);
    }
}

void window_take_rates(const struct window *window, struct measurement *result)
{
    struct network *network = window->network;
    const struct network_counts *now = network_counts(network);
    const struct network_counts *before = &window->before;
    unsigned nodes = nodes_of(network);
    double cycles = (double)(network_now(network) - window->began);
    uint64_t least = UINT64_MAX;

    for (unsigned node = 0; node < nodes; node++)
        least = MIN(least, now->from_source[node] - before->from_source[node]);
    result->dropped = now->dropped - before->dropped;
    result->least = (double)least / cycles;
    result->accepted = (double)(now->flits - before->flits) / cycles / nodes;
    result->links = g_new(double, nodes *NOC_SIDES);
    for (unsigned link = 0; link < nodes * NOC_SIDES; link++)
        result->links[link] = (double)(now->links[link] - before->links[link]) / cycles;
}

void window_take_latency(const struct window *window, struct measurement *result)
{
    result->packets = window->packets;
    result->latency = window->packets ? window->waited / (double)window->packets : 0;
}
