// Traffic that looks for faults rather than for figures. Every lane is at full load.

#include "measure.h"

struct assault {
    struct window window;
    const struct noc_shape *shape;
    struct gs_random *random;
    enum { MIXED, HOTSPOT } kind;
    unsigned hotspot;
};

// Short packets close behind long ones, with some to the sender itself and some to no node.
static void choose_mixed(struct assault *assault, struct noc_packet *packet)
{
    const struct noc_shape *shape = assault->shape;
    struct gs_random *random = assault->random;
    unsigned nodes = shape->columns * shape->rows;
    uint64_t kind = gs_random_below(random, 16);
    unsigned longest = gs_random_chance(random, 0.1) ? 2 * shape->buffered : 4;

    if (kind == 0)
        packet->to =
            (unsigned)gs_random_between(random, nodes, network_nowhere(assault->window.network));
    else if (kind == 1)
        packet->to = packet->lane / shape->classes;
    else if (kind > 5) // the rest follow the packet before
        packet->to = (unsigned)gs_random_below(random, nodes);
    packet->flits =
        gs_random_chance(random, 0.4) ? 1 : (unsigned)gs_random_between(random, 2, longest);
}

static bool next(void *self, struct noc_packet *packet)
{
    struct assault *assault = self;

    packet->created = network_now(assault->window.network);
    if (assault->kind == MIXED) {
        choose_mixed(assault, packet);
    } else {
        packet->to = assault->hotspot;
        packet->flits = 1; // for the shortest wait that counts as starving
    }
    return true;
}

static void finished(void *self, const struct noc_packet *packet, int64_t cycle)
{
    window_add(&((struct assault *)self)->window, packet, cycle);
}

static void run(struct assault *assault, unsigned blocked, int64_t cycles)
{
    struct network *network = assault->window.network;
    struct workload workload = {next, finished, assault};

    network_block(network, blocked);
    network_start(network, &workload);
    gs_sim_run(network_sim(network), (uint64_t)cycles);
    network_stop(network);
    network_drain(network);
    network_block(network, 0);
    network_drain(network);
}

struct measurement measure_built_in(struct network *network, int64_t cycles)
{
    const struct noc_shape *shape = network_shape(network);
    struct assault assault = {.window = {.network = network},
                              .shape = shape,
                              .random = gs_sim_random(network_sim(network)),
                              .kind = MIXED};
    struct measurement result = {0};

    window_open(&assault.window);
    run(&assault, 0, cycles / 2);

    // Each class in turn is left to fill its channels, and the others must still get through.
    for (unsigned class = 0; shape->classes > 1 && class < shape->classes; class ++)
        run(&assault, 1U << class, cycles / 10);

    // From a corner, the farthest sources have the most rivals.
    assault.kind = HOTSPOT;
    assault.hotspot = gs_random_chance(assault.random, 0.5) ? 0 : shape->columns * shape->rows - 1;
    run(&assault, 0, cycles / 2);

    window_take_rates(&assault.window, &result);
    window_take_latency(&assault.window, &result);
    return result;
}
