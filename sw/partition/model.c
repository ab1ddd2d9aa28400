#include "model.h"

#include "effects.h"

struct model *model_read(const GPtrArray *folders, GError **error)
{
    struct model *model = g_new0(struct model, 1);
    struct program *program = model->program = program_read(folders, error);

    if (!program || !(model->step = body_read(program, program->step, error)) ||
        !(model->initialize = body_read(program, program->initialize, error)))
        return NULL;
    if (!ports_lay_out(program, error) ||
        !effects_find(program, model->initialize, model->step, error) || !ports_find(model, error))
        return NULL;
    tasks_find(model);
    return model;
}

int model_carrier(const struct model *model, const struct use *use)
{
    return use->producer == STEP_START && !bits_have(model->inputs, use->cell)
               ? model->last_writer[use->cell]
               : STEP_START;
}

struct bits *model_producers(const struct model *model, unsigned task, bool is_carried)
{
    const struct task *it = model_task(model, task);
    struct bits *producers = bits_new(model->tasks->len);

    for (guint i = 0; i < it->uses->len; i++) {
        int producer =
            is_carried ? model_carrier(model, task_use(it, i)) : task_use(it, i)->producer;

        if (producer != STEP_START)
            bits_add(producers, producer);
    }
    return producers;
}

const char *model_column(const struct model *model, unsigned cell)
{
    const struct cell *it = memory_cell(model->program, cell);

    return it->name + (it->variable->is_port_struct ? strlen(it->variable->name) + 1 : 0);
}
