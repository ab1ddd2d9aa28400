// Drives the inputs of the mesh: the words of each lane's packets, and the receivers' stalls.

#include "state.h"

static void fetch_packet(struct network *network, unsigned lane)
{
    struct noc_packet *packet = &network->upcoming[lane];

    packet->lane = lane;
    bool has_more =
        !network->has_stopped && network->workload->next(network->workload->self, packet);
    network->due[lane] = has_more ? packet->created : NEVER;
    network->has_begun[lane] = false;
}

static void put_word(noc_in *in, unsigned lane, struct noc_word word)
{
    gs_lane_set(&in->in_to_i, NODE_WIDTH, lane, word.node);
    gs_lane_set(&in->in_data_i, WIDTH, lane, word.data);
    gs_lane_set(&in->in_last_i, 1, lane, word.last);
}

static void offer_word(struct network *network, unsigned lane)
{
    bool is_first = !network->has_begun[lane];

    if (is_first)
        noc_offer(network->reference, &network->upcoming[lane]);

    struct noc_word word = noc_next_word(network->reference, lane);
    if (network->noise && !is_first)
        word.node = (unsigned)gs_random_next(network->noise);
    put_word(&network->dut->in, lane, word);
    gs_lane_set(&network->dut->in.in_valid_i, 1, lane, true);
    network->has_begun[lane] = true;
    network->due[lane] = NEVER;
}

static void drive_stalls(struct network *network)
{
    noc_dut *dut = network->dut;

    for (unsigned lane = 0; lane < LANES; lane++) {
        gs_lane_set(&dut->in.out_ready_i, 1, lane,
                    !is_blocked(network, lane) && !gs_agent_stalls(dut->sim, GS_OUTPUT));
        if (network->noise && !gs_lane(&dut->in.in_valid_i, 1, lane)) {
            uint64_t bits = gs_random_next(network->noise);
            put_word(&dut->in, lane, (struct noc_word){bits, (unsigned)(bits >> 32), bits >> 63});
        }
    }
}

void senders_drive(void *self)
{
    struct network *network = self;
    struct gs_sim *sim = network->dut->sim;
    int64_t now = gs_sim_cycle(sim);

    if (network->noise)
        drive_stalls(network);
    for (unsigned word = 0; word < LANE_WORDS; word++) {
        uint64_t due = 0;

        for (unsigned bit = 0; bit < MIN(64, LANES - 64 * word); bit++)
            due |= (uint64_t)(network->due[64 * word + bit] <= now) << bit;
        FOR_BITS (lane, word, due)
            if (!network->noise || !gs_agent_stalls(sim, GS_INPUT))
                offer_word(network, lane);
    }
}

static void see_accepted(struct network *network, unsigned lane)
{
    noc_accepted(network->reference, lane);
    gs_lane_set(&network->dut->in.in_valid_i, 1, lane, false);
    network->due[lane] = 0;
    if (gs_lane(&network->dut->in.in_last_i, 1, lane))
        fetch_packet(network, lane);
}

void senders_see_accepted(struct network *network, unsigned word, uint64_t accepted)
{
    FOR_BITS (lane, word, accepted)
        see_accepted(network, lane);
}

void network_start(struct network *network, const struct workload *workload)
{
    network->workload = workload;
    network->has_stopped = false;
    for (unsigned lane = 0; lane < LANES; lane++)
        fetch_packet(network, lane);
}

void network_block(struct network *network, unsigned classes)
{
    network->blocked = classes;
    drive_stalls(network);
}

void network_stop(struct network *network)
{
    for (unsigned lane = 0; lane < LANES; lane++)
        if (network->due[lane] > network_now(network))
            network->due[lane] = NEVER;
    network->has_stopped = true;
}
