// Plays a table of packets. Each lane sends its own in order of cycle, and then of row.

#include "measure.h"

struct replay {
    const struct noc_input *input;
    GQueue *lanes; // of rows
    struct window window;
    int64_t *latencies;
};

static bool next(void *self, struct noc_packet *packet)
{
    struct replay *replay = self;
    const struct noc_row *row = g_queue_pop_head(&replay->lanes[packet->lane]);

    if (!row)
        return false;
    packet->created = replay->window.began + row->cycle;
    packet->to = (unsigned)MIN(row->destination, network_nowhere(replay->window.network));
    packet->flits = (unsigned)row->flits;
    packet->tag = (uint64_t)(row - replay->input->packets);
    return true;
}

static void finished(void *self, const struct noc_packet *packet, int64_t cycle)
{
    struct replay *replay = self;
    bool has_arrived = packet->to < replay->input->columns * replay->input->rows;

    window_add(&replay->window, packet, cycle);
    replay->latencies[packet->tag] = has_arrived ? cycle - packet->created : -1;
}

static int by_cycle(const void *left, const void *right, void *unused)
{
    const struct noc_row *a = left;
    const struct noc_row *b = right;

    (void)unused;
    return a->cycle != b->cycle ? (a->cycle > b->cycle) - (a->cycle < b->cycle) : (a > b) - (a < b);
}

struct measurement measure_table(struct network *network, const struct noc_input *input,
                                 int64_t *latencies)
{
    unsigned classes = network_shape(network)->classes;
    unsigned lane_count = input->columns * input->rows * classes;
    g_autofree GQueue *lanes = g_new0(GQueue, lane_count);
    struct replay replay = {input, lanes, {.network = network}, latencies};
    struct workload workload = {next, finished, &replay};
    struct measurement result = {0};

    for (struct noc_row *row = input->packets; row < input->packets + input->packet_count; row++)
        g_queue_push_tail(&lanes[row->source * classes + row->class], row);
    for (unsigned lane = 0; lane < lane_count; lane++)
        g_queue_sort(&lanes[lane], by_cycle, NULL);

    window_open(&replay.window);
    network_start(network, &workload);
    network_drain(network);
    window_take_rates(&replay.window, &result);
    window_take_latency(&replay.window, &result);
    return result;
}
