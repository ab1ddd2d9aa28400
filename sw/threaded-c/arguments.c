#include "threaded-c/arguments.h"

#include "threaded-c/declaration.h"

// As in earth.h.
enum { MOST_ARGUMENT_BYTES = 252 };

static bool can_be_copied(CXCursor parameter, const struct token *place, GError **error)
{
    CXType type = tree_type(parameter);

    if (type_is_array(type))
        return token_error(place, error,
                           "an array cannot be an argument; pass it in a struct, or pass a GLOBAL "
                           "pointer");
    if (type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto)
        return token_error(place, error, "a function cannot be an argument; pass a pointer to it");
    return clang_Type_getSizeOf(type) >= 0 ||
           token_error(place, error, "an argument's type must be defined before the procedure");
}

// A declaration may name its arguments otherwise or not at all, and make them const.
static const char *member_for(struct run text, CXCursor parameter, struct token *written,
                              const char *name)
{
    if (token_is(written, name) && !clang_isConstQualifiedType(tree_type(parameter)))
        return run_phrase(text);

    const char *type = *syntax_name(parameter)
                           ? declaration_type(declaration_of(text, written, written))
                           : spell("__typeof__(%s)", run_phrase(text));
    if (clang_isConstQualifiedType(tree_type(parameter)))
        type = spell("__typeof__((void)0, *(%s *)0)", type);
    return spell("%s %s", type, name);
}

bool arguments_lay_out(const struct program *program, struct procedure *mention, CXCursor cursor,
                       GError **error)
{
    CXCursor definition = clang_getCursorDefinition(cursor);
    g_autoptr(GArray) parameters = run_split(mention->parameters);
    long long bytes = 0;

    if (clang_Cursor_isNull(definition))
        return true;
    FOR_TOKENS (token, mention->parameters) {
        if (token_is(token, "register"))
            token->output = "";
    }
    for (guint i = 0; i < parameters->len; i++) {
        struct run text = g_array_index(parameters, struct run, i);
        CXCursor parameter = clang_Cursor_getArgument(cursor, i);
        const char *name = syntax_name(clang_Cursor_getArgument(definition, i));
        struct token *written = tree_token(program, parameter);

        if (!*name || (written == text.first && token_is(written, name)))
            return token_error(text.first, error, "each argument needs a type and a name");
        if (!can_be_copied(parameter, text.first, error))
            return false;
        g_string_append_printf(mention->arguments, " %s;",
                               member_for(text, parameter, written, name));

        long long alignment = clang_Type_getAlignOf(tree_type(parameter));
        bytes = (bytes + alignment - 1) / alignment * alignment +
                clang_Type_getSizeOf(tree_type(parameter));
    }
    return bytes <= MOST_ARGUMENT_BYTES ||
           token_error(mention->name, error,
                       "the arguments of %s take %lld bytes, and the limit is %d; pass a GLOBAL "
                       "pointer",
                       mention->name->text, bytes, MOST_ARGUMENT_BYTES);
}
