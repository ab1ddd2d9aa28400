// Plays the other nodes, and the network between.

#include "bench.h"

#include <glib.h>
#include <goldstep/lanes.h>

enum { NODE_WIDTH = 6, MOST_DOUBLINGS = 4 };

static bool next_message(struct bench *bench, enum earth_class class, struct earth_message *message)
{
    bool answers = class == EARTH_DATA && gs_random_chance(bench->stimulus.random, 0.2);

    if (answers && bench->acknowledgements) {
        bench->acknowledgements--;
        *message = (struct earth_message){class, 0, 1, {EARTH_ADDED << EARTH_KIND_SHIFT}};
        return true;
    }
    if (answers && bench->fetches &&
        gs_random_chance(bench->stimulus.random, bench->stimulus.haste)) {
        bench->fetches--;
        *message = stimulus_fetched(&bench->stimulus);
        return true;
    }
    if (answers && bench->owes_answer) {
        bench->owes_answer = false;
        *message = stimulus_answer(&bench->stimulus);
        return true;
    }
    return !bench->is_draining && stimulus_message(&bench->stimulus, class, message);
}

static void drive_lane(struct bench *bench, enum earth_class class)
{
    struct lane *lane = &bench->lanes[class];
    struct gs_sim *sim = bench->dut->sim;
    struct gs_random *noise = gs_agent_noise(sim);
    earth_in *in = &bench->dut->in;
    struct earth_message message;

    gs_lane_set(&in->send_ready_i, 1, class,
                class != bench->blocked && !gs_agent_stalls(sim, GS_OUTPUT));
    if (gs_lane(&in->receive_valid_i, 1, class)) // a word holds until it is taken
        return;

    bool stalls = gs_agent_stalls(sim, GS_INPUT);
    if (!stalls && lane->words_in == lane->in.length && next_message(bench, class, &message)) {
        earth_receive(&bench->earth, &message);
        lane->in = message;
        lane->words_in = 0;
    }

    bool offers = !stalls && lane->words_in < lane->in.length;
    uint64_t junk = noise ? gs_random_next(noise) : 0;
    gs_lane_set(&in->receive_valid_i, 1, class, offers);
    gs_lane_set(&in->receive_data_i, 32, class, offers ? lane->in.words[lane->words_in] : junk);
    gs_lane_set(&in->receive_last_i, 1, class,
                offers ? lane->words_in == lane->in.length - 1 : junk >> 32);
    if (class == EARTH_REQUESTS)
        in->request_from_i = offers ? lane->in.node : junk >> (64 - NODE_WIDTH);
}

void network_drive(struct bench *bench)
{
    for (unsigned class = 0; class < EARTH_CLASSES; class ++)
        drive_lane(bench, class);
}

// Either the request, or from this node to itself the block.
static bool is_fetch(const struct earth_message *message, unsigned node)
{
    unsigned kind = message->words[0] >> EARTH_KIND_SHIFT;

    if (message->class == EARTH_REQUESTS)
        return kind == EARTH_ASK_COPY && message->words[1] >> EARTH_NODE_SHIFT == node;
    return message->class == EARTH_DATA && kind == EARTH_WRITE &&
           message->words[0] & EARTH_FETCHED && message->node == node;
}

static void see_message(struct bench *bench, const struct earth_message *message)
{
    unsigned kind = message->words[0] >> EARTH_KIND_SHIFT;
    bool asks = message->class == EARTH_REQUESTS && kind == EARTH_ASK_TOKEN;

    bench_check(bench, "send_data_o", earth_check_message(&bench->earth, message));
    bench->acknowledgements += message->class == EARTH_REQUESTS && kind == EARTH_ASK_ADD;
    bench->fetches += is_fetch(message, bench->dut->in.node_i);
    bench->owes_answer |= asks;
    if (!asks) {
        gs_agent_progress(bench->dut->sim);
        return;
    }
    bench_check(bench, "send_valid_o",
                bench->pause ? "it asked again too soon after a refusal" : NULL);
    bench->questions++;
    bench->victims |= UINT64_C(1) << (message->node + earth_param_Nodes - bench->dut->in.node_i) %
                                         earth_param_Nodes;
}

static void sample_sent(struct bench *bench, enum earth_class class)
{
    struct earth_message *message = &bench->lanes[class].out;
    const earth_out *out = &bench->dut->out;

    if (!message->length) {
        message->class = class;
        message->node = gs_lane(&out->send_to_o, NODE_WIDTH, class);
    }
    bench_check(bench, "send_last_o",
                message->length == EARTH_LONGEST ? "a message does not end" : NULL);
    message->words[message->length++] = gs_lane(&out->send_data_o, 32, class);
    if (gs_lane(&out->send_last_o, 1, class)) {
        see_message(bench, message);
        message->length = 0;
    }
}

// A class may wait for the lower ones, and for nothing else: that is what rules out deadlock.
static void sample_received(struct bench *bench, enum earth_class class)
{
    static const unsigned most_ignored[EARTH_CLASSES] = {20, 250, 1000};
    struct lane *lane = &bench->lanes[class];
    earth_dut *dut = bench->dut;

    if (gs_lane(&dut->out.receive_ready_o, 1, class)) {
        gs_lane_set(&dut->in.receive_valid_i, 1, class, 0);
        lane->words_in++;
        lane->ignored = 0;
    } else if (bench->blocked >= class && !gs_agent_stalls(dut->sim, GS_INPUT) &&
               !gs_agent_stalls(dut->sim, GS_OUTPUT) && ++lane->ignored > most_ignored[class]) {
        struct gs_signal ready = gs_signal_find(dut->sim, "receive_ready_o");

        gs_agent_fail(dut->sim, GS_HANG, &ready,
                      "messages of class %u are not taken, though no lower class is blocked",
                      class);
    }
}

static void sample_answer(struct bench *bench)
{
    const earth_dut *dut = bench->dut;
    const struct lane *data = &bench->lanes[EARTH_DATA];
    bool comes = (dut->in.receive_valid_i & dut->out.receive_ready_o) >> EARTH_DATA & 1;
    unsigned kind = comes && !data->words_in ? data->in.words[0] >> EARTH_KIND_SHIFT : EARTH_WRITE;

    gs_sim_expect(dut->sim, &dut->out.stolen_o, kind == EARTH_STOLEN);
    if (kind == EARTH_STOLEN)
        bench->refusals = 0;
    if (kind == EARTH_REFUSAL)
        bench->pause = 1 << MIN(bench->refusals, MOST_DOUBLINGS);
    bench->refusals += kind == EARTH_REFUSAL;
    bench->pause -= bench->pause > 0 && kind != EARTH_REFUSAL;
}

void network_sample(struct bench *bench)
{
    const earth_dut *dut = bench->dut;

    sample_answer(bench);
    for (unsigned class = 0; class < EARTH_CLASSES; class ++) {
        if ((dut->out.send_valid_o & dut->in.send_ready_i) >> class & 1)
            sample_sent(bench, class);
        if (dut->in.receive_valid_i >> class & 1)
            sample_received(bench, class);
    }
}
