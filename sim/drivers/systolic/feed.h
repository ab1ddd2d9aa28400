// The two streams of an array that works in passes, where one pass's results are the next one's
// input. A driver sends beats in plain loops, and simulated time keeps up with it.

#ifndef SYSTOLIC_FEED_H
#define SYSTOLIC_FEED_H

#include <glib.h>
#include <goldstep/report.h>
#include <goldstep/sim.h>
#include <goldstep/sink.h>
#include <goldstep/source.h>

struct feed;

// Binds "in" and "out". Calls keep(context, place) for each result that has a place, while dut->out
// holds it. The sim owns the feed.
struct feed *feed_open(struct gs_sim *sim, void (*keep)(void *context, void *place), void *context);

// Queues a TOP_in, and steps until the beat before it has been accepted.
void feed_send(struct feed *feed, const void *beat);

// As gs_sink_expect_masked(). The place may be NULL.
void feed_expect(struct feed *feed, const void *beat, const void *dont_care, void *place);

// For code that serves several models: a zeroed TOP_out that the sim owns, and its member that
// matches one of dut->out.
static inline void *beat_new(struct gs_sim *sim)
{
    return gs_sim_allocate(sim, gs_sim_model(sim)->out_size);
}

static inline void *beat_member(struct gs_sim *sim, void *beat, const void *output)
{
    return (char *)beat + ((const char *)output - (char *)gs_sim_ports(sim, GS_OUTPUT));
}

// Drains first.
static inline void close_and_report_cycles(struct gs_sim *sim)
{
    gs_sim_drain(sim);
    gs_report("cycles", json_integer((json_int_t)gs_sim_busy_cycles(sim)));
    gs_sim_close(sim);
}

#endif
