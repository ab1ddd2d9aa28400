// Each statement of the step is a task, unless it hands another a value that no message can carry.
// Then those two, and all between them, are one.

#include "model.h"

// `is_joined` says for each statement whether it belongs with the one before.
static void group_statements(struct model *model, const bool *is_joined)
{
    g_array_set_size(model->tasks, 0);
    for (guint i = 0; i < model->step->statements->len; i++) {
        if (!is_joined[i]) {
            struct task task = {.first = i, .uses = g_array_new(FALSE, FALSE, sizeof(struct use))};

            effects_reset(&task.effects, model->program);
            g_array_append_val(model->tasks, task);
        }

        struct task *task = model_task(model, model->tasks->len - 1);
        task->last = i;
        effects_append(&task->effects, &body_statement(model->step, i)->effects);
    }
}

// What is read after the step's end: the outputs, and the state that the next step reads.
static struct bits *live_at_end(const struct model *model)
{
    struct effects step = {0};
    struct bits *live = bits_copy(model->outputs);

    effects_reset(&step, model->program);
    for (guint i = 0; i < model->tasks->len; i++)
        effects_append(&step, &model_task(model, i)->effects);
    FOR_BITS (cell, step.reads)
        if (!bits_have(model->inputs, cell) &&
            !memory_cell(model->program, cell)->variable->is_automatic)
            bits_add(live, cell);
    return live;
}

// A task that may leave a cell alone passes the old value on, so it needs that too.
static void find_results(struct model *model)
{
    g_autofree struct bits *live = live_at_end(model);

    for (guint i = model->tasks->len; i-- > 0;) {
        struct task *task = model_task(model, i);

        task->results = bits_copy(task->effects.may_write);
        bits_keep_only(task->results, live);
        bits_remove_all(live, task->effects.writes);
        bits_add_all(live, task->effects.reads);
    }
}

static void find_uses(struct model *model)
{
    for (guint cell = 0; cell < model->program->cells->len; cell++)
        model->last_writer[cell] = STEP_START;
    for (guint i = 0; i < model->tasks->len; i++) {
        struct task *task = model_task(model, i);
        g_autofree struct bits *needed = bits_copy(task->results);

        bits_remove_all(needed, task->effects.writes);
        bits_add_all(needed, task->effects.reads);
        FOR_BITS (cell, needed) {
            struct use use = {cell, model->last_writer[cell]};

            // A local has no value until a task gives it one.
            if (use.producer != STEP_START ||
                !memory_cell(model->program, cell)->variable->is_automatic)
                g_array_append_val(task->uses, use);
        }
        FOR_BITS (cell, task->effects.may_write)
            model->last_writer[cell] = (int)i;
    }
}

// Returns whether it joined any.
static bool join_unsendable(const struct model *model, bool *is_joined)
{
    bool has_joined = false;

    for (int i = 0; i < (int)model->tasks->len; i++) {
        const struct task *task = model_task(model, i);

        for (guint j = 0; j < task->uses->len; j++) {
            const struct use *use = task_use(task, j);
            int other = use->producer == STEP_START ? model->last_writer[use->cell] : use->producer;

            if (other == STEP_START || memory_can_send(memory_cell(model->program, use->cell)))
                continue;
            for (int later = MIN(i, other) + 1; later <= MAX(i, other); later++)
                has_joined = is_joined[model_task(model, later)->first] = true;
        }
    }

    // An output stays in its cell from its last writer to the end of the step, unless another
    // writer runs later on that node.
    FOR_BITS (cell, model->outputs) {
        if (memory_can_send(memory_cell(model->program, cell)))
            continue;
        for (int i = 0, is_written = false; i <= model->last_writer[cell]; i++) {
            if (is_written)
                has_joined = is_joined[model_task(model, i)->first] = true;
            is_written |= bits_have(model_task(model, i)->effects.may_write, cell);
        }
    }
    return has_joined;
}

static const char *function_called(const struct model *model, const struct task *task)
{
    const struct term *term = body_statement(model->step, task->last)->term;

    if (term->kind == TERM_LIST && term->count == 1) // cast to void
        term = term->parts[0];
    return term->kind == TERM_CALL ? term->symbol->name : NULL;
}

// From the comment above it: "Sum: '<S2>/Add 1'" gives S2_Add_1. NULL if there is none.
static const char *block_named(const struct model *model, const struct task *task)
{
    g_autoptr(GRegex) comment = g_regex_new(
        "/\\* (?:Update for )?[\\w-]+: '<(?:Root|(\\w+))>/([^']+)'", G_REGEX_RAW, 0, NULL);
    const struct statement *statement = body_statement(model->step, task->first);
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_regex_match_full(comment, statement->text, statement->comment_length, 0, 0, &match,
                            NULL))
        return NULL;

    char *path = g_match_info_expand_references(match, "\\1_\\2", NULL);
    g_strcanon(path, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');
    return path + (*path == '_');
}

static const char *first_result(const struct model *model, const struct task *task)
{
    int index = bits_next(task->results, 0);

    index = index < 0 ? bits_next(task->effects.may_write, 0) : index;
    if (index < 0)
        return "statement";

    const char *name = memory_cell(model->program, index)->name;
    const char *field = strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
    return g_strndup(field, strcspn(field, "["));
}

static const char *unique_name(GHashTable *taken, const char *stem)
{
    char *name = g_strdup(stem);

    for (unsigned number = 2; g_hash_table_contains(taken, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s_%u", stem, number);
    }
    g_hash_table_add(taken, name);
    return name;
}

// The first call of each function has first claim to its name.
static void name_tasks(struct model *model)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < model->tasks->len; i++) {
        struct task *task = model_task(model, i);
        const char *function = function_called(model, task);

        if (function && !g_hash_table_contains(taken, function))
            task->name = unique_name(taken, function);
    }
    for (guint i = 0; i < model->tasks->len; i++) {
        struct task *task = model_task(model, i);
        const char *stem = function_called(model, task);

        stem = stem ? stem : block_named(model, task);
        if (!task->name)
            task->name = unique_name(taken, stem ? stem : first_result(model, task));
    }
}

void tasks_find(struct model *model)
{
    g_autofree bool *is_joined = g_new0(bool, model->step->statements->len);

    model->tasks = g_array_new(FALSE, FALSE, sizeof(struct task));
    model->last_writer = g_new(int, model->program->cells->len);
    do {
        group_statements(model, is_joined);
        find_results(model);
        find_uses(model);
    } while (join_unsendable(model, is_joined));
    name_tasks(model);
}
