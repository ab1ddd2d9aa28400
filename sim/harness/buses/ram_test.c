// Random traffic, checked against a copy of what the RAM should hold.

#include "harness/buses/manager.h"

enum { MOST_POSTED = 64, LONGEST_ACCESS = 300 }; // accesses; beats, more than a burst holds

struct tester {
    struct gs_manager *manager;
    struct gs_ram_test test;
    struct gs_random *random;
    uint8_t *copy, *bytes;
    uint64_t last_address;
};

static bool one_in(struct tester *tester, unsigned odds)
{
    return gs_random_below(tester->random, odds) == 0;
}

// Half fall near the last one, where forwarding and ordering go wrong.
static uint64_t random_address(struct tester *tester)
{
    uint64_t size = tester->test.size;
    uint64_t reach = one_in(tester, 2) ? size : 4 * tester->manager->data.width;

    tester->last_address = (tester->last_address + gs_random_below(tester->random, reach)) % size;
    return tester->test.address + tester->last_address;
}

static struct gs_access random_access(struct tester *tester)
{
    const struct gs_ram_test *test = &tester->test;
    const struct reach *reach = &tester->manager->reach;
    struct gs_random *random = tester->random;
    unsigned width = tester->manager->data.width;
    unsigned grain = tester->manager->data.strobes.width ? 1 : width;
    struct gs_access access = {.address = align_down(random_address(tester), grain),
                               .beat_size = width,
                               .id = (unsigned)(gs_random_next(random) & gs_mask(reach->id_bits))};
    uint64_t end = test->address + test->size;

    if (grain == 1 && reach->has_sizes && !test->no_narrow && one_in(tester, 3))
        access.beat_size >>= gs_random_below(random, g_bit_storage(width));

    uint64_t beats = reach->longest_burst > 1 && one_in(tester, 16) ? LONGEST_ACCESS
                     : one_in(tester, 2)                            ? 16
                                                                    : 2;
    access.size = grain * (1 + gs_random_below(random, beats * access.beat_size / grain));
    access.size = MIN(access.size, end - access.address);

    if (reach->has_burst_types && !test->no_fixed && one_in(tester, 6)) {
        access.burst = GS_FIXED;
    } else if (reach->has_burst_types && !test->no_wrap && one_in(tester, 5)) {
        uint64_t size = (uint64_t)access.beat_size << gs_random_between(random, 1, 4);
        uint64_t first = align_down(access.address, size);

        if (first >= test->address && size <= end - first) {
            access.burst = GS_WRAP;
            access.address = align_down(access.address, access.beat_size);
            access.size = size;
        }
    }
    return access;
}

static void post(struct tester *tester, struct gs_access access, bool is_write)
{
    for (size_t i = 0; i < access.size; i++) {
        uint8_t *held = &tester->copy[access_address(&access, i) - tester->test.address];

        if (is_write)
            *held = (uint8_t)gs_random_next(tester->random);
        tester->bytes[i] = *held;
    }
    *(is_write ? &access.write : &access.expect) = tester->bytes;
    gs_manager_post(tester->manager, access);
    while (tester->manager->jobs.length >= MOST_POSTED)
        gs_sim_step(tester->manager->sim);
}

void gs_manager_test_ram(struct gs_manager *manager, struct gs_ram_test test)
{
    g_autofree uint8_t *copies = g_try_malloc_n(2, test.size);

    if (!copies)
        gs_abandon("%s cannot test a RAM of %zu bytes", manager->name, test.size);

    struct tester tester = {manager, test, gs_sim_random(manager->sim), copies, copies + test.size,
                            0};
    struct gs_access whole = {test.address, test.size, .beat_size = manager->data.width};

    post(&tester, whole, true);
    for (uint64_t i = 0; i < test.accesses; i++) {
        struct gs_access access = random_access(&tester);

        post(&tester, access, one_in(&tester, 2));
    }
    post(&tester, whole, false);
    gs_manager_wait(manager);
}
