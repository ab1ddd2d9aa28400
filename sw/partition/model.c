#include "model.h"

#include "effects.h"

struct port_names {
    const char *letter, *old_type;
};

static const struct port_names input_names = {"U", "ExternalInputs"};
static const struct port_names output_names = {"Y", "ExternalOutputs"};

// Long names are cut short, so the type's is tried too.
static struct symbol *find_struct(struct program *program, struct port_names names)
{
    g_autofree char *own = g_strconcat(program->name, "_", names.letter, NULL);
    g_autofree char *common = g_strconcat("rt", names.letter, NULL);
    g_autofree char *new_type = g_strconcat("Ext", names.letter, NULL);
    struct symbol *by_type = NULL;

    for (guint i = 0; i < program->globals->len; i++) {
        struct symbol *it = program->globals->pdata[i];
        CXType type = clang_getCursorType(it->definition);
        const char *type_name = syntax_intern(clang_getTypeSpelling(type));

        if (clang_getCanonicalType(type).kind != CXType_Record)
            continue;
        if (strcmp(it->name, own) == 0 || strcmp(it->name, common) == 0)
            return it;
        if (!by_type && !type_is_constant(type) &&
            (g_str_has_prefix(type_name, new_type) || g_str_has_prefix(type_name, names.old_type)))
            by_type = it;
    }
    return by_type;
}

static void add_variable(struct bits *cells, const struct symbol *variable)
{
    for (unsigned i = 0; i < variable->cell_count; i++)
        bits_add(cells, variable->first_cell + i);
}

static bool is_in_header(const struct program *program, const struct symbol *variable)
{
    const struct source *first =
        program_source_of(program, clang_getCanonicalCursor(variable->definition));

    return first && !first->unit &&
           clang_getCursorLinkage(variable->definition) == CXLinkage_External;
}

static struct effects effects_of(const struct program *program, const struct body *body)
{
    struct effects all = {0};

    effects_reset(&all, program);
    for (guint i = 0; i < body->statements->len; i++)
        effects_append(&all, &body_statement(body, i)->effects);
    return all;
}

// A model that lacks either struct has signals in exported globals. Those that a step writes are
// outputs, and those that nothing gives a value are inputs.
static void find_exported(struct model *model, bool wants_inputs)
{
    const struct program *program = model->program;
    struct effects step = effects_of(program, model->step);
    struct effects initialize = effects_of(program, model->initialize);

    for (guint i = 0; i < program->globals->len; i++) {
        const struct symbol *it = program->globals->pdata[i];
        g_autofree struct bits *cells = memory_set(program);

        if (!it->cell_count || !is_in_header(program, it) ||
            memory_cell(program, it->first_cell)->kind == NOT_A_NUMBER ||
            strchr(memory_cell(program, it->first_cell)->name, '.'))
            continue;
        add_variable(cells, it);
        if (bits_meet(cells, step.may_write)) {
            bits_add_all(model->outputs, cells);
        } else if (wants_inputs && bits_meet(cells, step.reads) &&
                   !bits_meet(cells, initialize.may_write) &&
                   clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(it->definition))) {
            bits_add_all(model->inputs, cells);
        }
    }
}

static bool take_ports(const struct model *model, const struct symbol *variable, struct bits *ports,
                       GError **error)
{
    if (!variable)
        return true;
    if (!is_in_header(model->program, variable))
        return syntax_error(variable->definition, error,
                            "%s must be declared in the model's header", variable->name);
    add_variable(ports, variable);
    FOR_BITS (index, ports) {
        const struct cell *cell = memory_cell(model->program, index);

        if (cell->kind == NOT_A_NUMBER)
            return syntax_error(cell->field, error,
                                "%s is an input or output, but is not made of plain numbers",
                                cell->name);
    }
    return true;
}

struct model *model_read(const GPtrArray *folders, GError **error)
{
    struct model *model = g_new0(struct model, 1);
    struct program *program = model->program = program_read(folders, error);

    if (!program || !(model->step = body_read(program, program->step, error)) ||
        !(model->initialize = body_read(program, program->initialize, error)))
        return NULL;

    struct symbol *inputs = find_struct(program, input_names);
    struct symbol *outputs = find_struct(program, output_names);
    if ((inputs && !memory_lay_out(program, inputs)) ||
        (outputs && !memory_lay_out(program, outputs))) {
        syntax_error(program->step->definition, error,
                     "the model's data is too large for any node");
        return NULL;
    }
    if (!effects_find(program, model->initialize, model->step, error))
        return NULL;

    model->inputs = memory_set(program);
    model->outputs = memory_set(program);
    if (!take_ports(model, inputs, model->inputs, error) ||
        !take_ports(model, outputs, model->outputs, error))
        return NULL;
    if (!inputs || !outputs)
        find_exported(model, !inputs);
    if (bits_next(model->outputs, 0) < 0 || !model->step->statements->len) {
        syntax_error(program->step->definition, error,
                     "%s writes no output, in %s_Y or rtY, so there would be nothing to compare",
                     program->step->name, program->name);
        return NULL;
    }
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
    const char *path = it->name + strlen(it->variable->name);

    return *path == '.' ? path + 1 : it->name;
}
