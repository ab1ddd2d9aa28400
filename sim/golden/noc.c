#include "noc.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/queue.h>

enum { WAITS_PER_LOOK = 64 };

// Along a column, shares need only be equal over this many rounds of turns.
enum { SHARING_ROUNDS = 8 };

// A packet on its way.
struct flight {
    struct noc_packet packet;
    uint64_t serial, offered; // the latter by its class's clock
    unsigned sent, received;
    TAILQ_ENTRY(flight) others;
};

struct lane {
    TAILQ_HEAD(, flight) leaving; // oldest first
    struct flight *sending;       // the last of those
    struct flight *arriving;      // once its first word has been shown here
};

struct noc_reference {
    struct noc_shape shape;
    unsigned nodes;
    struct lane *lanes;
    uint64_t *links, *clocks;
    uint64_t serial, pending, words_inside;
    unsigned longest; // packet, since the network was last empty
    struct noc_fault fault;
    char name[96];
};

static void *or_abort(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

struct noc_reference *noc_reference_new(const struct noc_shape *shape)
{
    struct noc_reference *noc = or_abort(calloc(1, sizeof *noc));

    noc->shape = *shape;
    noc->nodes = shape->columns * shape->rows;
    noc->lanes = or_abort(calloc(noc->nodes * shape->classes, sizeof *noc->lanes));
    noc->links = or_abort(calloc(noc->nodes * NOC_SIDES, sizeof *noc->links));
    noc->clocks = or_abort(calloc(shape->classes, sizeof *noc->clocks));
    for (unsigned lane = 0; lane < noc->nodes * shape->classes; lane++)
        TAILQ_INIT(&noc->lanes[lane].leaving);
    return noc;
}

static void retire(struct noc_reference *noc, struct flight *flight, struct noc_packet *finished)
{
    *finished = flight->packet;
    TAILQ_REMOVE(&noc->lanes[finished->lane].leaving, flight, others);
    free(flight);
    if (--noc->pending == 0)
        noc->longest = 0;
}

void noc_reference_free(struct noc_reference *noc)
{
    for (unsigned lane = 0; lane < noc->nodes * noc->shape.classes; lane++) {
        for (struct flight *next = TAILQ_FIRST(&noc->lanes[lane].leaving); next;) {
            struct flight *flight = next;

            next = TAILQ_NEXT(flight, others);
            free(flight);
        }
    }
    free(noc->lanes);
    free(noc->links);
    free(noc->clocks);
    free(noc);
}

// Scrambled, so that a word from any other place in any packet is all but sure to differ.
static uint64_t word_of(const struct noc_reference *noc, const struct flight *flight,
                        unsigned index)
{
    uint64_t bits = ((flight->serial + 1) << 24 | index) * UINT64_C(0x9e3779b97f4a7c15);

    return (bits ^ bits >> 32) * UINT64_C(0xd6e8feb86659fd93) >> (64 - noc->shape.width);
}

void noc_offer(struct noc_reference *noc, const struct noc_packet *packet)
{
    struct flight *flight = or_abort(malloc(sizeof *flight));

    *flight = (struct flight){.packet = *packet,
                              .serial = noc->serial++,
                              .offered = noc->clocks[packet->lane % noc->shape.classes]};
    TAILQ_INSERT_TAIL(&noc->lanes[packet->lane].leaving, flight, others);
    noc->lanes[packet->lane].sending = flight;
    noc->pending++;
    if (packet->flits > noc->longest)
        noc->longest = packet->flits;
}

struct noc_word noc_next_word(const struct noc_reference *noc, unsigned lane)
{
    const struct flight *flight = noc->lanes[lane].sending;

    return (struct noc_word){word_of(noc, flight, flight->sent), flight->packet.to,
                             flight->sent + 1 == flight->packet.flits};
}

void noc_accepted(struct noc_reference *noc, unsigned lane)
{
    struct flight *flight = noc->lanes[lane].sending;

    flight->sent++;
    noc->words_inside += flight->packet.to < noc->nodes;
}

__attribute__((format(printf, 2, 3))) static struct noc_fault *broken(struct noc_reference *noc,
                                                                      const char *format, ...)
{
    va_list arguments;

    noc->fault.field = NOC_NO_FIELD;
    va_start(arguments, format);
    vsnprintf(noc->fault.message, sizeof noc->fault.message, format, arguments);
    va_end(arguments);
    return &noc->fault;
}

static const struct noc_fault *differs(struct noc_fault *fault, int field, uint64_t expected,
                                       uint64_t actual)
{
    fault->field = field;
    fault->expected = expected;
    fault->actual = actual;
    return fault;
}

static const char *name(struct noc_reference *noc, const struct flight *flight)
{
    const struct noc_packet *packet = &flight->packet;

    snprintf(noc->name, sizeof noc->name, "a %u-flit packet of class %u from node %u to node %u",
             packet->flits, packet->lane % noc->shape.classes, packet->lane / noc->shape.classes,
             packet->to);
    return noc->name;
}

// The first at or after `flight` that goes to a node from `low` to `high`.
static struct flight *bound_for(struct flight *flight, unsigned low, unsigned high)
{
    while (flight && (flight->packet.to < low || flight->packet.to > high))
        flight = TAILQ_NEXT(flight, others);
    return flight;
}

static const struct noc_fault *explain_data(struct noc_reference *noc, struct flight *flight,
                                            uint64_t data)
{
    unsigned index = flight->received;
    const char *cause = "is corrupt";

    for (struct flight *later = flight; index == 0 && later; later = TAILQ_NEXT(later, others))
        if (later->packet.to == flight->packet.to && data == word_of(noc, later, 0))
            cause = "was lost, or passed by a later packet";
    if (index > 0 && data == word_of(noc, flight, index - 1))
        cause = "repeats the word before it";
    if (data == word_of(noc, flight, index + 1))
        cause = "was lost";
    return differs(broken(noc, "word %u of %s %s", index, name(noc, flight), cause), NOC_DATA,
                   word_of(noc, flight, index), data);
}

const struct noc_fault *noc_check_word(struct noc_reference *noc, unsigned lane,
                                       struct noc_word word, bool is_taken,
                                       struct noc_packet *finished)
{
    unsigned classes = noc->shape.classes;
    unsigned node = lane / classes;
    unsigned source = word.node * classes + lane % classes;
    struct flight *flight = noc->lanes[lane].arriving;

    if (!flight && word.node < noc->nodes)
        flight = bound_for(TAILQ_FIRST(&noc->lanes[source].leaving), node, node);
    if (!flight || flight->received == flight->sent)
        return broken(noc,
                      "node %u got a word of class %u from node %u, which has none on the way to "
                      "it: a duplicate, or misrouted",
                      node, lane % classes, word.node);
    if (flight->packet.lane != source)
        return differs(broken(noc, "another source's word cut into %s", name(noc, flight)),
                       NOC_FROM, flight->packet.lane / classes, word.node);
    if (word.data != word_of(noc, flight, flight->received))
        return explain_data(noc, flight, word.data);
    if (word.last != (flight->received + 1 == flight->packet.flits))
        return differs(broken(noc, "%s ends in the wrong place", name(noc, flight)), NOC_LAST,
                       !word.last, word.last);

    flight->received += is_taken;
    noc->words_inside -= is_taken;
    noc->lanes[lane].arriving = flight;
    if (is_taken && word.last) {
        noc_add_path(noc->shape.columns, word.node, node, flight->packet.flits, noc->links);
        noc->lanes[lane].arriving = NULL;
        retire(noc, flight, finished);
    }
    return NULL;
}

const struct noc_fault *noc_check_drop(struct noc_reference *noc, unsigned lane,
                                       struct noc_packet *finished)
{
    struct flight *flight = bound_for(TAILQ_FIRST(&noc->lanes[lane].leaving), noc->nodes, ~0U);

    if (!flight || flight->sent < flight->packet.flits)
        return broken(noc, "node %u reports a drop, but has sent no packet of class %u astray",
                      lane / noc->shape.classes, lane % noc->shape.classes);
    retire(noc, flight, finished);
    return NULL;
}

const struct noc_fault *noc_check_busy(struct noc_reference *noc, bool is_busy)
{
    if (!is_busy && noc->words_inside)
        return broken(noc, "the network says that it is empty, but still owes %s", noc_oldest(noc));
    if (is_busy && !noc->pending)
        return broken(noc, "the network says that it is busy, but every packet has arrived");
    return NULL;
}

const struct noc_fault *noc_check_links(struct noc_reference *noc, const uint64_t *flits)
{
    static const char *const sides[] = {"north", "east", "south", "west"};

    for (unsigned link = 0; link < noc->nodes * NOC_SIDES; link++)
        if (flits[link] != noc->links[link])
            return broken(noc,
                          "%" PRIu64 " flits went %s from node %u, where XY routing sends %" PRIu64,
                          flits[link], sides[link % NOC_SIDES], link / NOC_SIDES, noc->links[link]);
    return NULL;
}

// If every source gets an equal share, a link that k of them feed moves at k / nodes of full speed.
// Along a path those waits add up as a harmonic series, and each hop adds its rounds of turns.
uint64_t noc_longest_wait(const struct noc_shape *shape, unsigned flits)
{
    uint64_t nodes = (uint64_t)shape->columns * shape->rows;
    uint64_t packets = shape->columns + SHARING_ROUNDS * shape->rows + 2 * shape->buffered;

    for (uint64_t sources = 1; sources < nodes; sources *= 2)
        packets += shape->buffered;
    return 2 * packets * nodes * flits * shape->channels + WAITS_PER_LOOK;
}

const struct noc_fault *noc_check_wait(struct noc_reference *noc, unsigned class)
{
    uint64_t now = ++noc->clocks[class];

    for (unsigned node = 0; now % WAITS_PER_LOOK == 0 && node < noc->nodes; node++) {
        const struct flight *flight =
            TAILQ_FIRST(&noc->lanes[node * noc->shape.classes + class].leaving);

        if (flight && now - flight->offered > noc_longest_wait(&noc->shape, noc->longest))
            return broken(noc,
                          "%s is starved, stuck or lost: %u of its flits have arrived in %" PRIu64
                          " unstalled cycles",
                          name(noc, flight), flight->received, now - flight->offered);
    }
    return NULL;
}

bool noc_has_pending(const struct noc_reference *noc, unsigned lane)
{
    return !TAILQ_EMPTY(&noc->lanes[lane].leaving);
}

const char *noc_oldest(struct noc_reference *noc)
{
    const struct flight *oldest = NULL;

    for (unsigned lane = 0; lane < noc->nodes * noc->shape.classes; lane++) {
        const struct flight *flight = TAILQ_FIRST(&noc->lanes[lane].leaving);

        if (flight && (!oldest || flight->serial < oldest->serial))
            oldest = flight;
    }
    return oldest ? name(noc, oldest) : NULL;
}

void noc_add_path(unsigned columns, unsigned from, unsigned to, uint64_t flits, uint64_t *links)
{
    unsigned corner = from - from % columns + to % columns;

    for (; from < corner; from++)
        links[from * NOC_SIDES + NOC_EAST] += flits;
    for (; from > corner; from--)
        links[from * NOC_SIDES + NOC_WEST] += flits;
    for (; from < to; from += columns)
        links[from * NOC_SIDES + NOC_SOUTH] += flits;
    for (; from > to; from -= columns)
        links[from * NOC_SIDES + NOC_NORTH] += flits;
}
