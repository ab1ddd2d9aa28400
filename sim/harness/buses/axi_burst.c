#include "harness/buses/axi_burst.h"

enum { BOUNDARY = 4096, LONGEST_SHORT_BURST = 16, LARGEST_EXCLUSIVE = 128 };
enum { CACHE_MODIFIABLE = 2, CACHE_ALLOCATE = 12 };

static void require(bool is_legal, const struct axi_requests *requests,
                    const struct gs_signal *blame, const struct axi_burst *burst, const char *fault)
{
    if (G_UNLIKELY(!is_legal))
        gs_agent_fail(requests->channel.sim, GS_PROTOCOL, blame,
                      "%s: the burst at 0x%" PRIx64 ", with %u beat%s of %u bytes, %s", blame->name,
                      burst->address, burst->beats, burst->beats == 1 ? "" : "s", burst->beat_size,
                      fault);
}

static void check(const struct axi_requests *it, const struct axi_burst *burst, unsigned width)
{
    const struct gs_signal *address = &it->address.signal;
    bool is_short = burst->beats <= LONGEST_SHORT_BURST;
    unsigned total = burst->beats * burst->beat_size;

    require(burst->kind <= AXI_WRAP, it, &it->burst, burst, "has the reserved type 3");
    require(burst->beat_size <= width, it, &it->size, burst, "is wider than the data bus");
    if (burst->kind == AXI_INCR)
        require(burst->first % BOUNDARY + burst->extent <= BOUNDARY, it, address, burst,
                "crosses a 4 KiB boundary");
    if (burst->kind == AXI_FIXED)
        require(is_short, it, &it->length, burst, "is FIXED, and so may have at most 16 beats");
    if (burst->kind == AXI_WRAP) {
        require(is_short && burst->beats > 1 && is_power_of_two(burst->beats), it,
                it->length.width ? &it->length : &it->burst, burst,
                "is WRAP, and so must have 2, 4, 8 or 16 beats");
        require(burst->address % burst->beat_size == 0, it, address, burst,
                "is WRAP, and so must be aligned to its beats");
    }
    if (gs_signal_any(&it->lock))
        require(is_short && is_power_of_two(total) && total <= LARGEST_EXCLUSIVE &&
                    burst->address % total == 0,
                it, &it->lock, burst,
                "is exclusive, and so must be an aligned power of two of at most 16 beats and 128 "
                "bytes");

    uint64_t cache = gs_signal_get(&it->cache);
    require(cache & CACHE_MODIFIABLE || !(cache & CACHE_ALLOCATE), it, &it->cache, burst,
            "has a reserved memory type: it allocates, but is not modifiable");
}

struct axi_burst axi_burst_take(const struct axi_requests *requests, unsigned width)
{
    struct axi_burst burst = {
        .address = address_get(&requests->address),
        .id = (uint32_t)gs_signal_get(&requests->id),
        .beats = (unsigned)gs_signal_get(&requests->length) + 1,
        .beat_size = requests->size.width ? 1U << gs_signal_get(&requests->size) : width,
        .kind = requests->burst.width ? (unsigned)gs_signal_get(&requests->burst) : AXI_INCR,
    };
    uint64_t total = (uint64_t)(burst.kind == AXI_FIXED ? 1 : burst.beats) * burst.beat_size;

    if (burst.kind == AXI_WRAP) {
        burst.first = align_down(burst.address, total);
        burst.extent = total;
    } else {
        burst.first = burst.address;
        burst.extent = total - (burst.address & (burst.beat_size - 1));
    }
    check(requests, &burst, width);
    sim_progress(requests->channel.sim);
    return burst;
}
