// What a mesh network promises, whatever its timing. Each packet arrives once, whole, at the node
// it names, after the earlier ones of its source, destination and class, by the XY path and in
// bounded time. One that names no node is reported as dropped instead.
//
// A lane is one class at one node: node * classes + class.

#ifndef GOLDEN_NOC_H
#define GOLDEN_NOC_H

#include <stdbool.h>
#include <stdint.h>

// A link is numbered node * NOC_SIDES + the side by which it leaves that node.
enum noc_side { NOC_NORTH, NOC_EAST, NOC_SOUTH, NOC_WEST, NOC_SIDES };

struct noc_shape {
    unsigned columns, rows, classes;
    unsigned channels; // that share a link
    unsigned buffered; // the most flits that can wait in one channel of one node
    unsigned width;    // of a word
};

struct noc_packet {
    unsigned lane, to, flits;
    int64_t created; // these two are the caller's, and only handed back
    uint64_t tag;
};

struct noc_word {
    uint64_t data;
    uint32_t node; // the destination on the way in, and the source on the way out
    uint32_t last; // 0 or 1
};

// A broken promise. `field` is set if it comes down to one wrong value.
struct noc_fault {
    char message[240];
    enum { NOC_NO_FIELD, NOC_DATA, NOC_LAST, NOC_FROM } field;
    uint64_t expected, actual;
};

struct noc_reference;

// The caller must noc_reference_free() it.
struct noc_reference *noc_reference_new(const struct noc_shape *shape);
void noc_reference_free(struct noc_reference *noc);

// A lane starts to offer a packet, having sent the one before. Its words are then those that
// noc_next_word() gives, each until noc_accepted() says that the network took it.
void noc_offer(struct noc_reference *noc, const struct noc_packet *packet);
struct noc_word noc_next_word(const struct noc_reference *noc, unsigned lane);
void noc_accepted(struct noc_reference *noc, unsigned lane);

// These check what the network does, and return NULL or the fault, which `noc` owns.

// A lane shows a word. If that is a packet's last and is taken, *finished is set to the packet.
const struct noc_fault *noc_check_word(struct noc_reference *noc, unsigned lane,
                                       struct noc_word word, bool is_taken,
                                       struct noc_packet *finished);
const struct noc_fault *noc_check_drop(struct noc_reference *noc, unsigned lane,
                                       struct noc_packet *finished);
// Whether the network says that it holds any word.
const struct noc_fault *noc_check_busy(struct noc_reference *noc, bool is_busy);
// The flits that have crossed each link, at a time when no packet is pending.
const struct noc_fault *noc_check_links(struct noc_reference *noc, const uint64_t *flits);
// A cycle has passed in which the senders and receivers of this class were free to move.
const struct noc_fault *noc_check_wait(struct noc_reference *noc, unsigned class);

// Whether a packet that the lane has offered is yet to be delivered or dropped.
bool noc_has_pending(const struct noc_reference *noc, unsigned lane);

// Describes the pending packet that was offered first, in text that `noc` owns, or returns NULL.
const char *noc_oldest(struct noc_reference *noc);

// The most such cycles that a packet may wait among others of up to `flits`.
uint64_t noc_longest_wait(const struct noc_shape *shape, unsigned flits);

// Adds `flits` to each link on the XY path.
void noc_add_path(unsigned columns, unsigned from, unsigned to, uint64_t flits, uint64_t *links);

#endif
