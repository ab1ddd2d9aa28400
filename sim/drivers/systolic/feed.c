#include "feed.h"

struct feed {
    struct gs_sim *sim;
    struct gs_source *source;
    struct gs_sink *sink;
    void (*keep)(void *context, void *place);
    void *context;

    // A ring of the places of the results that are due. Its size is a power of two.
    void **places;
    size_t size, head, tail;
};

static void keep_result(void *context)
{
    struct feed *feed = context;

    if (feed->head == feed->tail)
        gs_sim_fail(feed->sim, GS_PROTOCOL, "out gave a result before any was due");

    void *place = feed->places[feed->head++ & (feed->size - 1)];
    if (place)
        feed->keep(feed->context, place);
}

static void grow(struct feed *feed)
{
    size_t size = MAX(2 * feed->size, 256);
    void **places = gs_sim_allocate(feed->sim, size * sizeof *places);

    for (size_t i = feed->head; i < feed->tail; i++)
        places[i & (size - 1)] = feed->places[i & (feed->size - 1)];
    feed->places = places;
    feed->size = size;
}

struct feed *feed_open(struct gs_sim *sim, void (*keep)(void *context, void *place), void *context)
{
    struct feed *feed = gs_sim_allocate(sim, sizeof *feed);

    *feed = (struct feed){.sim = sim, .keep = keep, .context = context};
    feed->source = gs_source_open(sim, "in");
    feed->sink = gs_sink_open(sim, "out");
    gs_sink_on_beat(feed->sink, keep_result, feed);
    return feed;
}

void feed_send(struct feed *feed, const void *beat)
{
    gs_source_send(feed->source, beat);
    while (gs_source_pending(feed->source) > 1)
        gs_sim_step(feed->sim);
}

void feed_expect(struct feed *feed, const void *beat, const void *dont_care, void *place)
{
    if (feed->tail - feed->head == feed->size)
        grow(feed);
    feed->places[feed->tail++ & (feed->size - 1)] = place;
    gs_sink_expect_masked(feed->sink, beat, dont_care);
}
