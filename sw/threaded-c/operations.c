#include "threaded-c/operations.h"

enum operand {
    VALUE = 'v',
    DESTINATION = 'd',
    SLOT = 's', // a fiber's name or an SPTR
    FIBER = 'f',
    PROCEDURE = 'p', // followed by its arguments
};

static const struct operation {
    const char *name, *operands, *usage;
} operations[] = {
    {"TOKEN", "p", "procedure, arguments..."},
    {"INVOKE", "vp", "node, procedure, arguments..."},
    {"SYNC", "s", "slot"},
    {"INCR_SLOT", "sv", "slot, amount"},
    {"INIT_SLOT", "fvv", "fiber, count, reset"},
    {"SPAWN", "f", "fiber"},
    {"PUT_SYNC", "vds", "value, destination, slot"},
    {"GET_SYNC", "vds", "source, destination, slot"},
    {"BLKMOV_SYNC", "vdvs", "source, destination, bytes, slot"},
    {"TO_SPTR", "f", "fiber"},
    {"TO_GLOBAL", "v", "pointer"},
    {"TO_LOCAL", "v", "global pointer"},
    {"OWNER_OF", "v", "global pointer"},
};

static struct token *lone_name(struct run operand)
{
    while (token_is(operand.first, "(") && operand.first->partner == operand.end - 1)
        operand = run_inside(operand.first);
    return operand.first + 1 == operand.end && token_is_name(operand.first) ? operand.first : NULL;
}

static bool translate_fiber(const struct procedure *procedure, const struct token *keyword,
                            struct run operand, GError **error)
{
    struct token *name = lone_name(operand);

    if (!procedure)
        return token_error(keyword, error, "%s works only inside a THREADED procedure",
                           keyword->text);
    if (!name || !procedure_fiber_named(procedure, name->text))
        return token_error(operand.first, error, "%s has no fiber named %s", procedure->name->text,
                           run_phrase(operand));
    run_erase(operand);
    name->probe = "earth_own_slot";
    name->output = spell("%s, %s", procedure->name->text, name->text);
    name->is_resolved = true;
    return true;
}

static bool is_mentioned_before(const struct program *program, const struct token *name)
{
    FOR_TOKENS (token, program->tokens) {
        if (token < name && token->text == name->text)
            return true;
    }
    return false;
}

static bool translate_slot(const struct program *program, struct run operand, GError **error)
{
    const struct procedure *procedure = program_procedure_at(program, operand.first);
    struct token *name = lone_name(operand);

    if (!procedure || !name)
        return true;
    if (!procedure_fiber_named(procedure, name->text))
        return is_mentioned_before(program, name) ||
               token_error(name, error, "%s has no fiber named %s, and there is no such SPTR",
                           procedure->name->text, name->text);
    name->probe = "earth_own_slot";
    name->output = spell("EARTH_TO_SPTR(%s, %s)", procedure->name->text, name->text);
    name->is_resolved = true;
    return true;
}

static guint count_of(struct run list)
{
    g_autoptr(GArray) parts = run_split(list);

    return parts->len;
}

static bool translate_start(const struct program *program, const struct token *keyword,
                            struct run operand, guint given, GError **error)
{
    struct token *name = operand.first;
    const struct procedure *started = program_first_mention(program, name->text);

    if (!started || name + 1 != operand.end)
        return token_error(name, error, "%s starts a THREADED procedure, and %s is not one",
                           keyword->text, run_phrase(operand));
    if (started->name > name)
        return token_error(name, error, "%s is not declared until line %u; declare it first",
                           name->text, started->name->line);
    if (!program_definition(program, name->text))
        return token_error(name, error, "%s is declared but never defined", name->text);
    if (procedure_is_main(started))
        return token_error(name, error, "MAIN starts the run, and cannot be started again");

    guint wanted = count_of(started->parameters);
    if (given != wanted)
        return token_error(keyword, error, "%s takes %u argument%s, but this %s gives %u",
                           name->text, wanted, wanted == 1 ? "" : "s", keyword->text, given);
    name->is_started = true;
    return true;
}

static void mark_as_outliving(struct run operand)
{
    FOR_TOKENS (token, operand)
        token->outlives_fiber = true;
}

static bool translate_operation(const struct program *program, const struct operation *operation,
                                struct token *keyword, GError **error)
{
    g_autoptr(GArray) operands = token_is(keyword + 1, "(") ? run_split(run_inside(keyword + 1))
                                                            : run_split((struct run){0});
    guint wanted = strlen(operation->operands);
    bool has_arguments = strchr(operation->operands, PROCEDURE);
    bool fits = operands->len == wanted || (has_arguments && operands->len > wanted);

    for (guint i = 0; i < operands->len; i++)
        fits &= !run_is_empty(g_array_index(operands, struct run, i));
    if (!fits)
        return token_error(keyword, error, "%s is written %s(%s)", keyword->text, keyword->text,
                           operation->usage);

    keyword->output = spell("EARTH_%s", keyword->text);
    for (guint i = 0; i < operands->len; i++) {
        struct run operand = g_array_index(operands, struct run, i);
        enum operand kind = i < wanted ? operation->operands[i] : DESTINATION;

        if (kind == DESTINATION)
            mark_as_outliving(operand);
        if (kind == SLOT && !translate_slot(program, operand, error))
            return false;
        if (kind == FIBER &&
            !translate_fiber(program_procedure_at(program, keyword), keyword, operand, error))
            return false;
        if (kind == PROCEDURE &&
            !translate_start(program, keyword, operand, operands->len - wanted, error))
            return false;

        // A macro would split an operand at the commas of a compound literal.
        if (i < wanted && run_find(operand, "{") != operand.end) {
            struct token *before = operand.first - 1, *after = operand.end;

            before->output = before->probe = spell("%s(", before->probe);
            after->output = after->probe = spell(")%s", after->probe);
        }
    }
    return true;
}

static bool translate_ending(const struct procedure *procedure, struct token *keyword,
                             GError **error)
{
    if (!procedure)
        return token_error(keyword, error, "%s works only inside a THREADED procedure",
                           keyword->text);
    if (!token_is(keyword + 1, ";"))
        return token_error(keyword, error, "%s is a statement, written '%s;'", keyword->text,
                           keyword->text);
    keyword->output = token_is(keyword, "TERMINATE") && procedure_is_main(procedure)
                          ? "EARTH_FINISH()"
                          : spell("EARTH_%s()", keyword->text);
    return true;
}

static bool translate_global(struct token *keyword, GError **error)
{
    const struct token *star = keyword - 1;

    while (token_is_any(star, "const volatile restrict"))
        star--;
    if (!token_is(star, "*"))
        return token_error(keyword, error, "GLOBAL follows a '*', as in 'int *GLOBAL p'");
    keyword->output = "";
    if (star == keyword - 1 && keyword[1].line == keyword->line) {
        keyword->probe = "GLOBAL ";
        keyword[1].space = "";
    }
    return true;
}

static bool translate_word(const struct program *program, struct token *word, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(operations); i++) {
        if (token_is(word, operations[i].name))
            return translate_operation(program, &operations[i], word, error);
    }
    if (token_is_any(word, "END_FIBER TERMINATE"))
        return translate_ending(program_procedure_at(program, word), word, error);
    if (token_is(word, "GLOBAL"))
        return translate_global(word, error);

    const struct procedure *procedure = program_procedure_at(program, word);
    if (token_is_any(word, "NODE_ID NUM_NODES"))
        word->output = spell("EARTH_%s", word->text);
    else if (token_is(word, "SPTR"))
        word->output = "earth_sptr";
    else if (procedure && token_is_any(word, "__func__ __FUNCTION__ __PRETTY_FUNCTION__"))
        word->output = spell("\"%s\"", procedure->name->text);
    return true;
}

bool operations_translate(const struct program *program, GError **error)
{
    FOR_TOKENS (token, program->tokens) {
        if (token_is_name(token) && !translate_word(program, token, error))
            return false;
    }
    return true;
}
