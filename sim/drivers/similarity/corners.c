#include "corners.h"

#include "input.h"

enum row_kind { PLAIN, SPARSE, ZERO, TWIN, OPPOSITE, LOWEST, HIGHEST, AT_LIMIT, ROW_KINDS };
enum query_kind { SOUND, NULL_QUERY, VALUE_OVERFLOWS, NORM_OVERFLOWS, QUERY_KINDS };

#define LEAST ((int32_t)(UINT32_MAX << (WIDTH - 1)))
#define GREATEST (~LEAST)

struct corner {
    size_t dim;
    uint64_t seed;
};

// As wide as `width` allows while a norm, even after a factor of 4, still fits.
static void fill(struct gs_random *random, int32_t *values, size_t dim, unsigned width)
{
    unsigned bits = MIN(width, 29 - g_bit_storage(dim) / 2);

    for (size_t j = 0; j < dim; j++)
        values[j] = (int32_t)gs_sign_extend(gs_random_biased(random, bits), bits);
}

// Twins tie, and their scores against the first query, which is one of them, round around 1.
static void fill_twin(const struct corner *corner, int32_t *values, int32_t factor)
{
    struct gs_random random = gs_random_seeded(corner->seed, UINT64_MAX);

    fill(&random, values, corner->dim, WIDTH - 2);
    for (size_t j = 0; j < corner->dim; j++)
        values[j] *= factor;
}

static void get_row(const void *context, size_t id, int32_t *row)
{
    const struct corner *corner = context;
    struct gs_random random = gs_random_seeded(corner->seed, id);
    enum row_kind kind = gs_random_below(&random, 2 * ROW_KINDS);
    size_t dim = corner->dim;

    for (size_t j = 0; j < dim; j++)
        row[j] = kind == LOWEST ? LEAST : kind == HIGHEST ? GREATEST : 0;
    if (kind == PLAIN || kind >= ROW_KINDS)
        fill(&random, row, dim, WIDTH);
    if (kind == TWIN || kind == OPPOSITE)
        fill_twin(corner, row, (kind == TWIN ? 1 : -1) * gs_random_between(&random, 1, 3));
    if (kind == SPARSE)
        row[gs_random_below(&random, dim)] = 1;
    // At 32 bits, a norm of exactly 2^63, or just under.
    if (kind == AT_LIMIT) {
        row[gs_random_below(&random, dim)] = LEAST;
        row[gs_random_below(&random, dim)] = LEAST + (int32_t)gs_random_bits(&random, 1);
    }
}

// The coefficients are from -2 to 2, and the faulty kinds of query rely on that.
static void fill_source(struct gs_random *random, enum query_kind kind, int32_t *source, size_t dim)
{
    if (kind != NULL_QUERY)
        fill(random, source, dim, 32);
    for (size_t j = 0; j < dim; j++) {
        if (kind == VALUE_OVERFLOWS && gs_random_chance(random, 4.0 / (double)dim))
            source[j] = gs_random_bits(random, 1) ? INT32_MIN : 1 << 30;
        if (kind == NORM_OVERFLOWS)
            source[j] = (1 << 30) - 1;
    }
}

static void search_corner(struct host *host, size_t rows, size_t dim, size_t k, size_t queries,
                          bool is_weighted)
{
    struct gs_random *random = gs_sim_random(host->dut->sim);
    struct corner corner = {dim, gs_random_next(random)};
    g_autofree int32_t *sources = g_new0(int32_t, queries * dim);
    g_autofree int32_t *coefficients = g_new(int32_t, dim);
    struct search search = {rows, dim, k, queries, sources, coefficients, get_row, &corner};

    for (size_t j = 0; j < dim; j++)
        coefficients[j] = is_weighted ? (int32_t)gs_random_between(random, -2, 2) : 1;
    fill_twin(&corner, sources, 1);
    for (size_t query = 1; query < queries; query++)
        fill_source(random, (query - 1) % QUERY_KINDS, &sources[query * dim], dim);
    g_free(host_search(host, &search).answers);
}

static void expect_error(struct host *host, uint64_t address, const uint32_t *write)
{
    gs_manager_post(
        host->registers,
        (struct gs_access){.address = address, .size = 4, .write = write, .response = GS_SLVERR});
    gs_manager_wait(host->registers);
}

static void expect_refusal(struct host *host, uint32_t rows, uint32_t dim)
{
    gs_manager_write(host->registers, REG_ROWS, rows);
    gs_manager_write(host->registers, REG_DIM, dim);
    gs_manager_write(host->registers, REG_CONTROL, CONTROL_START);
    gs_manager_expect(host->registers, REG_CONTROL, STATUS_DONE | STATUS_REFUSED);
}

static bool may_be_register(uint64_t address)
{
    for (unsigned query = 0; query < QUERIES; query++)
        if ((address >= REG_COUNT(query) && address <= REG_FAULT(query)) ||
            (address >= REG_ID(query, 0) && address < REG_ID(query, MAX_K)))
            return true;
    return address <= REG_PORT_PAGES ||
           (address >= REG_OVERFLOWS(0) && address < REG_OVERFLOWS(UNITS));
}

// No register answers at an address that is one bit from its own.
static void check_decoding(struct host *host)
{
    static const uint64_t registers[] = {REG_CONTROL, REG_DIM, REG_OVERFLOWS(0), REG_COUNT(0),
                                         REG_ID(0, 0)};

    for (size_t i = 0; i < G_N_ELEMENTS(registers); i++) {
        for (unsigned bit = 2; bit < similarity_width_host_araddr_i; bit++) {
            uint64_t address = registers[i] ^ UINT64_C(1) << bit;

            if (!may_be_register(address))
                expect_error(host, address, NULL);
            if (address > REG_PORT_PAGES)
                expect_error(host, address, &(uint32_t){CONTROL_START});
        }
    }
}

static void check_registers(struct host *host)
{
    gs_manager_test_ram(host->registers, (struct gs_ram_test){.address = REG_ROWS,
                                                              .size = REG_PORT_PAGES + 4 - REG_ROWS,
                                                              .accesses = 40});
    check_decoding(host);
    expect_error(host, REG_PORT_PAGES + 4, NULL);
    expect_error(host, REG_OVERFLOWS(UNITS), NULL);
    expect_error(host, REG_COUNT(QUERIES), NULL);
    expect_error(host, REG_ID(0, gs_manager_read(host->registers, REG_COUNT(0))), NULL);
    expect_error(host, REG_COUNT(0), &(uint32_t){1});
    expect_refusal(host, 0, 1);
    expect_refusal(host, 1u << 31, 1);
    expect_refusal(host, 1, 0);
    expect_refusal(host, 1, SIMILARITY_MAX_DIM + 1);

    // Only its start bit starts a run, which would end the refusal.
    gs_manager_write(host->registers, REG_DIM, 1);
    gs_manager_write(host->registers, REG_CONTROL, ~(uint32_t)CONTROL_START);
    gs_manager_expect(host->registers, REG_CONTROL, STATUS_DONE | STATUS_REFUSED);
}

// For a pass long enough to be still under way.
static uint32_t write_while_busy(struct host *host, const struct layout *layout)
{
    gs_manager_expect(host->registers, REG_CONTROL, STATUS_BUSY);
    expect_error(host, REG_DIM, &(uint32_t){layout->search->dim + 1});
    expect_error(host, REG_CONTROL, &(uint32_t){CONTROL_START});
    return 0;
}

// Fails a word that only lanes past the last row use, so that the results still stand.
static uint32_t fail_a_read(struct host *host, const struct layout *layout)
{
    uint64_t page = layout->first_page + (uint64_t)(PORTS - 1) * layout->port_pages;

    gs_memory_respond(host->memory, page * PAGE_BYTES + (layout->steps - 1) * WORD_BYTES,
                      WORD_BYTES, GS_SLVERR);
    return STATUS_BUS_ERROR;
}

void corners_check(struct host *host)
{
    size_t group = (size_t)UNITS * LANES;
    size_t all_kinds = 1 + QUERY_KINDS;

    for (uint64_t address = REG_CONTROL; address <= REG_PORT_PAGES; address += 4)
        gs_manager_expect(host->registers, address, 0);
    search_corner(host, group + 1, 17, MAX_K, QUERIES, false);
    search_corner(host, 1, 1, 1, 1, false);
    search_corner(host, MAX_K - 1, 5, MAX_K, 2, false);
    check_registers(host);
    search_corner(host, 2 * group, 48, MAX_K / 2, all_kinds, true);
    search_corner(host, 5 * group - 1, 2, MAX_K + 1, all_kinds, true);

    // Rows so short that they back up in the ports' queues, and long enough to take many bursts.
    search_corner(host, 90 * group, 8 * 8 * SLICE_BYTES / WIDTH - 1, MAX_K, 1, false);
    host->meddle = write_while_busy;
    search_corner(host, group + LANES / 2, 1101, 3, all_kinds, true);
    host->meddle = PORTS > 1 ? fail_a_read : NULL;
    search_corner(host, SLICES, 1101, 3, 1, false);
    host->meddle = NULL;
}
