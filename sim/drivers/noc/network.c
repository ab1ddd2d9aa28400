// Watches what comes out of the mesh, and holds it to the reference.

#include "state.h"

static char *explain(void *self)
{
    const struct network *network = self;

    return network->fault ? strdup(network->fault->message) : NULL;
}

static void fail_on(struct network *network, const struct noc_fault *fault, enum gs_failure kind,
                    const char *port)
{
    if (G_LIKELY(!fault))
        return;

    struct gs_signal signal = gs_signal_find(network->dut->sim, port);
    gs_agent_fail(network->dut->sim, kind, &signal, "%s", fault->message);
}

static void fail_on_word(struct network *network, const struct noc_fault *fault, unsigned lane)
{
    static const struct {
        const char *name;
        unsigned width;
    } fields[] = {[NOC_NO_FIELD] = {"out_valid_o", 1},
                  [NOC_DATA] = {"out_data_o", WIDTH},
                  [NOC_LAST] = {"out_last_o", 1},
                  [NOC_FROM] = {"out_from_o", NODE_WIDTH}};
    unsigned width = fields[fault->field].width;
    g_autofree char *name = g_strdup_printf("%s[%u:%u]", fields[fault->field].name,
                                            (lane + 1) * width - 1, lane * width);

    network->fault = fault;
    if (fault->field == NOC_NO_FIELD)
        gs_sim_check(network->dut->sim, name, 0, 1);
    gs_sim_check(network->dut->sim, name, (int64_t)fault->expected, (int64_t)fault->actual);
}

static void finish(struct network *network, const struct noc_packet *packet)
{
    network->workload->finished(network->workload->self, packet, gs_sim_cycle(network->dut->sim));
}

static void see_word(struct network *network, unsigned lane)
{
    const noc_out *out = &network->dut->out;
    struct noc_word word = {gs_lane(&out->out_data_o, WIDTH, lane),
                            (unsigned)gs_lane(&out->out_from_o, NODE_WIDTH, lane),
                            gs_lane(&out->out_last_o, 1, lane)};
    bool is_taken = gs_lane(&network->dut->in.out_ready_i, 1, lane);
    struct noc_packet packet;
    const struct noc_fault *fault =
        noc_check_word(network->reference, lane, word, is_taken, &packet);

    if (fault)
        fail_on_word(network, fault, lane);
    network->counts.flits += is_taken;
    network->from_source[word.node] += is_taken;
    if (is_taken && word.last)
        finish(network, &packet);
}

static void see_drop(struct network *network, unsigned lane)
{
    struct noc_packet packet;

    fail_on(network, noc_check_drop(network->reference, lane, &packet), GS_FAULT, "dropped_o");
    network->counts.dropped++;
    finish(network, &packet);
}

static void see_lanes(struct network *network, unsigned word)
{
    static const struct noc_fault withdrawn = {.message =
                                                   "a word was withdrawn before it was taken"};
    const noc_dut *dut = network->dut;
    uint64_t accepted = BITS(dut->in.in_valid_i, word) & BITS(dut->out.in_ready_o, word);
    uint64_t shown = BITS(dut->out.out_valid_o, word);
    uint64_t taken = shown & BITS(dut->in.out_ready_i, word);

    if (network->held[word] & ~shown)
        fail_on(network, &withdrawn, GS_PROTOCOL, "out_valid_o");
    network->held[word] = shown & ~taken;
    FOR_BITS (lane, word, shown)
        see_word(network, lane);
    FOR_BITS (lane, word, BITS(dut->out.dropped_o, word))
        see_drop(network, lane);
    senders_see_accepted(network, word, accepted);
    if (accepted | taken)
        gs_agent_progress(dut->sim);
    gs_agent_checked(dut->sim, NULL, 3 * (uint64_t)__builtin_popcountll(shown));
}

static void check_busy(struct network *network)
{
    uint64_t busy = 0;

    for (unsigned word = 0; word < (NODES + 63) / 64; word++)
        busy |= BITS(network->dut->out.busy_o, word);
    fail_on(network, noc_check_busy(network->reference, busy), GS_FAULT, "busy_o");
    gs_agent_checked(network->dut->sim, NULL, 1);
}

static void sample(void *self)
{
    struct network *network = self;
    struct gs_sim *sim = network->dut->sim;

    check_busy(network);
    for (unsigned word = 0; word < LANE_WORDS; word++)
        see_lanes(network, word);
    for (unsigned word = 0; word < (LINKS + 63) / 64; word++)
        FOR_BITS (link, word, BITS(network->dut->out.links_o, word))
            network->links[link]++;

    // Lanes stall independently, so one more draw stands for all of them.
    if (gs_agent_stalls(sim, GS_INPUT) || gs_agent_stalls(sim, GS_OUTPUT))
        return;
    for (unsigned class = 0; class < CLASSES; class ++)
        if (!is_blocked(network, class))
            fail_on(network, noc_check_wait(network->reference, class), GS_HANG, "out_valid_o");
}

static const char *waiting(void *self)
{
    return noc_oldest(((struct network *)self)->reference);
}

static void close_network(void *self)
{
    noc_reference_free(((struct network *)self)->reference);
}

struct network *network_open(void)
{
    static const struct gs_agent agent = {senders_drive, sample, waiting, .close = close_network};
    noc_dut *dut = noc_open();
    struct network *network = gs_sim_allocate(dut->sim, sizeof *network);
    size_t count;
    const struct gs_signal *outputs = gs_signal_list(dut->sim, GS_OUTPUT, &count);

    network->dut = dut;
    network->shape = (struct noc_shape){.columns = noc_param_Cols,
                                        .rows = noc_param_Rows,
                                        .classes = CLASSES,
                                        .channels = CLASSES * noc_param_Vcs,
                                        .buffered = noc_param_Depth + noc_param_QueueDepth,
                                        .width = WIDTH};
    network->reference = noc_reference_new(&network->shape);
    network->noise = gs_agent_noise(dut->sim);
    network->counts.from_source = network->from_source;
    network->counts.links = network->links;
    for (unsigned lane = 0; lane < LANES; lane++)
        network->due[lane] = NEVER;
    for (size_t i = 0; i < count; i++)
        gs_agent_checked(dut->sim, &outputs[i], 0);
    network_block(network, 0);
    gs_agent_attach(dut->sim, &agent, network, 0);
    gs_agent_has_ready(dut->sim, true);
    gs_sim_on_failure(dut->sim, explain, network);
    return network;
}

struct gs_sim *network_sim(const struct network *network)
{
    return network->dut->sim;
}

const struct noc_shape *network_shape(const struct network *network)
{
    return &network->shape;
}

const struct network_counts *network_counts(const struct network *network)
{
    return &network->counts;
}

int64_t network_now(const struct network *network)
{
    return gs_sim_cycle(network->dut->sim) + 1;
}

unsigned network_nowhere(const struct network *network)
{
    (void)network;
    return (unsigned)gs_mask(NODE_WIDTH);
}

void network_drain(struct network *network)
{
    for (unsigned lane = 0; lane < LANES; lane++)
        while (!is_blocked(network, lane) &&
               (network->due[lane] != NEVER || noc_has_pending(network->reference, lane)))
            gs_sim_step(network->dut->sim);
    if (network->blocked)
        return;
    fail_on(network, noc_check_links(network->reference, network->links), GS_FAULT, "links_o");
    gs_agent_checked(network->dut->sim, NULL, LINKS);
}
