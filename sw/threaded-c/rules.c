#include "threaded-c/rules.h"

// As in earth.h.
enum { MOST_PUT_BYTES = 32, WORD_BYTES = 4 };

#define NOT_LOCAL "this is a GLOBAL pointer, where a local one is needed; TO_LOCAL converts it"
#define NOT_GLOBAL "this is a local pointer, where a GLOBAL one is needed; TO_GLOBAL converts it"

struct rules {
    const struct program *program;
    unsigned global_space;
};

// An array counts, since libclang shows an array parameter as written.
static bool is_pointer(CXType type)
{
    return type.kind == CXType_Pointer || type_is_array(type);
}

static CXType target_of(CXType pointer)
{
    return clang_getCanonicalType(type_is_array(pointer) ? clang_getArrayElementType(pointer)
                                                         : clang_getPointeeType(pointer));
}

static bool is_remote(const struct rules *rules, CXType type)
{
    return type.kind != CXType_Invalid && clang_getAddressSpace(type) == rules->global_space;
}

static bool is_global_pointer(const struct rules *rules, CXType type)
{
    return is_remote(rules, type_is_array(type) ? type : clang_getPointeeType(type));
}

static CXCursor last_child(CXCursor cursor)
{
    g_autoptr(GArray) children = syntax_children(cursor);

    return syntax_child(cursor, children->len - 1);
}

static bool is_call_of(CXCursor cursor, const char *function)
{
    return clang_getCursorKind(cursor) == CXCursor_CallExpr &&
           g_str_equal(syntax_name(cursor), function);
}

static bool is_null(CXCursor expression)
{
    expression = tree_bare(expression);
    if (clang_getCursorKind(expression) == CXCursor_CStyleCastExpr)
        return is_null(last_child(expression));
    return !is_pointer(tree_type(expression));
}

// libclang drops the address space of a type that was declared in parentheses, so this also looks
// at how the object is reached.
static bool is_remote_object(const struct rules *rules, CXCursor expression)
{
    enum CXCursorKind kind = clang_getCursorKind(expression);
    CXCursor operand = syntax_child(expression, 0);
    const struct token *token = tree_token(rules->program, expression);

    if (is_remote(rules, tree_type(expression)))
        return true;
    if (kind == CXCursor_ArraySubscriptExpr || kind == CXCursor_MemberRefExpr ||
        (kind == CXCursor_UnaryOperator && token && token_is(token, "*")))
        return is_global_pointer(rules, tree_type(operand)) || is_remote_object(rules, operand);
    return kind == CXCursor_ParenExpr && is_remote_object(rules, operand);
}

// Naming a remote object is arithmetic, as in `&p->member`. Only its value is out of reach.
static bool check_access(const struct rules *rules, const struct node *node, GError **error)
{
    if (!clang_isExpression(node->kind) || !is_remote_object(rules, node->cursor) ||
        type_is_array(node->type) || node_address(node))
        return true;

    const struct node *user = node_user(node);
    if (user->kind == CXCursor_MemberRefExpr || user->kind == CXCursor_UnaryExpr ||
        user->kind == CXCursor_CStyleCastExpr || clang_isDeclaration(user->kind))
        return true;
    return token_error(node->token, error,
                       "a GLOBAL pointer cannot be dereferenced; use GET_SYNC or PUT_SYNC, or "
                       "TO_LOCAL on the node that owns it");
}

static bool check_conversion(const struct rules *rules, const struct node *node, GError **error)
{
    if (node->kind != CXCursor_CStyleCastExpr && !node_is_conversion(node))
        return true;

    CXCursor operand = last_child(node->cursor);
    CXType from = tree_type(operand);
    bool was_global = is_global_pointer(rules, from);
    bool is_decay = type_is_array(from) && clang_getCursorKind(operand) != CXCursor_UnexposedExpr;

    if (is_decay || !is_pointer(from) || !is_pointer(node->type) || is_null(operand) ||
        was_global == is_global_pointer(rules, node->type))
        return true;
    return token_error(node->token, error, was_global ? NOT_LOCAL : NOT_GLOBAL);
}

// Clang refits memcpy() and the other functions that it knows to any address space, with
// parameters that stand nowhere in the program.
static bool check_library_call(const struct rules *rules, const struct node *node, GError **error)
{
    CXCursor callee = clang_getCursorReferenced(syntax_child(node->cursor, 0));

    if (g_str_has_prefix(syntax_name(callee), "earth_"))
        return true;
    for (int i = 0; i < clang_Cursor_getNumArguments(callee); i++) {
        CXCursor parameter = clang_Cursor_getArgument(callee, i);

        if (is_global_pointer(rules, tree_type(parameter)) &&
            !tree_token(rules->program, parameter))
            return token_error(node->token, error, NOT_LOCAL);
    }
    return true;
}

// The same but for qualifiers.
static bool are_alike(CXType one, CXType other)
{
    if (one.kind != other.kind || clang_Type_getSizeOf(one) != clang_Type_getSizeOf(other))
        return false;
    if (is_pointer(one))
        return are_alike(target_of(one), target_of(other));
    return clang_equalCursors(clang_getTypeDeclaration(one), clang_getTypeDeclaration(other));
}

static CXType target_of_operand(CXCursor call, unsigned index)
{
    return target_of(tree_type(tree_bare(clang_Cursor_getArgument(call, index))));
}

// The unit takes a small value from the core, but only to an address that suits its size.
static bool unit_can_put(CXType type)
{
    long long bytes = clang_Type_getSizeOf(type);

    return bytes <= MOST_PUT_BYTES && clang_Type_getAlignOf(type) >= MIN(bytes, WORD_BYTES);
}

static bool check_transfer(const struct rules *rules, const struct node *node, GError **error)
{
    if (is_call_of(node->cursor, "earth_put") && !unit_can_put(target_of_operand(node->cursor, 0)))
        node->token->output = "EARTH_PUT_AS_BLOCK";
    if (!is_call_of(node->cursor, "earth_get"))
        return true;

    CXType from = target_of_operand(node->cursor, 0), to = target_of_operand(node->cursor, 1);
    if (to.kind == CXType_Void || clang_Type_getSizeOf(to) < 0)
        return token_error(node->token, error,
                           "GET_SYNC needs a type with a size; use BLKMOV_SYNC");
    if (!are_alike(from, to) || (from.kind == CXType_Pointer &&
                                 is_global_pointer(rules, from) != is_global_pointer(rules, to)))
        return token_error(node->token, error,
                           "GET_SYNC does not convert, so its source and its destination must "
                           "point to the same type");
    return true;
}

// A variable of an inner block lies on the stack, which the next fiber reuses.
static bool check_lifetime(const struct rules *rules, const struct node *node, GError **error)
{
    CXCursor variable = clang_getCursorReferenced(node->cursor);
    const struct node *use = node_address(node);

    if (!use || !tree_is_automatic(variable))
        return true;

    const struct token *declared = tree_token(rules->program, variable);
    bool is_array_parameter =
        clang_getCursorKind(variable) == CXCursor_ParmDecl && type_is_array(node->type);
    if (!declared || declared->is_outermost || is_array_parameter)
        return true;
    do
        use = node_user(use);
    while (node_is_conversion(use) || use->kind == CXCursor_CStyleCastExpr ||
           use->kind == CXCursor_BinaryOperator);
    if (!is_call_of(use->cursor, "earth_to_global") || !use->token->outlives_fiber)
        return true;
    return token_error(node->token, error,
                       "%s will be gone when this address is used; only a procedure's arguments "
                       "and outermost locals outlive a fiber",
                       declared->text);
}

static bool check_reference(const struct rules *rules, const struct node *node, GError **error)
{
    const char *name = syntax_name(node->cursor);
    CXCursor named = clang_getCursorReferenced(node->cursor);
    bool is_procedure = clang_getCursorKind(named) == CXCursor_FunctionDecl &&
                        program_first_mention(rules->program, name);

    if (is_procedure && !node->token->is_started)
        return token_error(node->token, error,
                           "%s is a THREADED procedure, which only TOKEN or INVOKE can start",
                           name);
    if (!is_procedure && node->token->is_started)
        return token_error(node->token, error, "a variable hides the procedure %s here", name);
    return check_lifetime(rules, node, error);
}

static bool check_jump(const struct rules *rules, const struct node *node, GError **error)
{
    const struct procedure *procedure = program_procedure_at(rules->program, node->token);
    const struct token *label = tree_token(rules->program, clang_getCursorReferenced(node->cursor));

    if (!procedure ||
        procedure_fiber_at(procedure, label) == procedure_fiber_at(procedure, node->token))
        return true;
    return token_error(node->token, error, "goto cannot leave its fiber, and %s is in another",
                       label->text);
}

static bool check_function(const struct rules *rules, const struct node *node, GError **error)
{
    const char *name = syntax_name(node->cursor);

    if (g_str_equal(name, "main"))
        return token_error(node->token, error, "a Threaded-C program has MAIN in place of main");
    if (program_first_mention(rules->program, name) && !token_is(node->token - 1, "THREADED"))
        return token_error(node->token, error, "%s is THREADED elsewhere, but not here", name);

    // Clang lets two declarations differ in this.
    CXType first = tree_type(clang_getCanonicalCursor(node->cursor));
    bool agrees = is_global_pointer(rules, clang_getResultType(first)) ==
                  is_global_pointer(rules, clang_getResultType(node->type));
    for (int i = 0; i < clang_getNumArgTypes(first); i++)
        agrees &= is_global_pointer(rules, clang_getArgType(first, i)) ==
                  is_global_pointer(rules, clang_getArgType(node->type, i));
    return agrees ||
           token_error(node->token, error, "%s was declared with GLOBAL on other pointers", name);
}

static bool check_variable(const struct rules *rules, const struct node *node, GError **error)
{
    const struct procedure *within = program_procedure_at(rules->program, node->token);

    if (!strstr(syntax_intern(clang_getTypeSpelling(node->type)), "struct earth_slot *") ||
        type_is_array(node->type) || node->type.kind != CXType_Pointer)
        return true;
    FOR_EACH (struct procedure, procedure, rules->program->procedures) {
        if ((procedure == within || !node->parent) &&
            procedure_fiber_named(procedure, node->token->text))
            return token_error(node->token, error,
                               "%s names both this SPTR and a fiber of %s; rename one",
                               node->token->text, procedure->name->text);
    }
    return true;
}

static bool check_node(const struct node *node, void *context, GError **error)
{
    const struct rules *rules = context;

    switch (node->kind) {
    case CXCursor_DeclRefExpr:
        return check_reference(rules, node, error);
    case CXCursor_LabelRef:
        return check_jump(rules, node, error);
    case CXCursor_FunctionDecl:
        return check_function(rules, node, error);
    case CXCursor_VarDecl:
    case CXCursor_ParmDecl:
        return check_variable(rules, node, error);
    case CXCursor_CallExpr:
        return check_library_call(rules, node, error) && check_transfer(rules, node, error);
    default:
        break;
    }

    // The casts of language.h are the only ones allowed.
    if (node->kind == CXCursor_CStyleCastExpr && token_is_any(node->token, "TO_GLOBAL TO_LOCAL"))
        return true;
    return check_access(rules, node, error) && check_conversion(rules, node, error);
}

bool rules_check(const struct program *program, CXTranslationUnit unit, GError **error)
{
    g_autoptr(GArray) declarations = syntax_children(clang_getTranslationUnitCursor(unit));
    struct rules rules = {.program = program};

    for (guint i = 0; i < declarations->len; i++) {
        CXCursor cursor = g_array_index(declarations, CXCursor, i);

        if (!clang_isDeclaration(clang_getCursorKind(cursor)))
            continue;
        if (g_str_equal(syntax_name(cursor), "earth_to_global"))
            rules.global_space = clang_getAddressSpace(
                target_of(clang_getCanonicalType(clang_getCursorResultType(cursor))));
        if (!tree_walk(program, cursor, check_node, &rules, error))
            return false;
    }
    return true;
}
