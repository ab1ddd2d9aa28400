#include "harness/buses/memory.h"

enum { PAGE_SIZE = 4096 };

struct page {
    uint64_t number;
    uint64_t bytes[PAGE_SIZE / 8];
    gs_word written[PAGE_SIZE / 64];
};

// A mapped buffer, or addresses that are answered with `response`.
struct range {
    uint64_t first, last;
    uint8_t *bytes;
    bool is_constant;
    enum gs_response response;
};

struct gs_memory {
    struct gs_sim *sim;
    GHashTable *pages;
    GArray *maps, *responses; // of ranges, the latest first
    uint64_t junk_seed;
    bool allows_unwritten;
    uint64_t bytes_read, bytes_written;
};

// Bytes that lie together in the host's memory.
struct run {
    uint8_t *bytes;
    size_t size;
    struct gs_signal written; // a bit for each byte, or none if they are mapped
    bool is_constant;
};

static void close_memory(void *self)
{
    struct gs_memory *memory = self;

    g_hash_table_unref(memory->pages);
    g_array_unref(memory->maps);
    g_array_unref(memory->responses);
}

struct gs_memory *gs_memory_open(struct gs_sim *sim)
{
    static const struct gs_agent owner = {.close = close_memory};
    struct gs_memory *memory = gs_sim_allocate(sim, sizeof *memory);

    memory->sim = sim;
    memory->pages = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    memory->maps = g_array_new(FALSE, FALSE, sizeof(struct range));
    memory->responses = g_array_new(FALSE, FALSE, sizeof(struct range));
    memory->junk_seed = gs_random_next(gs_sim_random(sim));
    gs_agent_attach(sim, &owner, memory, 0);
    return memory;
}

static void require_no_wrap(uint64_t address, uint64_t size)
{
    if (size && address + (size - 1) < address)
        gs_abandon("%" PRIu64 " bytes at 0x%" PRIx64 " pass the end of the 64-bit address space",
                   size, address);
}

static void add_range(GArray *ranges, uint64_t address, uint64_t size, struct range range)
{
    require_no_wrap(address, size);
    range.first = address;
    range.last = address + (size - 1);
    if (size)
        g_array_prepend_val(ranges, range);
}

// The latest range that holds the address, or NULL. Cuts *size to where that answer changes.
static const struct range *range_at(const GArray *ranges, uint64_t address, size_t *size)
{
    for (guint i = 0; i < ranges->len; i++) {
        const struct range *range = &g_array_index(ranges, struct range, i);

        if (address < range->first) {
            *size = MIN(*size, range->first - address);
        } else if (address <= range->last) {
            *size = MIN(*size - 1, range->last - address) + 1;
            return range;
        }
    }
    return NULL;
}

static struct page *page_at(struct gs_memory *memory, uint64_t address)
{
    uint64_t number = address / PAGE_SIZE;
    struct page *page = g_hash_table_lookup(memory->pages, &number);

    if (!page) {
        struct gs_random junk = gs_random_seeded(memory->junk_seed, number);

        page = g_new0(struct page, 1);
        page->number = number;
        for (size_t i = 0; i < G_N_ELEMENTS(page->bytes); i++)
            page->bytes[i] = gs_random_next(&junk);
        g_hash_table_add(memory->pages, page);
    }
    return page;
}

// The longest run, of 1 to `size` bytes, that starts at the address.
static struct run run_at(struct gs_memory *memory, uint64_t address, size_t size)
{
    const struct range *map = range_at(memory->maps, address, &size);

    if (map)
        return (struct run){.bytes = map->bytes + (address - map->first),
                            .size = size,
                            .is_constant = map->is_constant};

    struct page *page = page_at(memory, address);
    uint32_t offset = address % PAGE_SIZE;

    size = MIN(size, PAGE_SIZE - offset);
    return (struct run){
        .bytes = (uint8_t *)page->bytes + offset,
        .size = size,
        .written = {.words = page->written, .bit = offset, .width = (uint32_t)size}};
}

static enum gs_response response_to(const struct gs_memory *memory, uint64_t address, size_t size)
{
    enum gs_response worst = GS_OKAY;

    for (size_t step; (step = size); address += step, size -= step) {
        const struct range *range = range_at(memory->responses, address, &step);

        worst = range ? MAX(worst, range->response) : worst;
    }
    return worst;
}

// `blame` is NULL for the driver's own writes.
static void copy_in(struct gs_memory *memory, const struct gs_signal *blame, uint64_t address,
                    const uint8_t *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        struct run run = run_at(memory, address + done, size - done);

        if (run.is_constant && !blame)
            gs_abandon("the driver wrote to 0x%" PRIx64 ", which it has mapped as constant",
                       address + done);
        if (run.is_constant)
            gs_agent_fail(memory->sim, GS_FAULT, blame,
                          "%s wrote to 0x%" PRIx64 ", which is mapped as constant", blame->name,
                          address + done);
        memmove(run.bytes, bytes + done, run.size);
        gs_signal_fill(&run.written, true);
        done += run.size;
    }
}

void gs_memory_write(struct gs_memory *memory, uint64_t address, const void *bytes, size_t size)
{
    require_no_wrap(address, size);
    copy_in(memory, NULL, address, bytes, size);
}

static struct run written_run_at(struct gs_memory *memory, uint64_t address, size_t size)
{
    struct run run = run_at(memory, address, size);

    require_no_wrap(address, size);
    if (!run.written.words || gs_signal_all(&run.written))
        return run;
    while (gs_bits_get(run.written.words, run.written.bit++, 1))
        address++;
    gs_sim_fail(memory->sim, GS_MISMATCH, "the memory's byte at 0x%" PRIx64 " was never written",
                address);
}

void gs_memory_read(struct gs_memory *memory, uint64_t address, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        struct run run = written_run_at(memory, address + done, size - done);

        memmove((uint8_t *)bytes + done, run.bytes, run.size);
        done += run.size;
    }
}

void gs_memory_expect(struct gs_memory *memory, uint64_t address, const void *bytes, size_t size)
{
    const uint8_t *expected = bytes;

    for (size_t done = 0; done < size;) {
        struct run run = written_run_at(memory, address + done, size - done);

        for (size_t i = 0; i < run.size; i++, done++)
            if (run.bytes[i] != expected[done])
                fail_mismatch(memory->sim, &(struct gs_signal){.name = "memory"}, expected[done],
                              run.bytes[i],
                              "the memory's byte at 0x%" PRIx64 " is 0x%02x, expected 0x%02x",
                              address + done, run.bytes[i], expected[done]);
    }
    gs_agent_checked(memory->sim, NULL, size);
}

void gs_memory_map(struct gs_memory *memory, uint64_t address, void *bytes, size_t size)
{
    add_range(memory->maps, address, size, (struct range){.bytes = bytes});
}

void gs_memory_map_constant(struct gs_memory *memory, uint64_t address, const void *bytes,
                            size_t size)
{
    add_range(memory->maps, address, size,
              (struct range){.bytes = (uint8_t *)bytes, .is_constant = true});
}

void gs_memory_respond(struct gs_memory *memory, uint64_t address, uint64_t size,
                       enum gs_response response)
{
    add_range(memory->responses, address, size, (struct range){.response = response});
}

void gs_memory_allow_unwritten(struct gs_memory *memory)
{
    memory->allows_unwritten = true;
}

uint64_t gs_memory_bytes_read(const struct gs_memory *memory)
{
    return memory->bytes_read;
}

uint64_t gs_memory_bytes_written(const struct gs_memory *memory)
{
    return memory->bytes_written;
}

const uint8_t *memory_begin_read(struct gs_memory *memory, const struct gs_signal *blame,
                                 uint64_t address, size_t size)
{
    if (response_to(memory, address, size) != GS_OKAY)
        return NULL;
    for (size_t done = 0; done < size;) {
        struct run run = run_at(memory, address + done, size - done);

        if (!run.written.words || memory->allows_unwritten || gs_signal_any(&run.written))
            return run.size == size ? run.bytes : NULL;
        done += run.size;
    }
    gs_agent_fail(memory->sim, GS_FAULT, blame,
                  "%s reads %zu bytes at 0x%" PRIx64 ", none of which was ever written; if it may, "
                  "call gs_memory_allow_unwritten()",
                  blame->name, size, address);
}

void memory_count_read(struct gs_memory *memory, size_t size)
{
    memory->bytes_read += size;
}

static enum gs_response response_to_lanes(const struct gs_memory *memory, uint64_t address,
                                          lane_set lanes)
{
    enum gs_response worst = GS_OKAY;

    while (lanes) {
        struct stretch it = take_stretch(&lanes);
        enum gs_response response = response_to(memory, address + it.first, it.count);

        worst = MAX(worst, response);
    }
    return worst;
}

enum gs_response memory_load(struct gs_memory *memory, uint64_t address, uint8_t *word,
                             lane_set lanes)
{
    enum gs_response response = response_to_lanes(memory, address, lanes);

    while (lanes && response == GS_OKAY) {
        struct stretch it = take_stretch(&lanes);

        memory->bytes_read += it.count;
        for (unsigned lane = it.first, end = it.first + it.count; lane < end;) {
            struct run run = run_at(memory, address + lane, end - lane);

            memcpy(word + lane, run.bytes, run.size);
            lane += (unsigned)run.size;
        }
    }
    return response;
}

enum gs_response memory_store(struct gs_memory *memory, const struct gs_signal *blame,
                              uint64_t address, const uint8_t *word, lane_set lanes)
{
    enum gs_response response = response_to_lanes(memory, address, lanes);

    while (lanes && response == GS_OKAY) {
        struct stretch it = take_stretch(&lanes);

        memory->bytes_written += it.count;
        copy_in(memory, blame, address + it.first, word + it.first, it.count);
    }
    return response;
}
