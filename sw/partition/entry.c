// Finds the model's step and initialize functions.

#include "program.h"

static struct symbol *entry_point(const struct program *program, const char *model,
                                  const char *ending)
{
    g_autofree char *name = g_strconcat(model, ending, NULL);
    struct symbol *symbol = g_hash_table_lookup(program->by_name, g_intern_string(name));

    return symbol && symbol_is_function(symbol) ? symbol : NULL;
}

static bool check_entry_point(const struct symbol *function, GError **error)
{
    if (function && function->rival)
        return syntax_error(function->definition, error, "%s", symbol_rivalry(function));
    return !function || clang_Cursor_getNumArguments(function->definition) == 0 ||
           syntax_error(function->definition, error,
                        "%s takes arguments; generate the model as a nonreusable function",
                        function->name);
}

// A subsystem's function may end in _step too.
static int likelihood(const struct program *program, const char *model)
{
    const struct symbol *step = entry_point(program, model, "_step");
    g_autofree char *file = g_strconcat(model, ".c", NULL);

    return 4 * (entry_point(program, model, "_initialize") != NULL) +
           2 * (strcmp(step->source->name, file) == 0) +
           (clang_Cursor_getNumArguments(step->definition) == 0);
}

bool program_find_model(struct program *program, const char *folder, GError **error)
{
    const char *as_likely = NULL;

    for (guint i = 0; i < program->globals->len; i++) {
        struct symbol *symbol = program->globals->pdata[i];
        const char *ending = strrchr(symbol->name, '_');

        if (!symbol_is_function(symbol) || !ending)
            continue;

        const char *model = g_strndup(symbol->name, ending - symbol->name);
        if (entry_point(program, model, "_initialize") && strcmp(ending, "_step0") == 0)
            return syntax_error(symbol->definition, error,
                                "the model has a step function for each rate; generate it as a "
                                "single task");
        if (symbol != entry_point(program, model, "_step"))
            continue;

        int lead =
            program->name ? likelihood(program, model) - likelihood(program, program->name) : 1;
        if (lead >= 0)
            as_likely = lead ? NULL : model;
        if (lead > 0)
            program->name = model;
    }
    if (as_likely)
        return gs_error(error, "%s holds two models, %s and %s", folder, program->name, as_likely);
    if (!program->name && program->parse_failure)
        return gs_error(error, "%s", program->parse_failure);
    if (!program->name)
        return gs_error(error, "%s: no C file here defines a function MODEL_step", folder);
    program->step = entry_point(program, program->name, "_step");
    program->initialize = entry_point(program, program->name, "_initialize");
    return check_entry_point(program->step, error) && check_entry_point(program->initialize, error);
}
