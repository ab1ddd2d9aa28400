// The inside of the model.
//
// All nodes share one process, and take turns to have their global variables in place. So the model
// keeps its own state on the heap, behind a pointer that is the same in every node's copy.

#ifndef HOST_MACHINE_H
#define HOST_MACHINE_H

#include <setjmp.h>
#include <stdbool.h>
#include <stdio.h>

#include "earth.h"

enum { MOST_NODES = 64 };
enum status { FINISHED, FAULTED, REFUSED, EXITED };

// One operation. It changes kind as it travels: a copy becomes a put, and a put a sync.
struct message {
    struct message *next, *previous;
    enum kind { TOKEN, INVOKE, COPY, PUT, SYNC, ADD, INIT, SPAWN, TERMINATE, RUN } kind;
    const struct earth_procedure *sender, *started;
    int origin, node;
    earth_sptr slot;
    const volatile void *from;
    volatile void *to;
    int count, reset;
    size_t bytes;
    unsigned char data[];
};

struct queue {
    struct message *oldest, *newest;
    size_t length;
};

struct slot {
    const char *name;
    earth_code *fiber;
    int count, reset;
};

struct frame {
    const struct earth_procedure *procedure;
    int node;
    uint32_t number, uses; // an SPTR holds both, so that a stale one is always caught
    unsigned ready_fibers;
    bool is_live, is_terminating;
    struct frame *next_free;
    void *memory;
    struct slot slots[];
};

struct node {
    struct queue events, ready, tokens;
    struct queue links[MOST_NODES]; // by sender
    bool awaits_add;                // its events wait for an INCR_SLOT to arrive
    struct pool *pools;
    size_t frame_bytes;
    char *globals;
    FILE *console;
    char *output;
    size_t output_bytes;
};

struct machine {
    int node_count, columns;
    uint64_t random, time;
    enum placement { SCATTERED, STOLEN, AT_HOME } placement; // of tokens
    size_t pending;                                          // messages in all queues
    struct frame **frames;
    uint32_t frame_count;

    int node;                              // the one whose globals are in place
    struct frame *frame;                   // of the running fiber
    const struct earth_procedure *culprit; // whose fiber or operation is under way
    const char *stack_top;

    sigjmp_buf stop;
    FILE *errors;
    enum status status;
    struct node nodes[];
};

extern struct machine *earth_machine;

// main.c. These stop the run, the last if the host has no memory.
_Noreturn void earth_stop(enum status status);
_Noreturn void earth_fault(const char *format, ...) __attribute__((format(printf, 1, 2)));
void *earth_check_memory(void *allocated);

// machine.c

unsigned earth_random_below(unsigned bound);

// Zeroed, with room for that much data.
struct message *earth_message(enum kind kind, size_t bytes);
void earth_enqueue(struct queue *queue, struct message *message);

// Lets the other nodes, and this one's unit, go on for a while, as they do while a core exits.
void earth_linger(void);
_Noreturn void earth_run(const struct earth_procedure *first);

// frames.c

// On the current node. Its first fiber becomes ready.
void earth_frame_start(const struct earth_procedure *procedure, const void *arguments);
void earth_frame_free(struct frame *frame);
earth_sptr earth_frame_slot(const struct frame *frame, int slot);

// These fault unless the slot's frame is live.
struct frame *earth_frame_of(earth_sptr sptr);
struct slot *earth_slot_of(earth_sptr sptr);
void earth_slot_set(earth_sptr sptr, long long count);
void earth_slot_fire(earth_sptr sptr);

// Faults unless it is a slot of some frame, live or freed.
int earth_slot_owner(earth_sptr sptr);

_Noreturn void earth_report_deadlock(void);

#endif
