#include "timing.h"

enum { STAMP_CYCLES = 2 }; // reading the counter, and storing it

static bool is_earlier(uint32_t one, uint32_t other)
{
    return (int32_t)(one - other) < 0;
}

static uint32_t start_of(const struct trial *trial, unsigned step)
{
    uint32_t start = trial_stamp(trial, step, trial->layout->leader, 0);

    for (unsigned node = 0; node < trial->layout->mesh.nodes; node++)
        if (trial->layout->shares[node].phases->len &&
            is_earlier(trial_stamp(trial, step, node, 0), start))
            start = trial_stamp(trial, step, node, 0);
    return start;
}

struct interval timing_interval(const struct trial *trial, unsigned step, const struct phase *phase)
{
    uint32_t origin = start_of(trial, step);
    struct interval it = {.start = trial_stamp(trial, step, phase->node, phase->stamp - 1) - origin,
                          .end = trial_stamp(trial, step, phase->node, phase->stamp) - origin};

    it.waited = it.start;
    if (phase->kind == PHASE_RECEIVE) {
        const struct phase *send = phase->message->send;
        uint32_t sent = trial_stamp(trial, step, send->node, send->stamp) - origin;

        it.waited = CLAMP(sent, it.start, it.end);
    }
    return it;
}

// Adds one step to the sums. `sent` has room for a time for each task.
static void add_step(struct timing *sums, const struct trial *trial, unsigned step, uint32_t *sent)
{
    const GPtrArray *phases = trial->layout->phases;
    uint32_t clocks[MOST_NODES] = {0}; // if messages were free
    uint32_t end = 0, free_end = 0;

    for (guint i = 0; i < phases->len; i++) {
        const struct phase *phase = phases->pdata[i];
        struct interval it = timing_interval(trial, step, phase);
        struct node_timing *node = &sums->nodes[phase->node];
        uint32_t *clock = &clocks[phase->node];

        if (phase->kind == PHASE_TASKS) {
            node->task += it.end - it.start;
            *clock += it.end - it.start;
        } else if (phase->kind == PHASE_SEND) {
            node->send += it.end - it.start;
            sent[phase->message->producer] = *clock;
        } else {
            node->receive += it.end - it.waited;
            *clock = MAX(*clock, sent[phase->message->producer]);
        }
        end = MAX(end, it.end);
        free_end = MAX(free_end, *clock);
    }
    sums->step += end;
    sums->without_messages += free_end;
    if (end > sums->worst) {
        sums->worst = end;
        sums->worst_step = step;
    }
}

struct timing timing_of(const struct trial *trial)
{
    g_autofree uint32_t *sent = g_new0(uint32_t, trial->layout->model->tasks->len);
    unsigned steps = trial->outputs->steps;
    struct timing it = {0};

    for (unsigned step = 0; step < steps; step++)
        add_step(&it, trial, step, sent);
    for (struct node_timing *node = it.nodes; node < it.nodes + MOST_NODES; node++) {
        node->wait = (it.step - node->task - node->send - node->receive) / steps;
        node->task /= steps;
        node->send /= steps;
        node->receive /= steps;
    }
    it.step /= steps;
    it.without_messages /= steps;
    return it;
}

struct costs timing_costs(const struct trial *profile)
{
    unsigned steps = profile->outputs->steps, tasks = profile->layout->model->tasks->len;
    struct costs it = {steps, tasks, g_new(uint32_t, (size_t)steps * tasks)};

    for (unsigned step = 0; step < steps; step++) {
        for (unsigned task = 0; task < tasks; task++) {
            uint32_t cycles =
                trial_stamp(profile, step, 0, task + 1) - trial_stamp(profile, step, 0, task);

            it.cycles[(size_t)step * tasks + task] = MAX(cycles, STAMP_CYCLES + 1) - STAMP_CYCLES;
        }
    }
    return it;
}

double timing_parallelism(const struct model *model, const struct costs *costs)
{
    g_autoptr(GPtrArray) producers = g_ptr_array_new_with_free_func(g_free);
    g_autofree uint32_t *ends = g_new0(uint32_t, costs->tasks);
    const uint32_t *cost = costs->cycles;
    double work = 0, path = 0;

    for (unsigned task = 0; task < costs->tasks; task++)
        g_ptr_array_add(producers, model_producers(model, task, false));
    for (unsigned step = 0; step < costs->steps; step++) {
        uint32_t longest = 0;

        for (unsigned task = 0; task < costs->tasks; task++, cost++) {
            uint32_t start = 0;

            FOR_BITS (producer, producers->pdata[task])
                start = MAX(start, ends[producer]);
            ends[task] = start + *cost;
            longest = MAX(longest, ends[task]);
            work += *cost;
        }
        path += longest;
    }
    return work / path;
}
