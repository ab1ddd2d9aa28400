// Open-loop sources: on each cycle a lane creates a packet with a fixed chance, whether or not the
// network keeps up. Those created in the window are timed, and the load stays on until they arrive.

#include "measure.h"

#include <math.h>

enum { SHORTEST_GRACE = 3000 };

struct source {
    struct gs_random random; // its own, so that the traffic does not depend on the network
    int64_t created;
};

struct load {
    const struct noc_input *input;
    unsigned classes;
    double log_of_miss; // of the chance that a lane creates nothing on a cycle
    struct source *sources;

    struct window window;
    int64_t from, until;
    unsigned lanes_behind; // that have yet to reach the window's end
    uint64_t timed_left;
};

// For all but uniform traffic.
static unsigned fixed_destination(const struct noc_input *input, unsigned node)
{
    if (input->traffic == NOC_TRANSPOSE)
        return node % input->columns * input->columns + node / input->columns;
    if (input->traffic == NOC_BITCOMP)
        return input->columns * input->rows - 1 - node;
    return (unsigned)input->hotspot;
}

double pattern_bound(const struct noc_input *input)
{
    unsigned nodes = input->columns * input->rows;
    g_autofree uint64_t *links = g_new0(uint64_t, nodes * NOC_SIDES);
    uint64_t busiest = input->traffic == NOC_HOTSPOT ? nodes * nodes : nodes; // a node's way out

    for (unsigned from = 0; from < nodes; from++)
        for (unsigned i = 0; i < nodes; i++)
            noc_add_path(input->columns, from,
                         input->traffic == NOC_UNIFORM ? i : fixed_destination(input, from), 1,
                         links);
    for (unsigned link = 0; link < nodes * NOC_SIDES; link++)
        busiest = MAX(busiest, links[link]);
    return (double)nodes / (double)busiest;
}

static bool is_timed(const struct load *load, int64_t created)
{
    return created >= load->from && created < load->until;
}

// One geometric draw stands for a draw on every cycle.
static void advance(const struct load *load, struct source *source)
{
    double uniform = (double)(gs_random_bits(&source->random, 53) + 1) / 0x1p53;

    source->created += 1 + (int64_t)fmin(log(uniform) / load->log_of_miss, 0x1p60);
}

static bool next(void *self, struct noc_packet *packet)
{
    struct load *load = self;
    const struct noc_input *input = load->input;
    struct source *source = &load->sources[packet->lane];
    bool was_behind = source->created < load->until;

    advance(load, source);
    load->lanes_behind -= was_behind && source->created >= load->until;
    load->timed_left += is_timed(load, source->created);

    packet->created = source->created;
    packet->flits = (unsigned)input->flits;
    packet->to = input->traffic == NOC_UNIFORM
                     ? (unsigned)gs_random_below(&source->random, input->columns * input->rows)
                     : fixed_destination(input, packet->lane / load->classes);
    return true;
}

static void finished(void *self, const struct noc_packet *packet, int64_t cycle)
{
    struct load *load = self;

    if (is_timed(load, packet->created)) {
        window_add(&load->window, packet, cycle);
        load->timed_left--;
    }
}

// Past saturation the sources' queues only grow. A packet still in one counts as far as it waited.
static bool give_up_on_queues(struct load *load, unsigned lanes, int64_t now)
{
    uint64_t before = load->window.packets;

    for (struct source *source = load->sources; source < load->sources + lanes; source++) {
        while (source->created < load->until) {
            advance(load, source);
            if (is_timed(load, source->created))
                window_add(&load->window, &(struct noc_packet){.created = source->created}, now);
        }
    }
    return load->window.packets > before;
}

static void run_until(struct network *network, int64_t cycle)
{
    while (network_now(network) < cycle)
        gs_sim_step(network_sim(network));
}

struct measurement measure_pattern(struct network *network, const struct noc_input *input,
                                   double rate)
{
    struct gs_sim *sim = network_sim(network);
    unsigned classes = network_shape(network)->classes;
    unsigned lanes = input->columns * input->rows * classes;
    g_autofree struct source *sources = g_new(struct source, lanes);
    int64_t from = network_now(network) + input->warm_up;
    struct load load = {.input = input,
                        .classes = classes,
                        .log_of_miss = log1p(-rate / (double)(input->flits * classes)),
                        .sources = sources,
                        .window = {.network = network},
                        .from = from,
                        .until = from + input->cycles,
                        .lanes_behind = lanes};
    struct workload workload = {next, finished, &load};
    struct measurement result = {.offered = rate};
    uint64_t seed = gs_random_next(gs_sim_random(sim));

    for (unsigned lane = 0; lane < lanes; lane++)
        sources[lane] = (struct source){gs_random_seeded(seed, lane), network_now(network) - 1};
    network_start(network, &workload);
    run_until(network, load.from);
    window_open(&load.window);
    run_until(network, load.until);
    window_take_rates(&load.window, &result);

    int64_t deadline = load.until + MAX(input->cycles, SHORTEST_GRACE);
    while ((load.lanes_behind || load.timed_left) && network_now(network) < deadline)
        gs_sim_step(sim);
    network_stop(network);
    result.is_cut_short = give_up_on_queues(&load, lanes, network_now(network));
    network_drain(network);
    window_take_latency(&load.window, &result);
    if (!result.packets)
        gs_abandon("no packet was created in the %" G_GINT64_FORMAT
                   " cycles measured at a rate of %g; raise --cycles",
                   input->cycles, rate);
    return result;
}
