#include "layout.h"

struct builder {
    struct layout *layout;
    const struct model *model;
    unsigned nodes, count;
    struct parcel **parcels; // by producer, from STEP_START on, and by receiver
    GArray **missing;        // the uses that must be fetched: by task, then for each node's end
};

unsigned parcel_offset(const struct model *model, const struct parcel *parcel, int cell)
{
    unsigned offset = 0;

    FOR_BITS (index, parcel->cells) {
        const struct cell *it = memory_cell(model->program, index);
        unsigned alignment = it->bytes % 4 == 0 ? 4 : it->bytes % 2 == 0 ? 2 : 1;

        offset += -offset % alignment;
        if (index == cell)
            break;
        offset += it->bytes;
    }
    return offset;
}

static struct parcel **parcel_at(const struct builder *it, int producer, unsigned node)
{
    return &it->parcels[(size_t)(producer - STEP_START) * it->nodes + node];
}

// Notes a use whose value is not in the node's own copy of the cell. `holders` says whose is.
static void require(struct builder *it, unsigned node, int *holders, struct use use,
                    unsigned position, GArray *missing)
{
    struct parcel **parcel = parcel_at(it, use.producer, node);

    if (holders[use.cell] == use.producer)
        return;
    if (!*parcel) {
        *parcel = g_new(struct parcel, 1);
        **parcel = (struct parcel){
            use.producer,
            .from = use.producer == STEP_START ? node : it->layout->schedule->node[use.producer],
            .to = node,
            .cells = memory_set(it->model->program),
            .need = position,
        };
    }
    bits_add((*parcel)->cells, use.cell);
    holders[use.cell] = use.producer;
    g_array_append_val(missing, use);
}

// An output leaves the mesh where it is last written.
static void find_ports(struct builder *it, unsigned node)
{
    const struct schedule *schedule = it->layout->schedule;
    struct share *share = &it->layout->shares[node];

    FOR_BITS (cell, it->model->outputs) {
        int writer = it->model->last_writer[cell];

        if (schedule->node[MAX(writer, 0)] != node)
            continue;
        bits_add(share->outputs, cell);
        if (writer == STEP_START)
            bits_add(share->initial, cell);
    }
    bits_add_all(share->inputs, share->initial);
    bits_keep_only(share->inputs, it->model->inputs);
    bits_remove_all(share->initial, it->model->inputs);
}

// Follows a node through its step. At the end it must hold its outputs, and the state that it reads
// in the next.
static void find_parcels(struct builder *it, unsigned node)
{
    const struct schedule *schedule = it->layout->schedule;
    struct share *share = &it->layout->shares[node];
    g_autofree int *holders = g_new(int, it->model->program->cells->len);

    for (guint cell = 0; cell < it->model->program->cells->len; cell++)
        holders[cell] = STEP_START;
    for (unsigned position = 0; position < it->count; position++) {
        unsigned index = schedule->order[position];
        const struct task *task = model_task(it->model, index);

        if (schedule->node[index] != node)
            continue;
        for (guint i = 0; i < task->uses->len; i++) {
            require(it, node, holders, *task_use(task, i), position, it->missing[index]);
            if (task_use(task, i)->producer == STEP_START)
                bits_add(share->initial, task_use(task, i)->cell);
        }
        FOR_BITS (cell, task->effects.may_write)
            holders[cell] = (int)index;
    }
    find_ports(it, node);

    g_autofree struct bits *final = bits_copy(share->initial);
    bits_add_all(final, share->outputs);
    FOR_BITS (cell, final)
        require(it, node, holders, (struct use){cell, it->model->last_writer[cell]}, it->count,
                it->missing[it->count + node]);
}

static struct phase *start_phase(struct layout *layout, enum phase_kind kind, unsigned node,
                                 struct parcel *message)
{
    struct phase *phase = g_new(struct phase, 1);
    GPtrArray *own = layout->shares[node].phases;

    *phase = (struct phase){kind, node, own->len + 1, message,
                            g_array_new(FALSE, FALSE, sizeof(struct action))};
    g_ptr_array_add(own, phase);
    g_ptr_array_add(layout->phases, phase);
    return phase;
}

static void add_to_tasks(struct layout *layout, unsigned node, struct action action)
{
    const GPtrArray *own = layout->shares[node].phases;
    struct phase *phase = own->len ? own->pdata[own->len - 1] : NULL;

    if (!phase || phase->kind != PHASE_TASKS || layout->kind == LAYOUT_PROFILE)
        phase = start_phase(layout, PHASE_TASKS, node, NULL);
    g_array_append_val(phase->actions, action);
}

static void fill_parcel(struct builder *it, struct parcel *parcel)
{
    struct share *sender = &it->layout->shares[parcel->from];
    unsigned *inbox = &it->layout->shares[parcel->to].inbox_words[parcel->from];
    struct action put = {ACTION_PUT, .parcel = parcel, .cells = parcel->cells};

    parcel->start = *inbox;
    parcel->words = (parcel_offset(it->model, parcel, -1) + 3) / 4;
    *inbox += parcel->words;
    if (parcel->from == parcel->to) {
        add_to_tasks(it->layout, parcel->from, put);
        parcel->is_received = true;
    } else {
        parcel->send = start_phase(it->layout, PHASE_SEND, parcel->from, parcel);
        g_array_append_val(parcel->send->actions, put);
        sender->outbox_words = MAX(sender->outbox_words, parcel->words);
    }
}

static int compare_needs(const void *one, const void *other)
{
    const struct parcel *a = *(struct parcel *const *)one, *b = *(struct parcel *const *)other;

    return a->from == a->to ? -1 : b->from == b->to ? 1 : (int)a->need - (int)b->need;
}

// What is set aside comes first, and then the message that is needed soonest.
static void fill_parcels(struct builder *it, int producer)
{
    g_autoptr(GPtrArray) parcels = g_ptr_array_new();

    for (unsigned node = 0; node < it->nodes; node++)
        if (*parcel_at(it, producer, node))
            g_ptr_array_add(parcels, *parcel_at(it, producer, node));
    g_ptr_array_sort(parcels, compare_needs);
    for (guint i = 0; i < parcels->len; i++)
        fill_parcel(it, parcels->pdata[i]);
}

static int compare_positions(const void *one, const void *other, void *positions)
{
    const int *position = positions;
    int a = ((const struct use *)one)->producer, b = ((const struct use *)other)->producer;

    return (a == STEP_START ? -1 : position[a]) - (b == STEP_START ? -1 : position[b]);
}

// In the order of their producers, which is the likeliest order of arrival.
static void fetch(struct builder *it, unsigned node, GArray *uses, int *positions)
{
    g_array_sort_with_data(uses, compare_positions, positions);
    for (guint i = 0; i < uses->len;) {
        int producer = g_array_index(uses, struct use, i).producer;
        struct action get = {ACTION_GET, .parcel = *parcel_at(it, producer, node),
                             .cells = memory_set(it->model->program)};

        for (; i < uses->len && g_array_index(uses, struct use, i).producer == producer; i++)
            bits_add(get.cells, g_array_index(uses, struct use, i).cell);
        if (get.parcel->is_received)
            add_to_tasks(it->layout, node, get);
        else
            g_array_append_val(start_phase(it->layout, PHASE_RECEIVE, node, get.parcel)->actions,
                               get);
        get.parcel->is_received = true;
    }
}

static void find_phases(struct builder *it)
{
    const struct schedule *schedule = it->layout->schedule;
    g_autofree int *positions = g_new(int, it->count);

    for (unsigned position = 0; position < it->count; position++)
        positions[schedule->order[position]] = (int)position;
    fill_parcels(it, STEP_START);
    for (unsigned position = 0; position < it->count; position++) {
        unsigned task = schedule->order[position], node = schedule->node[task];

        fetch(it, node, it->missing[task], positions);
        add_to_tasks(it->layout, node, (struct action){ACTION_RUN, .task = task});
        fill_parcels(it, (int)task);
    }
    for (unsigned node = 0; node < it->nodes; node++)
        fetch(it, node, it->missing[it->count + node], positions);
}

// A node's word that it is ready costs the leader time if it comes before a message. So the leader
// is the node that receives least.
static void choose_leader(struct layout *layout)
{
    unsigned least = UINT_MAX;

    for (unsigned node = 0; node < layout->mesh.nodes; node++) {
        const struct share *share = &layout->shares[node];
        unsigned words = 0;

        for (unsigned from = 0; from < layout->mesh.nodes; from++)
            words += from == node ? 0 : share->inbox_words[from];
        if (share->phases->len && words < least) {
            least = words;
            layout->leader = node;
        }
    }
    for (unsigned node = 0; node < layout->mesh.nodes; node++)
        if (node != layout->leader && layout->shares[node].phases->len)
            layout->shares[layout->leader].inbox_words[node]++;
}

struct layout *layout_new(enum layout_kind kind, const struct model *model,
                          const struct schedule *schedule, struct mesh mesh)
{
    const struct program *program = model->program;
    unsigned count = model->tasks->len;
    struct layout *layout = g_new(struct layout, 1);
    struct builder it = {layout,
                         model,
                         mesh.nodes,
                         count,
                         g_new0(struct parcel *, (size_t)(count + 1) * mesh.nodes),
                         g_new(GArray *, count + mesh.nodes)};

    *layout = (struct layout){kind,
                              model,
                              schedule ? schedule : schedule_new(count),
                              mesh,
                              g_ptr_array_new(),
                              g_new(struct share, mesh.nodes),
                              0};
    for (unsigned i = 0; i < count + mesh.nodes; i++)
        it.missing[i] = g_array_new(FALSE, FALSE, sizeof(struct use));
    for (unsigned node = 0; node < mesh.nodes; node++) {
        layout->shares[node] =
            (struct share){g_ptr_array_new(), memory_set(program), memory_set(program),
                           memory_set(program), .outbox_words = 1};
        find_parcels(&it, node);
    }
    find_phases(&it);
    choose_leader(layout);

    // The original owes nothing to the analysis, which it is there to check.
    if (kind == LAYOUT_ORIGINAL)
        bits_add_all(layout->shares[0].inputs, model->inputs);
    return layout;
}
