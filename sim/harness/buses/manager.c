#include "harness/buses/manager.h"

enum { MOST_TRANSFERS = 64, BOUNDARY = 4096, LONGEST_SHORT_BURST = 16 };

struct job {
    struct gs_access access; // the bytes of `write` or `expect` are in `copy`
    uint64_t first, last;    // the bytes that it touches
    size_t issued;           // bytes
    unsigned unfinished;     // transfers
    bool takes_any_response;
    enum gs_response worst;
    uint8_t copy[];
};

static const char *const response_names[] = {
    [GS_OKAY] = "OKAY", [GS_SLVERR] = "SLVERR", [GS_DECERR] = "DECERR"};

// The bytes from an address to the end of its beat.
static unsigned rest_of_beat(const struct gs_access *access, uint64_t address)
{
    return access->beat_size - (address & (access->beat_size - 1));
}

uint64_t access_address(const struct gs_access *access, size_t offset)
{
    uint64_t start = access->address;

    if (access->burst == GS_FIXED)
        return start + offset % rest_of_beat(access, start);
    if (access->burst == GS_WRAP)
        return align_down(start, access->size) + (start + offset) % access->size;
    return start + offset;
}

static void require(bool is_possible, const struct gs_manager *manager,
                    const struct gs_access *access, const char *fault)
{
    if (!is_possible)
        gs_abandon("%s cannot %s %zu bytes at 0x%" PRIx64 ": %s", manager->name,
                   access->write ? "write" : "read", access->size, access->address, fault);
}

static void check_access(const struct gs_manager *manager, const struct gs_access *access)
{
    const struct word_port *data = &manager->data;
    size_t beats = access->size / access->beat_size;

    require((access->write ? data->write_data : data->read_data).width, manager, access,
            "the port has no signals for that");
    require(!access->write || !(access->read || access->expect), manager, access,
            "an access is a write or a read, not both");
    require(is_power_of_two(access->beat_size) && access->beat_size <= data->width, manager, access,
            "a beat must be a power of two of bytes, and no wider than the data bus");
    require(access->id <= gs_mask(manager->reach.id_bits), manager, access,
            "the port has too few bits for that ID");
    require(access->response == GS_OKAY || access->response == GS_SLVERR ||
                access->response == GS_DECERR,
            manager, access, "the response must be GS_OKAY, GS_SLVERR or GS_DECERR");
    if (access->burst == GS_WRAP)
        require(is_power_of_two(access->size) && beats > 1 && beats <= LONGEST_SHORT_BURST &&
                    access->address % access->beat_size == 0,
                manager, access, "a WRAP burst is 2, 4, 8 or 16 aligned beats");
    if (access->write && !data->strobes.width)
        require(access->beat_size == data->width &&
                    (access->address | access->size) % data->width == 0,
                manager, access, "the port has no strobes, so it writes only whole words");
}

static void post(struct gs_manager *manager, struct gs_access access, bool takes_any_response)
{
    const void *given = access.write ? access.write : access.expect;

    if (!access.size)
        return;
    if (!access.beat_size)
        access.beat_size = manager->data.width;
    check_access(manager, &access);

    uint64_t first =
        access.burst == GS_WRAP ? align_down(access.address, access.size) : access.address;
    uint64_t extent =
        access.burst == GS_FIXED ? MIN(access.size, rest_of_beat(&access, first)) : access.size;
    uint64_t last = first + (extent - 1);
    require(first <= last && last <= gs_mask(manager->reach.address_bits), manager, &access,
            "the port has too few address bits");

    struct job *job = g_malloc(sizeof *job + (given ? access.size : 0));
    *job = (struct job){access, first, last, .takes_any_response = takes_any_response};
    if (given)
        memcpy(job->copy, given, access.size);
    g_queue_push_tail(&manager->jobs, job);
}

static bool must_wait(const struct gs_manager *manager, const struct job *job)
{
    for (const GList *it = manager->transfers.head; it; it = it->next) {
        const struct job *earlier = ((struct transfer *)it->data)->job;

        if ((job->access.write || earlier->access.write) && job->first <= earlier->last &&
            earlier->first <= job->last)
            return true;
    }
    return false;
}

// The most beats that one burst from this address may have.
static unsigned longest_burst(const struct gs_manager *manager, const struct gs_access *access,
                              uint64_t address)
{
    const struct reach *reach = &manager->reach;
    unsigned size = access->beat_size;

    if ((size < manager->data.width && !reach->has_sizes) ||
        (access->burst != GS_INCR && !reach->has_burst_types))
        return 1;
    if (access->burst == GS_WRAP)
        return access->size / size <= reach->longest_burst ? reach->longest_burst : 1;
    if (access->burst == GS_FIXED)
        return MIN(reach->longest_burst, LONGEST_SHORT_BURST);
    return MIN(reach->longest_burst, (BOUNDARY - align_down(address, size) % BOUNDARY) / size);
}

// The bytes of the access that the beat at this offset carries.
static unsigned bytes_in_beat(const struct gs_access *access, size_t offset)
{
    return (unsigned)MIN(rest_of_beat(access, access_address(access, offset)),
                         access->size - offset);
}

struct transfer *manager_next(struct gs_manager *manager)
{
    struct job *job = g_queue_peek_head(&manager->jobs);

    if (!job || manager->transfers.length >= MOST_TRANSFERS ||
        (!job->issued && must_wait(manager, job)))
        return NULL;

    const struct gs_access *access = &job->access;
    uint64_t address = access_address(access, job->issued);
    unsigned longest = longest_burst(manager, access, address);
    struct transfer *transfer = g_new(struct transfer, 1);

    *transfer = (struct transfer){
        .address = manager->reach.has_sizes ? address : align_down(address, manager->data.width),
        .beat_size = access->beat_size,
        .id = access->id,
        .burst = longest > 1 ? access->burst : GS_INCR,
        .is_write = access->write,
        .job = job,
        .offset = job->issued,
    };
    for (; transfer->beats < longest && job->issued < access->size; transfer->beats++)
        job->issued += bytes_in_beat(access, job->issued);
    if (job->issued == access->size)
        g_queue_pop_head(&manager->jobs);
    job->unfinished++;
    g_queue_push_tail(&manager->transfers, transfer);
    return transfer;
}

static unsigned first_lane(const struct gs_manager *manager, const struct transfer *transfer)
{
    return access_address(&transfer->job->access, transfer->offset) & (manager->data.width - 1);
}

lane_set manager_lanes(const struct gs_manager *manager, const struct transfer *transfer)
{
    return lanes_from(first_lane(manager, transfer),
                      bytes_in_beat(&transfer->job->access, transfer->offset));
}

void manager_put_beat(struct gs_manager *manager, struct transfer *transfer)
{
    unsigned count = bytes_in_beat(&transfer->job->access, transfer->offset);

    memcpy(bytes_of(&manager->data.write_data) + first_lane(manager, transfer),
           transfer->job->copy + transfer->offset, count);
    strobes_set(&manager->data, manager_lanes(manager, transfer));
    transfer->offset += count;
}

static const char *name_of(const struct gs_manager *manager, enum gs_response response)
{
    return response && !manager->reach.tells_errors_apart ? "an error" : response_names[response];
}

static void check_response(const struct gs_manager *manager, const struct job *job)
{
    const struct gs_access *access = &job->access;
    bool agrees = manager->reach.tells_errors_apart ? job->worst == access->response
                                                    : !job->worst == !access->response;

    if (!agrees && !job->takes_any_response)
        fail_mismatch(
            manager->sim, access->write ? &manager->write_response : &manager->read_response,
            access->response, job->worst,
            "%s answered the %s of %zu bytes at 0x%" PRIx64 " with %s, expected %s", manager->name,
            access->write ? "write" : "read", access->size, access->address,
            name_of(manager, job->worst), name_of(manager, access->response));
}

// Shows up to eight bytes as one number, as a register would be.
static void compare_bytes(struct gs_manager *manager, const struct transfer *transfer,
                          const uint8_t *bytes, unsigned count)
{
    const struct job *job = transfer->job;

    for (unsigned done = 0; done < count; done += 8) {
        int size = (int)MIN(count - done, 8);
        uint64_t expected = 0, actual = 0;

        memcpy(&expected, job->copy + transfer->offset + done, size);
        memcpy(&actual, bytes + done, size);
        if (expected != actual)
            fail_mismatch(manager->sim, &manager->data.read_data, expected, actual,
                          "%s read 0x%0*" PRIx64 " at 0x%" PRIx64 ", expected 0x%0*" PRIx64,
                          manager->name, 2 * size, actual,
                          access_address(&job->access, transfer->offset + done), 2 * size,
                          expected);
    }
    gs_agent_checked(manager->sim, NULL, 1);
}

void manager_take(struct gs_manager *manager, struct transfer *transfer, enum gs_response response)
{
    struct job *job = transfer->job;
    const struct gs_access *access = &job->access;

    sim_progress(manager->sim);
    job->worst = MAX(job->worst, response);
    if (access->response == GS_OKAY)
        check_response(manager, job);
    if (transfer->is_write)
        return;

    const uint8_t *bytes = bytes_of(&manager->data.read_data) + first_lane(manager, transfer);
    unsigned count = bytes_in_beat(access, transfer->offset);

    gs_agent_checked(manager->sim, &manager->data.read_data, 0);
    if (access->expect && response == GS_OKAY)
        compare_bytes(manager, transfer, bytes, count);
    if (access->read)
        memcpy((uint8_t *)access->read + transfer->offset, bytes, count);
    transfer->offset += count;
}

// Returns the transfer's job if that has nothing left to do, for the caller to free.
static struct job *retire(struct gs_manager *manager, struct transfer *transfer)
{
    struct job *job = transfer->job;

    g_queue_remove(&manager->transfers, transfer);
    g_free(transfer);
    return --job->unfinished == 0 && job->issued == job->access.size ? job : NULL;
}

void manager_finish(struct gs_manager *manager, struct transfer *transfer)
{
    g_autofree struct job *job = retire(manager, transfer);

    if (!job)
        return;
    check_response(manager, job);
    // A mere OKAY is not counted, or a driver that only writes would pass.
    gs_agent_checked(manager->sim, NULL, job->access.response != GS_OKAY);
    manager->last_response = job->worst;
}

bool manager_is_busy(const struct gs_manager *manager)
{
    return manager->jobs.length || manager->transfers.length;
}

void manager_clear(struct gs_manager *manager)
{
    while (manager->transfers.length)
        g_free(retire(manager, g_queue_peek_head(&manager->transfers)));
    g_queue_clear_full(&manager->jobs, g_free);
}

void gs_manager_post(struct gs_manager *manager, struct gs_access access)
{
    post(manager, access, false);
}

void gs_manager_wait(struct gs_manager *manager)
{
    while (manager_is_busy(manager))
        gs_sim_step(manager->sim);
}

enum gs_response gs_manager_try(struct gs_manager *manager, struct gs_access access)
{
    gs_manager_wait(manager);
    manager->last_response = GS_OKAY;
    post(manager, access, true);
    gs_manager_wait(manager);
    return manager->last_response;
}
