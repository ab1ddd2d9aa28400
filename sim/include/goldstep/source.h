// Feeds a valid/ready input, with stalls. A beat is a TOP_in, of which only the group's payload is
// used. From its first beat on, the source owns those inputs, and between beats the payload is
// noise.

#ifndef GOLDSTEP_SOURCE_H
#define GOLDSTEP_SOURCE_H

#include <goldstep/signal.h>

struct gs_source;

// Binds the ports with that prefix (see group.h): valid, an optional ready, and the other inputs as
// payload. The sim owns the source.
struct gs_source *gs_source_open(struct gs_sim *sim, const char *prefix);

// Queues a copy of the beat. The queue has no limit.
void gs_source_send(struct gs_source *source, const void *beat);

// Gives the beat a random payload. With `last` and `keep`, beats form packets in which only the
// final beat drops bytes, from the top.
void gs_source_randomize(struct gs_source *source, void *beat);

// Calls refill(context) whenever the queue is empty, so that a long run needs no long queue.
void gs_source_on_empty(struct gs_source *source, void (*refill)(void *context), void *context);

// Calls offered(context) as each queued beat is first put into dut->in. The design may give results
// from then on, even before it accepts the beat.
void gs_source_on_offer(struct gs_source *source, void (*offered)(void *context), void *context);

// Calls moved(context) for each beat that the design accepts, while dut->in holds it.
void gs_source_on_beat(struct gs_source *source, void (*moved)(void *context), void *context);

// Beats queued and not yet accepted.
size_t gs_source_pending(const struct gs_source *source);

const struct gs_signal *gs_source_payload(const struct gs_source *source, size_t *count);
struct gs_roles gs_source_roles(const struct gs_source *source);

#endif
