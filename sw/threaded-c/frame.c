#include "threaded-c/frame.h"

#include "threaded-c/arguments.h"
#include "threaded-c/declaration.h"
#include "threaded-c/places.h"

static void hoist(const struct frame *frame, struct run text)
{
    g_string_append_printf(frame->procedure->hoisted, "%s;\n", run_lines(text));
    run_erase(text);
}

// Leaves the specifiers naming the type that they defined.
static void hoist_definition(const struct frame *frame, struct run specifiers)
{
    struct run definition = specifiers_definition(specifiers);

    if (run_is_empty(definition))
        return;

    struct token *brace = run_find(definition, "{");
    const char *tag = brace[-1].output;
    if (!brace[-1].is_resolved) {
        tag = at_file_scope(frame, spell("%zu", frame->procedure->hoisted->len));
        brace->output = spell(" %s {", tag);
    }
    hoist(frame, definition);
    definition.first->output = spell("%s %s", definition.first->text, tag);
}

static bool is_all_zeros(struct run initializer)
{
    FOR_TOKENS (token, initializer) {
        if (!token_is_any(token, "{ } , 0 0.0 NULL"))
            return false;
    }
    return true;
}

// The declarator becomes a member, and its initializer a statement.
static void declare_in_frame(const struct frame *frame, const struct name *name,
                             struct declaration parts, const char *specifiers)
{
    struct token *equals = parts.declarator.end, *end = parts.initializer.end;
    CXType type = tree_type(name->cursor);
    bool is_braced = token_is(parts.initializer.first, "{");

    parts.name->output = member_name(name);
    g_string_append_printf(frame->procedure->locals, "%s\n    %s %s;\n", token_place(parts.name),
                           specifiers, run_phrase(parts.declarator));
    run_erase(parts.declarator);
    if (run_is_empty(parts.initializer)) {
        end->output = "";
    } else if (is_braced && is_all_zeros(parts.initializer)) {
        run_erase((struct run){equals, end});
        parts.name->output = spell("EARTH_CLEAR(%s)", place_of(name));
    } else if (type_is_scalar(type) && !is_braced && !clang_isConstQualifiedType(type)) {
        parts.name->output = place_of(name);
    } else {
        parts.name->output =
            spell("EARTH_%s(%s,", is_braced ? "INITIALIZE" : "ASSIGN", place_of(name));
        equals->output = "";
        end->output = ");";
    }
}

// Gives each local of the statement a statement of its own.
static bool split_locals(const struct frame *frame, struct run text, const GPtrArray *locals,
                         GError **error)
{
    struct token *first_name = ((struct name *)locals->pdata[0])->token;
    struct run specifiers = declaration_of(text, first_name, first_name).specifiers;
    bool has_members = false;

    hoist_definition(frame, specifiers);
    FOR_TOKENS (token, specifiers) {
        if (token_is_any(token, "register auto"))
            token->output = "";
    }
    FOR_EACH (struct name, name, locals) {
        struct declaration parts = declaration_of(text, first_name, name->token);

        if (token_is(name->token + 1, "[") && token_is(name->token + 2, "]"))
            name->token[1].output = spell("[%lld", clang_getArraySize(tree_type(name->cursor)));
        respell_measures(frame, name, spell("(*(%s *)0)", declaration_type(parts)));
        has_members |= lives_in_frame(frame, name);
    }
    if (!has_members)
        return true;
    if (run_find(specifiers, "__auto_type") != specifiers.end)
        return token_error(first_name, error, "%s lives in the frame, so its type must be written",
                           first_name->text);

    const char *shared = run_phrase(specifiers);
    run_erase(specifiers);
    FOR_EACH (struct name, name, locals) {
        struct declaration parts = declaration_of(text, first_name, name->token);
        struct token *start = parts.declarator.first;

        parts.initializer.end->output = ";";
        if (lives_in_frame(frame, name))
            declare_in_frame(frame, name, parts, shared);
        else
            start->output = spell("%s %s", shared, start->output);
    }
    return true;
}

static GPtrArray *locals_in(const struct frame *frame, struct run text)
{
    GPtrArray *locals = g_ptr_array_new();

    FOR_EACH (struct name, name, frame->names) {
        if (name->kind == NAME_LOCAL && run_holds(text, name->token))
            g_ptr_array_add(locals, name);
    }
    return locals;
}

// All of a declaration may move but the initializers of its locals.
static bool note_moves(const struct frame *frame, struct run text, GError **error)
{
    g_autoptr(GPtrArray) locals = locals_in(frame, text);
    g_autoptr(GArray) declarators = run_split(text);

    if (locals->len && locals->len != declarators->len)
        return token_error(text.first, error, "declare functions apart from the frame's variables");
    for (guint i = 0; i < declarators->len; i++) {
        struct run part = g_array_index(declarators, struct run, i);

        part.end = locals->len ? run_find(part, "=") : part.end;
        g_array_append_val(frame->moved, part);
    }
    return true;
}

// The outermost block's declarations, each without its ';'.
static GArray *declarations_in(const struct frame *frame, CXCursor definition)
{
    g_autoptr(GArray) parts = syntax_children(definition);
    g_autoptr(GArray) statements = syntax_children(g_array_index(parts, CXCursor, parts->len - 1));
    GArray *declarations = g_array_new(FALSE, FALSE, sizeof(struct run));

    for (guint i = 0; i < statements->len; i++) {
        CXCursor statement = g_array_index(statements, CXCursor, i);
        struct run text = {tree_first_token(frame->program, statement), frame->procedure->text.end};

        if (clang_getCursorKind(statement) == CXCursor_DeclStmt) {
            text.end = run_find(text, ";");
            g_array_append_val(declarations, text);
        }
    }
    return declarations;
}

static bool lay_out(const struct program *program, struct procedure *procedure, CXCursor definition,
                    GError **error)
{
    g_autoptr(GArray) moved = g_array_new(FALSE, FALSE, sizeof(struct run));
    struct frame frame = {program, procedure, scope_read(program, procedure, definition, error),
                          moved};
    g_autoptr(GArray) declarations = declarations_in(&frame, definition);

    if (!frame.names)
        return false;
    for (guint i = 0; i < declarations->len; i++) {
        if (!note_moves(&frame, g_array_index(declarations, struct run, i), error))
            return false;
    }
    FOR_EACH (struct name, name, frame.names) {
        if (!respell_uses(&frame, name, error))
            return false;
        if (name->kind == NAME_ARGUMENT)
            respell_measures(
                &frame, name,
                spell("((EARTH_ARGUMENTS(%s) *)0)->%s", procedure->name->text, name->token->text));
    }
    for (guint i = 0; i < declarations->len; i++) {
        struct run text = g_array_index(declarations, struct run, i);
        g_autoptr(GPtrArray) locals = locals_in(&frame, text);

        if (!locals->len) {
            hoist(&frame, text);
            text.end->output = "";
        } else if (!split_locals(&frame, text, locals, error)) {
            return false;
        }
    }
    return true;
}

bool frames_lay_out(const struct program *program, CXTranslationUnit unit, GError **error)
{
    g_autoptr(GArray) declarations = syntax_children(clang_getTranslationUnitCursor(unit));

    for (guint i = 0; i < declarations->len; i++) {
        CXCursor cursor = g_array_index(declarations, CXCursor, i);

        if (clang_getCursorKind(cursor) != CXCursor_FunctionDecl)
            continue;
        FOR_EACH (struct procedure, procedure, program->procedures) {
            if (procedure->name != tree_token(program, cursor))
                continue;
            if (procedure == program_first_mention(program, procedure->name->text) &&
                !arguments_lay_out(program, procedure, cursor, error))
                return false;
            if (procedure->fibers->len && !lay_out(program, procedure, cursor, error))
                return false;
        }
    }
    return true;
}
