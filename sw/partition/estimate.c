#include "estimate.h"

#include <math.h>

// The cycles of mesh_node.c on the RTL, with the copying and the stamps. A test holds the estimate
// to what the mesh then takes.
enum {
    SEND_CYCLES = 14,
    SEND_WORD_CYCLES = 9,
    RECEIVE_CYCLES = 16,
    RECEIVE_WORD_CYCLES = 11,
    LATENCY_CYCLES = 18, // from the end of a send to the end of a receive that was waiting
    HOP_CYCLES = 1,
};

// The results of one task that go to the same readers.
struct flow {
    unsigned bytes;
    GArray *readers;
};

// Twice a task's number, and one more if it reads in the next step.
typedef unsigned reader;

// All that one task sends to one node.
struct delivery {
    unsigned words; // 0 once it has been received
    struct times arrival;
};

static GArray *numbers_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(unsigned));
}

static void add_once(GArray *numbers, unsigned number)
{
    for (guint i = numbers->len; i-- > 0;)
        if (g_array_index(numbers, unsigned, i) == number)
            return;
    g_array_append_val(numbers, number);
}

float times_mean(struct times times)
{
    float sum = 0;

    for (unsigned i = 0; i < GROUPS; i++)
        sum += times.of[i];
    return sum / GROUPS;
}

struct step_work {
    uint64_t cycles;
    unsigned step;
};

static int compare_work(const void *one, const void *other)
{
    const struct step_work *a = one, *b = other;

    return (a->cycles > b->cycles) - (a->cycles < b->cycles);
}

static void group_costs(struct estimator *it, const struct costs *costs)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(struct step_work));

    for (unsigned step = 0; step < costs->steps; step++) {
        struct step_work work = {0, step};

        for (unsigned task = 0; task < costs->tasks; task++)
            work.cycles += costs->cycles[(size_t)step * costs->tasks + task];
        g_array_append_val(steps, work);
    }
    g_array_sort(steps, compare_work);
    for (unsigned group = 0; group < GROUPS; group++) {
        unsigned first = group * costs->steps / GROUPS;
        unsigned end = MAX((group + 1) * costs->steps / GROUPS, first + 1);

        for (unsigned i = first; i < end; i++) {
            size_t row = (size_t)g_array_index(steps, struct step_work, i).step * costs->tasks;

            for (unsigned task = 0; task < costs->tasks; task++)
                it->vertices[task].cost.of[group] +=
                    (float)costs->cycles[row + task] / (float)(end - first);
        }
    }
}

static void add_flow(struct vertex *producer, GArray *readers, unsigned bytes)
{
    for (guint i = 0; i < producer->flows->len; i++) {
        struct flow *flow = &g_array_index(producer->flows, struct flow, i);

        if (flow->readers->len == readers->len &&
            memcmp(flow->readers->data, readers->data, readers->len * sizeof(reader)) == 0) {
            flow->bytes += bytes;
            return;
        }
    }
    g_array_append_val(producer->flows, ((struct flow){bytes, g_array_ref(readers)}));
}

static void connect(struct estimator *it, unsigned producer, reader by)
{
    unsigned consumer = by / 2;

    add_once(it->vertices[producer].partners, consumer);
    add_once(it->vertices[consumer].partners, producer);
    if (by % 2 == 0) {
        add_once(it->vertices[producer].consumers, consumer);
        add_once(it->vertices[consumer].producers, producer);
    }
}

static int compare_cell(const void *use, const void *cell)
{
    return (int)((const struct use *)use)->cell - *(const int *)cell;
}

static void find_flows(struct estimator *it, const struct model *model, int producer)
{
    FOR_BITS (cell, model_task(model, producer)->results) {
        g_autoptr(GArray) readers = numbers_new();

        for (int task = 0; task < (int)it->count; task++) {
            const struct task *other = model_task(model, task);
            guint at;

            if (task == producer || !g_array_binary_search(other->uses, &cell, compare_cell, &at))
                continue;

            bool is_carried = model_carrier(model, task_use(other, at)) == producer;
            reader by = 2 * task + is_carried;
            if (is_carried || task_use(other, at)->producer == producer) {
                g_array_append_val(readers, by);
                connect(it, producer, by);
            }
        }
        if (readers->len)
            add_flow(&it->vertices[producer], readers, memory_cell(model->program, cell)->bytes);
    }
    it->edges += it->vertices[producer].consumers->len;
}

struct estimator *estimator_new(const struct model *model, const struct costs *costs,
                                struct mesh mesh)
{
    struct estimator *it = g_new(struct estimator, 1);
    unsigned count = model->tasks->len;

    *it = (struct estimator){
        mesh,
        count,
        .vertices = g_new(struct vertex, count),
        .position = g_new(unsigned, count),
        .deliveries = g_new0(struct delivery, (size_t)count * mesh.nodes),
        .sent = numbers_new(),
    };
    for (unsigned task = 0; task < count; task++)
        it->vertices[task] =
            (struct vertex){.producers = numbers_new(),
                            .consumers = numbers_new(),
                            .partners = numbers_new(),
                            .flows = g_array_new(FALSE, FALSE, sizeof(struct flow))};
    group_costs(it, costs);
    for (int task = 0; task < (int)count; task++)
        find_flows(it, model, task);
    return it;
}

float estimator_message_cycles(void)
{
    return SEND_CYCLES + 2 * SEND_WORD_CYCLES + LATENCY_CYCLES + HOP_CYCLES;
}

// These two return the cycles of work that they add.

static unsigned receive(struct delivery *delivery, struct times *clock)
{
    unsigned cycles = RECEIVE_CYCLES + RECEIVE_WORD_CYCLES * delivery->words;

    if (!delivery->words)
        return 0;
    for (unsigned i = 0; i < GROUPS; i++)
        clock->of[i] = MAX(clock->of[i] + (float)cycles, delivery->arrival.of[i]);
    delivery->words = 0;
    return cycles;
}

// To each node that reads a result, the one that needs it soonest first.
static unsigned send_results(struct estimator *it, const struct schedule *schedule, unsigned task,
                             struct times *clock)
{
    const GArray *flows = it->vertices[task].flows;
    unsigned home = schedule->node[task], columns = it->mesh.columns, total = 0;
    unsigned bytes[MOST_NODES], need[MOST_NODES];
    uint64_t nodes = 0;

    for (const struct flow *flow = (void *)flows->data, *end = flow + flows->len; flow != end;
         flow++) {
        uint64_t served = UINT64_C(1) << home;

        for (guint i = 0; i < flow->readers->len; i++) {
            reader by = g_array_index(flow->readers, reader, i);
            unsigned node = schedule->node[by / 2],
                     when = by % 2 ? it->count : it->position[by / 2];
            bool is_known = nodes >> node & 1;

            if (node == home)
                continue;
            bytes[node] = (is_known ? bytes[node] : 0) + (served >> node & 1 ? 0 : flow->bytes);
            need[node] = is_known ? MIN(need[node], when) : when;
            served |= UINT64_C(1) << node;
            nodes |= UINT64_C(1) << node;
        }
    }
    while (nodes) {
        unsigned node = __builtin_ctzll(nodes);

        for (uint64_t rest = nodes; rest; rest &= rest - 1)
            node =
                need[__builtin_ctzll(rest)] < need[node] ? (unsigned)__builtin_ctzll(rest) : node;
        nodes &= ~(UINT64_C(1) << node);

        unsigned index = task * it->mesh.nodes + node, words = (bytes[node] + 3) / 4;
        unsigned cycles = SEND_CYCLES + SEND_WORD_CYCLES * words;
        int hops = abs((int)(node % columns - home % columns)) +
                   abs((int)(node / columns - home / columns));
        it->deliveries[index].words = words;
        for (unsigned i = 0; i < GROUPS; i++) {
            clock->of[i] += (float)cycles;
            it->deliveries[index].arrival.of[i] =
                clock->of[i] + (float)(LATENCY_CYCLES + HOP_CYCLES * hops +
                                       (RECEIVE_WORD_CYCLES - SEND_WORD_CYCLES) * words);
        }
        g_array_append_val(it->sent, index);
        total += cycles;
    }
    return total;
}

struct estimate estimator_run(struct estimator *it, const struct schedule *schedule)
{
    struct times clocks[MOST_NODES] = {0}, last = {0};
    unsigned nodes = it->mesh.nodes, messaging = 0;
    float squares = 0;

    for (unsigned i = 0; i < it->count; i++)
        it->position[schedule->order[i]] = i;
    g_array_set_size(it->sent, 0);
    for (unsigned i = 0; i < it->count; i++) {
        unsigned task = schedule->order[i], node = schedule->node[task];
        const struct vertex *vertex = &it->vertices[task];

        for (guint j = 0; j < vertex->producers->len; j++)
            messaging += receive(
                &it->deliveries[g_array_index(vertex->producers, unsigned, j) * nodes + node],
                &clocks[node]);
        for (unsigned j = 0; j < GROUPS; j++)
            clocks[node].of[j] += vertex->cost.of[j];
        messaging += send_results(it, schedule, task, &clocks[node]);
    }
    for (guint i = 0; i < it->sent->len; i++) { // what is left is for the next step
        unsigned index = g_array_index(it->sent, unsigned, i);

        messaging += receive(&it->deliveries[index], &clocks[index % nodes]);
    }
    for (unsigned node = 0; node < nodes; node++) {
        for (unsigned j = 0; j < GROUPS; j++)
            last.of[j] = MAX(last.of[j], clocks[node].of[j]);
        squares += times_mean(clocks[node]) * times_mean(clocks[node]);
    }
    return (struct estimate){times_mean(last), sqrtf(squares), (float)messaging};
}
