// A list schedule, by the longest path to the end, improved by simulated annealing.

#include "bulk.h"
#include "estimate.h"

#include <math.h>

// The search visits about this many tasks and edges in all, which takes about a second.
enum { EFFORT = 60000000, MOST_TRIALS = 400000 };

struct schedule *schedule_new(unsigned tasks)
{
    struct schedule *it = g_new(struct schedule, 1);

    *it = (struct schedule){tasks, g_new(unsigned, tasks), g_new0(unsigned, tasks)};
    for (unsigned i = 0; i < tasks; i++)
        it->order[i] = i;
    return it;
}

void schedule_copy(struct schedule *to, const struct schedule *from)
{
    memcpy(to->order, from->order, from->count * sizeof *from->order);
    memcpy(to->node, from->node, from->count * sizeof *from->node);
}

static unsigned number_at(const GArray *numbers, unsigned index)
{
    return g_array_index(numbers, unsigned, index);
}

static int compare_levels(const void *one, const void *other, void *levels)
{
    float a = ((float *)levels)[*(const unsigned *)one];
    float b = ((float *)levels)[*(const unsigned *)other];

    return (a < b) - (a > b);
}

static void order_by_level(const struct estimator *graph, struct schedule *schedule)
{
    g_autofree float *levels = g_new0(float, graph->count);

    for (unsigned task = graph->count; task-- > 0;) {
        const struct vertex *vertex = &graph->vertices[task];

        for (guint i = 0; i < vertex->consumers->len; i++)
            levels[task] = MAX(levels[task], levels[number_at(vertex->consumers, i)]);
        levels[task] += times_mean(vertex->cost);
    }
    // The sort is stable, so a producer that costs nothing still comes first.
    g_qsort_with_data(schedule->order, (int)graph->count, sizeof(unsigned), compare_levels, levels);
}

// Gives each task in turn to the node where it can start first.
static struct schedule *list_schedule(const struct estimator *graph)
{
    struct schedule *schedule = schedule_new(graph->count);
    g_autofree float *ends = g_new0(float, graph->count);
    float clocks[MOST_NODES] = {0};

    order_by_level(graph, schedule);
    for (unsigned i = 0; i < graph->count; i++) {
        unsigned task = schedule->order[i];
        const struct vertex *vertex = &graph->vertices[task];
        float earliest = INFINITY;

        for (unsigned node = 0; node < graph->mesh.nodes; node++) {
            float start = clocks[node];

            for (guint j = 0; j < vertex->producers->len; j++) {
                unsigned producer = number_at(vertex->producers, j);

                if (schedule->node[producer] != node)
                    start = MAX(start, ends[producer]) + estimator_message_cycles();
            }
            if (start < earliest) {
                earliest = start;
                schedule->node[task] = node;
            }
        }
        clocks[schedule->node[task]] = ends[task] = earliest + times_mean(vertex->cost);
    }
    return schedule;
}

struct search {
    struct estimator *graph;
    const struct bulk *bulk;
    GRand *random;
    struct schedule *trial;
};

static unsigned below(const struct search *it, unsigned limit)
{
    return g_rand_int_range(it->random, 0, (int)limit);
}

// Moves a task, and some of the partners that it has on its node, so that a chain can move whole.
static void move_cluster(struct search *it, unsigned task, unsigned node, int *size)
{
    const GArray *partners = it->graph->vertices[task].partners;
    unsigned home = it->trial->node[task];
    unsigned first = partners->len ? below(it, partners->len) : 0;

    it->trial->node[task] = node;
    --*size;
    for (guint i = 0; i<partners->len && * size> 0; i++) {
        unsigned partner = number_at(partners, (first + i) % partners->len);

        if (it->trial->node[partner] == home)
            move_cluster(it, partner, node, size);
    }
}

static bool contains(const GArray *numbers, unsigned number)
{
    for (guint i = 0; i < numbers->len; i++)
        if (number_at(numbers, i) == number)
            return true;
    return false;
}

// Moves a task along the order, but past no producer or consumer of its own.
static void shift(struct search *it, unsigned position)
{
    unsigned *order = it->trial->order, task = order[position];
    const struct vertex *vertex = &it->graph->vertices[task];
    int direction = below(it, 2) ? 1 : -1;

    for (unsigned left = 1 + below(it, it->trial->count); left; left--) {
        unsigned next = position + direction;

        if (next >= it->trial->count ||
            contains(direction > 0 ? vertex->consumers : vertex->producers, order[next]))
            break;
        order[position] = order[next];
        order[position = next] = task;
    }
}

static void perturb(struct search *it)
{
    unsigned position = below(it, it->trial->count), task = it->trial->order[position];
    const GArray *partners = it->graph->vertices[task].partners;
    unsigned home = it->trial->node[task], node = below(it, it->graph->mesh.nodes);
    int size = 1 << below(it, 5);

    if (partners->len && below(it, 2))
        node = it->trial->node[number_at(partners, below(it, partners->len))];
    if (node == home || below(it, 4) == 0)
        shift(it, position);
    if (node == home)
        return;

    unsigned other = below(it, it->trial->count);
    bool is_swap = it->trial->node[other] == node;
    move_cluster(it, task, node, &(int){size});
    if (is_swap)
        move_cluster(it, other, home, &size);
}

// Most moves leave the last node's finish alone. The lesser terms give those a slope, and drop
// messages that buy next to nothing. A node that would hold over a third of the code is relieved,
// at a price of up to 1% in time for each 3% of the code.
static float energy(const struct search *it, const struct schedule *schedule)
{
    struct estimate estimate = estimator_run(it->graph, schedule);
    float excess = fmaxf(bulk_largest_share(it->bulk, schedule) - 1.0F / 3, 0);

    return (estimate.step + 0.1F * estimate.spread + 0.05F * estimate.messaging) * (1 + excess / 3);
}

static void anneal(struct estimator *graph, const struct bulk *bulk, struct schedule *best)
{
    const double first_heat = 0.01, last_heat = 0.0002; // as parts of the energy
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    struct search it = {graph, bulk, random, schedule_new(graph->count)};
    struct schedule *current = schedule_new(graph->count);
    unsigned trials = MIN(EFFORT / (graph->count + graph->edges + graph->mesh.nodes),
                          MIN(MOST_TRIALS, 4000 * graph->count));
    float least = energy(&it, best), now = least;

    schedule_copy(current, best);
    for (unsigned i = 0; i < trials; i++) {
        double heat = least * first_heat * pow(last_heat / first_heat, (double)i / trials);

        schedule_copy(it.trial, current);
        perturb(&it);

        float next = energy(&it, it.trial);
        if (next > now - heat * log(g_rand_double(random)))
            continue;
        schedule_copy(current, it.trial);
        now = next;
        if (now < least) {
            least = now;
            schedule_copy(best, current);
        }
    }
}

struct schedule *schedule_search(const struct model *model, const struct costs *costs,
                                 struct mesh mesh)
{
    struct estimator *graph = estimator_new(model, costs, mesh);
    struct schedule *best = list_schedule(graph);
    float alone = estimator_run(graph, schedule_new(graph->count)).step;

    if (mesh.nodes > 1)
        anneal(graph, bulk_new(model), best);
    return estimator_run(graph, best).step < 0.99F * alone ? best : NULL;
}
