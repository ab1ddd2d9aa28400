// Random traffic, checked against a copy of what the RAM should hold.

#include "harness/buses/manager.h"

enum { MOST_POSTED = 64 };     // accesses
enum { LONGEST_ACCESS = 300 }; // beats, which is more than a burst holds

// Kinds of burst join the traffic one by one, so that a failure can name the likely cause.
enum stage { PLAIN, NARROW, FIXED, WRAP, STAGES };

struct tester {
    struct gs_manager *manager;
    struct gs_ram_test test;
    struct gs_random *random;
    uint8_t *copy, *bytes;
    uint64_t last_offset;
    bool has_joined[STAGES];
    enum stage latest;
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

    tester->last_offset = (tester->last_offset + gs_random_below(tester->random, reach)) % size;
    return tester->test.address + tester->last_offset;
}

static struct gs_access random_access(struct tester *tester)
{
    const struct gs_ram_test *test = &tester->test;
    const struct reach *reach = &tester->manager->reach;
    struct gs_random *random = tester->random;
    unsigned width = tester->manager->data.width;
    unsigned grain = tester->manager->data.strobes.width ? 1 : width;
    struct gs_access access = {.address = align_down(random_address(tester), grain),
                               .beat_size = width};
    uint64_t end = test->address + test->size;

    access.id = (unsigned)(gs_random_next(random) & gs_mask(reach->id_bits));
    if (tester->has_joined[NARROW] && one_in(tester, 3))
        access.beat_size >>= gs_random_below(random, g_bit_storage(width));

    uint64_t beats = reach->longest_burst > 1 && one_in(tester, 16) ? LONGEST_ACCESS
                     : one_in(tester, 2)                            ? 16
                                                                    : 2;
    access.size = grain * (1 + gs_random_below(random, beats * access.beat_size / grain));
    access.size = MIN(access.size, end - access.address);

    if (tester->has_joined[FIXED] && one_in(tester, 5)) {
        access.burst = GS_FIXED;
    } else if (tester->has_joined[WRAP] && one_in(tester, 3)) {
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

static char *explain(void *context)
{
    static const char *const hints[] = {
        [NARROW] = "the RAM test had added narrow beats, which .no_narrow leaves out",
        [FIXED] = "the RAM test had added FIXED bursts, which .no_fixed leaves out",
        [WRAP] = "the RAM test had added WRAP bursts, which .no_wrap leaves out",
    };

    return g_strdup(hints[((struct tester *)context)->latest]);
}

static void run_stages(struct tester *tester)
{
    const struct gs_ram_test *test = &tester->test;
    struct gs_manager *manager = tester->manager;
    bool may_join[STAGES] = {
        [NARROW] = !test->no_narrow && manager->reach.has_sizes && manager->data.strobes.width,
        [FIXED] = !test->no_fixed && manager->reach.has_burst_types,
        [WRAP] = !test->no_wrap && manager->reach.has_burst_types,
    };

    for (enum stage stage = PLAIN; stage < STAGES; stage++) {
        tester->has_joined[stage] = may_join[stage];
        tester->latest = may_join[stage] ? stage : tester->latest;
        for (uint64_t i = stage; i < test->accesses; i += STAGES) {
            struct gs_access access = random_access(tester);

            post(tester, access, one_in(tester, 2));
        }
        gs_manager_wait(manager);
    }
}

void gs_manager_test_ram(struct gs_manager *manager, struct gs_ram_test test)
{
    struct gs_sim *sim = manager->sim;
    g_autofree uint8_t *copies = g_try_malloc_n(2, test.size);

    if (!copies)
        gs_abandon("%s cannot test a RAM of %zu bytes", manager->name, test.size);

    struct tester tester = {manager, test, gs_sim_random(sim), copies, .bytes = copies + test.size};
    struct gs_access whole = {test.address, test.size, .beat_size = manager->data.width};
    char *(*drivers_explain)(void *) = sim->explain;
    void *drivers_context = sim->explain_context;

    gs_sim_on_failure(sim, explain, &tester);
    post(&tester, whole, true);
    run_stages(&tester);
    post(&tester, whole, false);
    gs_manager_wait(manager);
    gs_sim_on_failure(sim, drivers_explain, drivers_context);
}
