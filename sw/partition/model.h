// A model as tasks, and the values that flow between them.
//
// Every node has its own copy of each variable. So only a value that is read makes a dependence,
// and the reuse of a variable as scratch makes none.

#ifndef PARTITION_MODEL_H
#define PARTITION_MODEL_H

#include "body.h"

enum { STEP_START = -1 }; // in place of a task: the value that a cell has when the step begins

struct use {
    unsigned cell;
    int producer;
};

struct task {
    const char *name;
    unsigned first, last; // statements of the step
    struct effects effects;
    GArray *uses;         // by cell
    struct bits *results; // what it writes that is used
};

struct model {
    struct program *program;
    struct body *initialize, *step;
    struct bits *inputs, *outputs;
    GArray *tasks;    // in the order of the program, so that producers come first
    int *last_writer; // for each cell; STEP_START if no step changes it
};

// `folders` are as for program_read(). Returns NULL with *error set.
struct model *model_read(const GPtrArray *folders, GError **error);

static inline struct task *model_task(const struct model *model, unsigned index)
{
    return &g_array_index(model->tasks, struct task, index);
}

static inline const struct use *task_use(const struct task *task, unsigned index)
{
    return &g_array_index(task->uses, struct use, index);
}

// The task that gave this value in the previous step, or STEP_START for any other value.
int model_carrier(const struct model *model, const struct use *use);

// The tasks whose results a task reads in the same step, or with `is_carried` in the previous one.
// The caller must g_free() the set.
struct bits *model_producers(const struct model *model, unsigned task, bool is_carried);

// An input's or output's name as a column of a table: without rtU or rtY before it.
const char *model_column(const struct model *model, unsigned cell);

// From ports.c and tasks.c, for model_read(). The first comes before the effects are found.
bool ports_lay_out(struct program *program, GError **error);
bool ports_find(struct model *model, GError **error);
void tasks_find(struct model *model);

#endif
