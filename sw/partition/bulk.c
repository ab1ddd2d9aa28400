#include "bulk.h"

// A task's own statements, or a function. A node holds it once if it runs any of the tasks.
struct piece {
    unsigned terms;
    GArray *tasks;
};

struct bulk {
    GPtrArray *pieces;
    unsigned terms;
};

struct census {
    struct bulk *bulk;
    GHashTable *functions; // their pieces
    unsigned task;
};

static struct piece *piece_new(struct bulk *bulk)
{
    struct piece *piece = g_new(struct piece, 1);

    *piece = (struct piece){0, g_array_new(FALSE, FALSE, sizeof(unsigned))};
    g_ptr_array_add(bulk->pieces, piece);
    return piece;
}

static unsigned count_terms(const struct census *it, const struct term *term);

static void count_function(const struct census *it, struct symbol *function)
{
    struct piece *piece = g_hash_table_lookup(it->functions, function);

    if (!piece)
        g_hash_table_insert(it->functions, function, piece = piece_new(it->bulk));
    else if (g_array_index(piece->tasks, unsigned, piece->tasks->len - 1) == it->task)
        return;
    g_array_append_val(piece->tasks, it->task);
    piece->terms = count_terms(it, function->body);
}

static unsigned count_terms(const struct census *it, const struct term *term)
{
    unsigned count = 1;

    if (term->kind == TERM_CALL)
        count_function(it, term->symbol);
    for (unsigned i = 0; i < term->count; i++)
        count += count_terms(it, term->parts[i]);
    return count;
}

struct bulk *bulk_new(const struct model *model)
{
    g_autoptr(GHashTable) functions = g_hash_table_new(NULL, NULL);
    struct bulk *bulk = g_new0(struct bulk, 1);

    bulk->pieces = g_ptr_array_new();
    for (struct census it = {bulk, functions, 0}; it.task < model->tasks->len; it.task++) {
        const struct task *task = model_task(model, it.task);
        struct piece *own = piece_new(bulk);

        g_array_append_val(own->tasks, it.task);
        for (unsigned i = task->first; i <= task->last; i++)
            own->terms += count_terms(&it, body_statement(model->step, i)->term);
    }
    for (guint i = 0; i < bulk->pieces->len; i++)
        bulk->terms += ((struct piece *)bulk->pieces->pdata[i])->terms;
    return bulk;
}

float bulk_largest_share(const struct bulk *it, const struct schedule *schedule)
{
    unsigned held[MOST_NODES] = {0}, largest = 0;

    for (guint i = 0; i < it->pieces->len; i++) {
        const struct piece *piece = it->pieces->pdata[i];
        uint64_t holders = 0;

        for (guint j = 0; j < piece->tasks->len; j++) {
            unsigned node = schedule->node[g_array_index(piece->tasks, unsigned, j)];

            held[node] += holders >> node & 1 ? 0 : piece->terms;
            holders |= UINT64_C(1) << node;
            largest = MAX(largest, held[node]);
        }
    }
    return (float)largest / (float)it->terms;
}
