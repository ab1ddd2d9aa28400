// What the options ask for: a shape, and a pattern of traffic, a table of packets or neither.

#ifndef NOC_INPUT_H
#define NOC_INPUT_H

#include <goldstep/formats/options.h>

enum {
    NOC_MAX_SIDE = 256,
    NOC_MAX_NODES = 1024,
    NOC_MAX_CLASSES = 4,
    NOC_MAX_FLITS = 1 << 16,
    NOC_MAX_CYCLE = 100000000,
};

enum noc_traffic { NOC_UNIFORM, NOC_TRANSPOSE, NOC_BITCOMP, NOC_HOTSPOT, NOC_TABLE, NOC_BUILT_IN };

struct noc_row {
    int64_t cycle, source, destination, flits, class;
};

typedef struct noc_input {
    unsigned columns, rows;
    enum noc_traffic traffic;
    const char *traffic_name;

    double rate; // flits a node a cycle
    int64_t flits, hotspot;
    int64_t warm_up, cycles;
    bool sweeps;
    double max_latency; // 0 for three times that at zero load

    struct noc_row *packets;
    size_t packet_count;
    unsigned classes; // that the table uses
} noc_input;

// Fills a zeroed input, which must be cleared even if this fails.
bool noc_input_read(struct noc_input *input, const struct gs_options *options, GError **error);

void noc_input_clear(struct noc_input *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(noc_input, noc_input_clear)

#endif
