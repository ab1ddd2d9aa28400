// Takes a valid/ready output, with stalls, and matches its beats in order. Fails if valid falls, or
// the payload changes, before a beat is taken. A beat is a TOP_out, of which only the group's
// payload is used, less the bytes that the expected `keep` drops.

#ifndef GOLDSTEP_SINK_H
#define GOLDSTEP_SINK_H

#include <goldstep/signal.h>

struct gs_sink;

// Binds the ports with that prefix (see group.h): valid, an optional ready, and the other outputs
// as payload. The sim owns the sink.
struct gs_sink *gs_sink_open(struct gs_sim *sim, const char *prefix);

// Queues a copy of a beat that must come. A beat that nobody expects fails the sim.
void gs_sink_expect(struct gs_sink *sink, const void *beat);

// The same, where bits set in `dont_care`, a TOP_out or NULL, are not compared.
void gs_sink_expect_masked(struct gs_sink *sink, const void *beat, const void *dont_care);

// Calls moved(context) for each beat taken, while dut->out holds it. If nothing was ever expected
// of this sink, checking the beats is left to that function.
void gs_sink_on_beat(struct gs_sink *sink, void (*moved)(void *context), void *context);

// Beats expected and not yet taken.
size_t gs_sink_pending(const struct gs_sink *sink);

// Copies the oldest of those to one TOP_out, and the bits of it that will be compared to another.
void gs_sink_peek(const struct gs_sink *sink, void *beat, void *compared);

const struct gs_signal *gs_sink_payload(const struct gs_sink *sink, size_t *count);
struct gs_roles gs_sink_roles(const struct gs_sink *sink);

#endif
