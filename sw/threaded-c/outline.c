#include "threaded-c/outline.h"

// As in earth.h.
enum { MOST_SLOTS = 32 };

struct procedure *program_first_mention(const struct program *program, const char *name)
{
    FOR_EACH (struct procedure, procedure, program->procedures) {
        if (token_is(procedure->name, name))
            return procedure;
    }
    return NULL;
}

struct procedure *program_definition(const struct program *program, const char *name)
{
    FOR_EACH (struct procedure, procedure, program->procedures) {
        if (procedure->fibers->len && token_is(procedure->name, name))
            return procedure;
    }
    return NULL;
}

struct procedure *program_procedure_at(const struct program *program, const struct token *token)
{
    FOR_EACH (struct procedure, procedure, program->procedures) {
        if (procedure->fibers->len && run_holds(procedure->text, token))
            return procedure;
    }
    return NULL;
}

struct fiber *procedure_fiber_named(const struct procedure *procedure, const char *name)
{
    FOR_EACH (struct fiber, fiber, procedure->fibers) {
        if (g_strcmp0(fiber->name, name) == 0)
            return fiber;
    }
    return NULL;
}

struct fiber *procedure_fiber_at(const struct procedure *procedure, const struct token *token)
{
    FOR_EACH (struct fiber, fiber, procedure->fibers) {
        if (run_holds(fiber->body, token))
            return fiber;
    }
    return procedure->fibers->pdata[0];
}

bool procedure_is_main(const struct procedure *procedure)
{
    return token_is(procedure->name, "MAIN");
}

static struct fiber *add_fiber(struct procedure *procedure, struct token *start)
{
    struct fiber *fiber = g_new0(struct fiber, 1);

    fiber->start = start;
    fiber->copies = g_string_new(NULL);
    g_ptr_array_add(procedure->fibers, fiber);
    return fiber;
}

// Reads from "<*" to "*>", and returns what follows, or NULL with *error set.
static struct token *read_counts(struct fiber *fiber, struct token *opening, GError **error)
{
    struct token *closing = opening + 2;

    while (!(token_is(closing, "*") && token_is(closing + 1, ">"))) {
        if (token_is_any(closing, "; }") || !*closing->text) {
            (void)token_error(opening, error, "the counts of FIBER %s must end with *>",
                              fiber->name);
            return NULL;
        }
        closing = token_skip(closing);
    }

    g_autoptr(GArray) counts = run_split((struct run){opening + 2, closing});
    if (counts->len < 1 || counts->len > 2 || token_is(opening + 2, ",") ||
        token_is(closing - 1, ",")) {
        (void)token_error(opening, error, "FIBER %s takes <* count *> or <* count, reset *>",
                          fiber->name);
        return NULL;
    }
    fiber->count = g_array_index(counts, struct run, 0);
    if (counts->len == 2)
        fiber->reset = g_array_index(counts, struct run, 1);

    opening[-1].probe = opening[0].probe = opening[1].probe = closing[0].probe = "";
    closing[1].probe = counts->len == 2 ? "))" : ", 1))";
    return closing + 2;
}

// In the probe a fiber is an `if`, so that it sees the procedure's names as C would.
static bool read_fiber(struct procedure *procedure, struct token *keyword, GError **error)
{
    struct token *name = keyword + 1, *brace = keyword + 2;

    if (!token_is_name(name))
        return token_error(keyword, error, "FIBER needs a name");
    if (procedure_fiber_named(procedure, name->text))
        return token_error(name, error, "%s already has a fiber named %s", procedure->name->text,
                           name->text);
    if (procedure->fibers->len > MOST_SLOTS)
        return token_error(name, error, "a procedure can have at most %d FIBERs", MOST_SLOTS);

    struct fiber *fiber = add_fiber(procedure, keyword);
    fiber->name = name->text;
    keyword->probe = "if (earth_fiber(";
    name->probe = "1, 1))";
    name->is_resolved = true;
    if (token_is(brace, "<") && token_is(brace + 1, "*") &&
        !(brace = read_counts(fiber, brace, error)))
        return false;
    if (!token_is(brace, "{"))
        return token_error(brace - 1, error, "FIBER %s needs a body in braces", fiber->name);
    fiber->body = run_inside(brace);
    return true;
}

static bool read_body(struct procedure *procedure, struct run body, GError **error)
{
    struct fiber *fiber = add_fiber(procedure, procedure->name);
    struct token *next = run_find(body, "FIBER");

    fiber->body = (struct run){body.first, next};
    if (next < body.end && !token_is_any(next - 1, "; { }") && !token_is_directive(next - 1))
        return token_error(next, error,
                           "a FIBER cannot be part of a statement; is a ';' missing before it?");
    while (next < body.end) {
        if (token_is(next, ";")) {
            next++;
            continue;
        }
        if (!token_is(next, "FIBER"))
            return token_error(next, error,
                               "this follows FIBER %s and belongs to no fiber, so it would never "
                               "run",
                               fiber->name);
        if (!read_fiber(procedure, next, error))
            return false;
        fiber = procedure->fibers->pdata[procedure->fibers->len - 1];
        next = fiber->body.end + 1;
    }
    return true;
}

static bool read_procedure(struct program *program, struct token *keyword, GError **error)
{
    struct token *name = keyword + 1;

    if (!token_is_name(name) || !token_is(name + 1, "("))
        return token_error(keyword, error,
                           "THREADED is followed by a name and arguments, with no return type");

    struct token *opening = name + 1, *after = token_skip(opening);
    if (!token_is_any(after, "; {"))
        return token_error(after - 1, error, "';' or a body must follow the arguments of %s",
                           name->text);
    if (token_is(after, "{") && program_definition(program, name->text))
        return token_error(name, error, "%s is defined twice", name->text);

    struct procedure *procedure = g_new0(struct procedure, 1);
    *procedure = (struct procedure){
        .text = {keyword - token_is_any(keyword - 1, "static extern"), token_skip(after)},
        .parameters = run_inside(opening),
        .name = name,
        .fibers = g_ptr_array_new(),
        .arguments = g_string_new(NULL),
        .locals = g_string_new(NULL),
        .hoisted = g_string_new(NULL),
    };
    g_ptr_array_add(program->procedures, procedure);

    keyword->probe = "void";
    if (run_is_empty(procedure->parameters))
        opening->probe = "(void";
    else if (token_is(opening + 1, "void") && opening + 2 == opening->partner)
        procedure->parameters.end--;
    if (token_is(procedure->parameters.end - 1, "."))
        return token_error(name, error, "a THREADED procedure cannot take '...'");
    if (procedure_is_main(procedure) && !run_is_empty(procedure->parameters))
        return token_error(name, error, "MAIN takes no arguments");
    return token_is(after, ";") || read_body(procedure, run_inside(after), error);
}

static bool has_cleanup(struct token *attribute)
{
    struct run list = {attribute, token_skip(attribute + 1)};

    FOR_TOKENS (token, list) {
        if (token_is_any(token, "cleanup __cleanup__"))
            return true;
    }
    return false;
}

// Every heading in a right place has been respelled.
static bool has_nothing_astray(const struct program *program, GError **error)
{
    FOR_TOKENS (token, program->tokens) {
        bool is_in_procedure = program_procedure_at(program, token);

        if (token_is(token, "THREADED") && token->probe == token->text)
            return token_error(token, error, "a THREADED procedure must be declared at file scope");
        if (token_is(token, "FIBER") && token->probe == token->text)
            return token_error(token, error, "%s",
                               is_in_procedure
                                   ? "a FIBER cannot be nested in another fiber or in a block"
                                   : "a FIBER must be inside a THREADED procedure");
        if (is_in_procedure && token_is(token, "return"))
            return token_error(token, error, "a fiber cannot return; use END_FIBER or TERMINATE");
        if (is_in_procedure && token_is_any(token, "alloca __builtin_alloca") &&
            token_is(token + 1, "("))
            return token_error(token, error, "what alloca gives would not outlive the fiber");
        if (is_in_procedure && token_is(token, "__attribute__") && has_cleanup(token))
            return token_error(token, error, "a cleanup would not run when the fiber ends");
        if (g_str_has_prefix(token->text, "earth_"))
            return token_error(token, error, "%s: names that start with earth_ are reserved",
                               token->text);
    }
    return true;
}

bool outline_read(struct program *program, GError **error)
{
    program->procedures = g_ptr_array_new();
    for (struct token *token = program->tokens.first; token < program->tokens.end;
         token = token_skip(token)) {
        if (token_is(token, "THREADED") && !read_procedure(program, token, error))
            return false;
    }
    if (!has_nothing_astray(program, error))
        return false;
    return program_definition(program, "MAIN") ||
           gs_error(error, "%s:1: there is no THREADED MAIN(void) for the run to start with",
                    program->path);
}
