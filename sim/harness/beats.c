#include "harness/beats.h"

#include <goldstep/group.h>

gs_word *mask_of(struct gs_sim *sim, const struct gs_signal *signals, size_t count,
                 enum gs_direction direction)
{
    gs_word *mask = sim_new_ports(sim, direction);

    for (size_t i = 0; i < count; i++) {
        struct gs_signal bits = gs_signal_within(signals[i], mask);

        // An input's sign extension travels with it, for the golden to read.
        if (direction == GS_INPUT)
            bits.width = signal_span(&bits);
        gs_signal_fill(&bits, true);
    }
    for (size_t i = 0; direction == GS_INPUT && i < sim->model->in_size / sizeof *mask; i++)
        mask[i] &= ~sim->reserved[i];
    return mask;
}

struct slices slices_of(struct gs_sim *sim, const gs_word *mask, enum gs_direction direction)
{
    size_t words = sim_ports_size(sim, direction) / sizeof *mask;
    size_t count = 0;

    for (size_t i = 0; i < words; i++)
        count += mask[i] != 0;

    struct slice *slices = gs_sim_allocate(sim, count * sizeof *slices);
    struct slice *next = slices;
    for (size_t i = 0; i < words; i++)
        if (mask[i])
            *next++ = (struct slice){i, mask[i]};
    return (struct slices){slices, count};
}

void ring_start(struct ring *ring, size_t stride)
{
    *ring = (struct ring){.stride = MAX(stride, 1), .capacity = 16};
    ring->words = g_new(uint64_t, ring->capacity * ring->stride);
}

// Each entry's place in a ring of twice the size is its old one, or that one in the upper half.
G_GNUC_NO_INLINE void ring_grow(struct ring *ring)
{
    size_t half = ring->capacity * ring->stride;

    ring->words = g_renew(uint64_t, ring->words, 2 * half);
    memcpy(ring->words + half, ring->words, half * sizeof *ring->words);
    ring->capacity *= 2;
}

struct flag flag_of(struct gs_sim *sim, const struct gs_signal *signal)
{
    if (signal->width)
        return (struct flag){(uint8_t *)signal->words + signal->bit / 8, 1U << signal->bit % 8,
                             signal_span(signal) == 1};

    struct flag absent = {gs_sim_allocate(sim, 1), 1, false};
    flag_set(absent, true);
    return absent;
}

struct stream stream_bind(struct gs_sim *sim, const char *spec, enum gs_direction direction)
{
    const struct gs_group *group = gs_group_open(sim, spec, VALID, direction);
    struct stream stream = {
        .valid = gs_group_require(group, VALID, direction),
        .ready = gs_group_find(group, READY, direction == GS_INPUT ? GS_OUTPUT : GS_INPUT),
        .last = gs_group_find(group, "last|tlast", direction),
        .keep = gs_group_find(group, "keep|tkeep", direction),
        .strobe = gs_group_find(group, "tstrb", direction),
        .data = gs_group_find(group, "data|tdata|", direction),
        .clock = gs_group_clock(group),
    };

    if (stream.valid.width > 1 || stream.ready.width > 1)
        gs_abandon("%s has %u lanes: bind one of them, as in '%s[0]'", stream.valid.name,
                   MAX(stream.valid.width, stream.ready.width), spec);
    if (!stream.data.width || (stream.keep.width && stream.data.width % stream.keep.width))
        stream.keep.width = 0;
    stream.payload = gs_group_rest(group, VALID "|" READY, direction, &stream.payload_count);
    stream.name = strcspn(spec, "+@")     ? sim_keep(sim, g_strndup(spec, strcspn(spec, "+@")))
                  : direction == GS_INPUT ? "the input"
                                          : "the output";

    // A ready that --set holds is as good as none.
    if (direction == GS_OUTPUT && stream.ready.width && gs_signal_is_reserved(sim, &stream.ready))
        stream.is_ready_held = true;
    gs_agent_has_ready(sim, stream.ready.width && !stream.is_ready_held);
    gs_agent_checked(sim, direction == GS_INPUT ? &stream.ready : &stream.valid, 0);
    gs_agent_note(sim, "%s %s: valid %s, ready %s, payload %s%s%s",
                  direction == GS_INPUT ? "source" : "sink", stream.name, stream.valid.name,
                  stream.ready.width ? stream.ready.name : "none",
                  gs_signal_names(sim, stream.payload, stream.payload_count),
                  sim->has_several_clocks ? ", clock " : "",
                  sim->has_several_clocks ? sim->model->clocks[stream.clock].name : "");
    return stream;
}
