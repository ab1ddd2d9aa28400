#include "host.h"

#include "monitor.h"

#include <goldstep/agent.h>
#include <goldstep/buses/axi.h>

static void free_layouts(void *host)
{
    g_ptr_array_unref(((struct host *)host)->layouts);
}

struct host *host_open(unsigned memory_latency)
{
    static const struct gs_agent owner = {.close = free_layouts};
    struct gs_axi_timing timing = {.latency = memory_latency};
    similarity_dut *dut = similarity_open();
    struct host *host = gs_sim_allocate(dut->sim, sizeof *host);

    host->dut = dut;
    host->layouts = g_ptr_array_new_with_free_func(layout_free);
    // First, so that it has laid out a burst's rows before the memory looks for them.
    host->monitor = monitor_open(dut);
    host->registers = gs_axi_manager_open(dut->sim, "host");
    host->memory = gs_memory_open(dut->sim);
    gs_axi_subordinate_open(dut->sim, "query", host->memory, timing);
    for (size_t port = 0; port < PORTS; port++) {
        g_autofree char *prefix = g_strdup_printf("rows[%zu]", port);

        gs_axi_subordinate_open(dut->sim, prefix, host->memory, timing);
    }
    gs_agent_attach(dut->sim, &owner, host, 0);
    return host;
}

static uint32_t read_checked(struct host *host, uint32_t address, const char *name,
                             uint32_t expected)
{
    uint32_t value = gs_manager_read(host->registers, address);

    gs_sim_check(host->dut->sim, name, expected, value);
    return value;
}

static void read_answer(struct host *host, size_t slot, const struct expected_query *expected,
                        struct answer *answer)
{
    answer->fault = read_checked(host, REG_FAULT(slot), "FAULT", expected->fault);
    answer->count = read_checked(host, REG_COUNT(slot), "COUNT", expected->list.count);
    for (size_t rank = 0; rank < answer->count; rank++) {
        struct similarity_hit hit = expected->hits[rank];
        uint32_t id = read_checked(host, REG_ID(slot, rank), "ID", hit.id);
        uint32_t score = read_checked(host, REG_SCORE(slot, rank), "SCORE", bits_of(hit.score));

        answer->hits[rank].id = id;
        memcpy(&answer->hits[rank].score, &score, sizeof score);
    }
}

static void read_overflows(struct host *host, const struct expected *expected,
                           struct findings *findings)
{
    findings->overflows = 0;
    findings->first_overflow = UINT32_MAX;
    for (size_t unit = 0; unit < UNITS; unit++) {
        uint32_t count =
            read_checked(host, REG_OVERFLOWS(unit), "OVERFLOWS", expected->overflows[unit]);

        if (count) {
            uint32_t row = read_checked(host, REG_FIRST_OVERFLOW(unit), "FIRST_OVERFLOW",
                                        expected->first_overflow[unit]);

            findings->overflows += count;
            findings->first_overflow = MIN(findings->first_overflow, row);
        }
    }
}

static void run_pass(struct host *host, struct layout *layout, size_t first_query,
                     struct findings *findings)
{
    const struct search *search = layout->search;
    struct gs_sim *sim = host->dut->sim;
    size_t queries = MIN(QUERIES, search->queries - first_query);
    uint32_t query_page = gs_random_bits(gs_sim_random(sim), 28);
    g_autofree int32_t *sources = g_new0(int32_t, QUERIES * search->dim);

    memcpy(sources, &search->sources[first_query * search->dim],
           queries * search->dim * sizeof *sources);

    struct expected *expected = expected_new(search, sources);
    uint64_t bytes_before = gs_memory_bytes_read(host->memory);
    uint64_t bytes = layout_queries(search, sources, host->memory, query_page) +
                     layout->groups * layout->steps * PORTS * WORD_BYTES;

    monitor_begin(host->monitor, layout, expected, first_query / QUERIES);
    gs_manager_write(host->registers, REG_QUERY_PAGE, query_page);
    gs_manager_write(host->registers, REG_CONTROL, CONTROL_START);
    uint32_t status = STATUS_DONE | (host->meddle ? host->meddle(host, layout) : 0);
    gs_sim_wait(sim, &host->dut->out.done_o);
    monitor_end(host->monitor);

    if (!(status & STATUS_BUS_ERROR))
        gs_sim_check(sim, "the bytes read from memory", (int64_t)bytes,
                     (int64_t)(gs_memory_bytes_read(host->memory) - bytes_before));
    read_checked(host, REG_CONTROL, "STATUS", status);
    read_overflows(host, expected, findings);
    for (size_t slot = 0; slot < queries; slot++)
        read_answer(host, slot, &expected->queries[slot], &findings->answers[first_query + slot]);
    findings->golden_seconds += expected->seconds;
    expected_free(expected);
}

struct findings host_search(struct host *host, const struct search *search)
{
    struct gs_sim *sim = host->dut->sim;
    struct findings findings = {.answers = g_new0(struct answer, search->queries)};
    // Above the queries, and elsewhere each time, so that every address bit is used.
    uint32_t page = gs_random_between(gs_sim_random(sim), 1u << 29, 15u << 28);
    struct layout *layout = layout_new(search, host->memory, page);
    int64_t began = gs_sim_cycle(sim);

    g_ptr_array_add(host->layouts, layout);
    gs_manager_write(host->registers, REG_ROWS, search->rows);
    gs_manager_write(host->registers, REG_DIM, search->dim);
    gs_manager_write(host->registers, REG_K, search->k);
    gs_manager_write(host->registers, REG_ROWS_PAGE, layout->first_page);
    gs_manager_write(host->registers, REG_PORT_PAGES, layout->port_pages);
    for (size_t query = 0; query < search->queries; query += QUERIES)
        run_pass(host, layout, query, &findings);
    findings.cycles = gs_sim_cycle(sim) - began;
    return findings;
}
