#include "threaded-c/places.h"

static bool is_variable(const struct name *name)
{
    return name->kind == NAME_ARGUMENT || name->kind == NAME_LOCAL;
}

static bool is_in_counts(const struct frame *frame, const struct token *token)
{
    FOR_EACH (struct fiber, fiber, frame->procedure->fibers) {
        if (run_holds(fiber->count, token) || run_holds(fiber->reset, token))
            return true;
    }
    return false;
}

bool lives_in_frame(const struct frame *frame, const struct name *name)
{
    FOR_EACH (struct use, use, name->uses) {
        if (use->takes_address || procedure_fiber_at(frame->procedure, use->token)->name)
            return true;
    }
    return name->kind == NAME_ARGUMENT;
}

const char *member_name(const struct name *name)
{
    return token_is(name->token, "arguments") ? "earth_arguments" : name->token->text;
}

const char *place_of(const struct name *name)
{
    return name->kind == NAME_ARGUMENT ? spell("earth_frame->arguments.%s", name->token->text)
                                       : spell("earth_frame->%s", member_name(name));
}

// Every operation makes the compiler read memory afresh. So a fiber takes a copy of a scalar that
// it reads repeatedly, if nothing can change that while it runs.
static bool is_worth_copying(const struct frame *frame, const struct name *name,
                             const struct fiber *fiber)
{
    CXType type = tree_type(name->cursor);
    unsigned reads = 0;

    if (name->is_shadowed || (name->kind == NAME_LOCAL && !fiber->name) || !type_is_scalar(type) ||
        clang_isVolatileQualifiedType(type))
        return false;
    FOR_EACH (struct use, use, name->uses) {
        bool is_here = procedure_fiber_at(frame->procedure, use->token) == fiber;

        if (use->takes_address || (is_here && !use->only_reads))
            return false;
        if (is_here && !use->only_measures)
            reads += use->is_in_loop ? 2 : 1;
    }
    return reads > 1;
}

static void move_to_frame(const struct frame *frame, const struct name *name)
{
    FOR_EACH (struct fiber, fiber, frame->procedure->fibers) {
        bool is_copied = is_worth_copying(frame, name, fiber);

        if (is_copied)
            g_string_append_printf(fiber->copies, " __auto_type %s = %s;", name->token->text,
                                   place_of(name));
        FOR_EACH (struct use, use, name->uses) {
            if (!is_copied && procedure_fiber_at(frame->procedure, use->token) == fiber)
                use->token->output = place_of(name);
        }
    }
}

const char *at_file_scope(const struct frame *frame, const char *word)
{
    return spell("earth_%s__%s", frame->procedure->name->text, word);
}

bool respell_uses(const struct frame *frame, struct name *name, GError **error)
{
    if (!is_variable(name)) {
        name->token->output = at_file_scope(frame, name->token->text);
        FOR_EACH (struct use, use, name->uses)
            use->token->output = name->token->output;
        return true;
    }
    FOR_EACH (struct use, use, name->uses) {
        if (name->kind == NAME_LOCAL && is_in_counts(frame, use->token) && !use->only_measures)
            return token_error(use->token, error,
                               "a fiber's counts are taken before %s has a value; use the "
                               "arguments, or INIT_SLOT",
                               name->token->text);
    }
    if (lives_in_frame(frame, name))
        move_to_frame(frame, name);
    return true;
}

void respell_measures(const struct frame *frame, const struct name *name, const char *stand_in)
{
    FOR_EACH (struct use, use, name->uses) {
        bool has_moved = name->kind == NAME_LOCAL && is_in_counts(frame, use->token);

        for (guint i = 0; i < frame->moved->len; i++)
            has_moved |= run_holds(g_array_index(frame->moved, struct run, i), use->token);
        if (has_moved)
            use->token->output = stand_in;
    }
}
