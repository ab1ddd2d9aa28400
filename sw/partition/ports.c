// Finds the model's inputs and outputs: its two structs, and the signals that it exports.

#include "model.h"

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

// A number, an array or a bus, as opposed to the structs that hold the model's workings.
static bool is_exported_signal(const struct program *program, const struct symbol *variable)
{
    static const char workings[] = "(^rt|_)(B|DW|DWork|M_?|P|X|PrevZC\\w*)$";
    bool is_struct =
        clang_getCanonicalType(clang_getCursorType(variable->definition)).kind == CXType_Record;

    for (unsigned i = 0; i < variable->cell_count; i++)
        if (memory_cell(program, variable->first_cell + i)->kind == NOT_A_NUMBER)
            return false;
    return variable->cell_count && is_in_header(program, variable) &&
           !(is_struct && g_regex_match_simple(workings, variable->name, G_REGEX_RAW, 0));
}

// A bus is cleared from a constant such as model_rtZBus.
static bool is_zero(const struct term *term)
{
    if (term->kind == TERM_CAST)
        return is_zero(term->parts[0]);
    if (term->kind != TERM_CONSTANT)
        return term->kind == TERM_VARIABLE && strstr(term->symbol->name, "rtZ");
    if (term->is_known)
        return !term->number;

    CXEvalResult result = clang_Cursor_Evaluate(term->cursor);
    bool is_real_zero = result && clang_EvalResult_getKind(result) == CXEval_Float &&
                        clang_EvalResult_getAsDouble(result) == 0;
    clang_EvalResult_dispose(result);
    return is_real_zero;
}

static bool only_clears(const struct term *term)
{
    if (term->kind == TERM_ASSIGN || term->kind == TERM_FILL)
        return is_zero(term->parts[1]);
    if (term->kind == TERM_LOOP)
        return only_clears(term->parts[1]);
    for (unsigned i = 0; i < term->count; i++)
        if (!only_clears(term->parts[i]))
            return false;
    return term->kind == TERM_BLOCK || term->kind == TERM_LIST;
}

// The cells that get a first value. The initialize function clears the inputs too, by default.
static struct bits *find_preset(const struct model *model)
{
    struct bits *preset = memory_set(model->program);

    for (guint i = 0; i < model->initialize->statements->len; i++) {
        const struct statement *statement = body_statement(model->initialize, i);

        if (!only_clears(statement->term))
            bits_add_all(preset, statement->effects.may_write);
    }
    return preset;
}

// Exported signals that a step writes are outputs, and those that nothing gives a value are inputs.
static void find_exported(struct model *model)
{
    const struct program *program = model->program;
    g_autofree struct bits *preset = find_preset(model);
    struct effects step = {0};

    effects_reset(&step, program);
    for (guint i = 0; i < model->step->statements->len; i++)
        effects_append(&step, &body_statement(model->step, i)->effects);
    for (guint i = 0; i < program->globals->len; i++) {
        const struct symbol *it = program->globals->pdata[i];
        g_autofree struct bits *cells = memory_set(program);

        if (it->is_port_struct || !is_exported_signal(program, it))
            continue;
        add_variable(cells, it);
        if (bits_meet(cells, step.may_write)) {
            bits_add_all(model->outputs, cells);
        } else if (bits_meet(cells, step.reads) && !bits_meet(cells, preset) &&
                   clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(it->definition))) {
            bits_add_all(model->inputs, cells);
        }
    }
}

static bool take_ports(const struct model *model, struct symbol *variable, struct bits *ports,
                       GError **error)
{
    if (!variable)
        return true;
    if (!is_in_header(model->program, variable))
        return syntax_error(variable->definition, error,
                            "%s must be declared in the model's header", variable->name);
    variable->is_port_struct = true;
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

bool ports_lay_out(struct program *program, GError **error)
{
    struct symbol *inputs = find_struct(program, input_names);
    struct symbol *outputs = find_struct(program, output_names);

    return ((!inputs || memory_lay_out(program, inputs)) &&
            (!outputs || memory_lay_out(program, outputs))) ||
           syntax_error(program->step->definition, error,
                        "the model's data is too large for any node");
}

bool ports_find(struct model *model, GError **error)
{
    struct program *program = model->program;

    model->inputs = memory_set(program);
    model->outputs = memory_set(program);
    if (!take_ports(model, find_struct(program, input_names), model->inputs, error) ||
        !take_ports(model, find_struct(program, output_names), model->outputs, error))
        return false;
    find_exported(model);
    return (bits_next(model->outputs, 0) >= 0 && model->step->statements->len) ||
           syntax_error(program->step->definition, error,
                        "%s writes no output, in %s_Y or rtY, so there would be nothing to compare",
                        program->step->name, program->name);
}
