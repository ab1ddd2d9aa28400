// AXI4-Stream as packets of bytes, whatever the data width and however the design fills its beats.
// For prefixes, lanes and clocks see group.h. To match beat by beat, use source.h and sink.h.

#ifndef GOLDSTEP_BUSES_AXIS_H
#define GOLDSTEP_BUSES_AXIS_H

#include <goldstep/sim.h>

// The beats that carry a packet's `user`. The others carry 0.
enum gs_user_beats { GS_EVERY_BEAT, GS_FIRST_BEAT, GS_LAST_BEAT };

// Members for which the port has no signal are left out. Without TLAST, packets run together.
struct gs_packet {
    const void *bytes;
    size_t size;
    uint64_t id, dest, user; // a port may have up to 64 bits of each
    enum gs_user_beats user_on;
};

struct gs_axis_source;
struct gs_axis_sink;

// The sim owns both.
struct gs_axis_source *gs_axis_source_open(struct gs_sim *sim, const char *prefix);
struct gs_axis_sink *gs_axis_sink_open(struct gs_sim *sim, const char *prefix);

// Queues a copy of the packet.
void gs_axis_send(struct gs_axis_source *source, struct gs_packet packet);

// Queues a copy of a packet that must come. Those with the same id and dest come in order; others
// may overtake or interleave. A byte that nobody expects fails the sim.
void gs_axis_expect(struct gs_axis_sink *sink, struct gs_packet packet);

// In place of expecting: calls arrived() for each packet, or without TLAST for each beat, with the
// `user` of its last beat. The bytes last until the call returns.
void gs_axis_on_packet(struct gs_axis_sink *sink,
                       void (*arrived)(void *context, struct gs_packet packet), void *context);

#endif
