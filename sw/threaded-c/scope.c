#include "threaded-c/scope.h"

struct scope {
    const struct program *program;
    const struct procedure *procedure;
    GPtrArray *names;
    GHashTable *inner_words;
};

static bool is_tag(enum CXCursorKind kind)
{
    return kind == CXCursor_StructDecl || kind == CXCursor_UnionDecl || kind == CXCursor_EnumDecl;
}

// Whether no block, of braces or of a statement, lies between it and the procedure's own.
static bool is_outermost(const struct node *node)
{
    if (node->kind == CXCursor_ParmDecl)
        return !node->parent->parent;
    for (node = node->parent; node && node->parent && node->parent->parent; node = node->parent) {
        if (clang_isStatement(node->kind) && node->kind != CXCursor_DeclStmt &&
            node->kind != CXCursor_LabelStmt)
            return false;
    }
    return true;
}

static struct name *name_of(const struct scope *scope, CXCursor declaration)
{
    const struct token *token = tree_token(scope->program, clang_getCanonicalCursor(declaration));

    FOR_EACH (struct name, name, scope->names) {
        if (name->token == token)
            return name;
    }
    return NULL;
}

static void add_use(struct name *name, struct use use)
{
    g_ptr_array_add(name->uses, g_memdup2(&use, sizeof use));
}

static bool is_variably_modified(CXType type)
{
    if (type.kind == CXType_VariableArray)
        return true;
    if (type.kind == CXType_Pointer)
        return is_variably_modified(clang_getCanonicalType(clang_getPointeeType(type)));
    return type_is_array(type) && is_variably_modified(clang_getArrayElementType(type));
}

static bool note_declaration(struct scope *scope, const struct node *node, GError **error)
{
    struct name *earlier = name_of(scope, node->cursor);
    struct name name = {NAME_STATIC, node->cursor, node->token, NULL, false};

    if (earlier) {
        add_use(earlier, (struct use){.token = node->token});
        return true;
    }
    if (!is_outermost(node)) {
        g_hash_table_add(scope->inner_words, (char *)node->token->text);
        return true;
    }
    if (is_variably_modified(node->type))
        return token_error(node->token, error,
                           "%s has a variable length, but a frame's size is fixed; give it a "
                           "constant one, or declare it in an inner block",
                           node->token->text);
    if (node->kind == CXCursor_FunctionDecl ||
        clang_Cursor_hasVarDeclExternalStorage(node->cursor) > 0)
        return true;

    if (node->kind == CXCursor_ParmDecl)
        name.kind = NAME_ARGUMENT;
    else if (tree_is_automatic(node->cursor))
        name.kind = NAME_LOCAL;
    else if (is_tag(node->kind))
        name.kind = NAME_TAG;
    name.uses = g_ptr_array_new();
    node->token->is_outermost = true;
    g_ptr_array_add(scope->names, g_memdup2(&name, sizeof name));
    return true;
}

static void note_use(const struct scope *scope, const struct node *node)
{
    struct name *name = name_of(scope, clang_getCursorReferenced(node->cursor));

    if (!name)
        return;

    struct use use = {
        .token = node->token,
        .only_measures = node_within(node, CXCursor_UnaryExpr),
        .takes_address = node->kind == CXCursor_DeclRefExpr && node_address(node),
        .is_in_loop = node_within(node, CXCursor_ForStmt) || node_within(node, CXCursor_WhileStmt),
    };
    use.only_reads = node_is_conversion(node_user(node)) && !use.takes_address;
    add_use(name, use);
}

// In C it would last as long as the procedure, but it has no place in the frame.
static bool check_literal(const struct scope *scope, const struct node *node, GError **error)
{
    if (scope->procedure->fibers->len == 1 || !is_outermost(node) || !node_address(node) ||
        node_within(node, CXCursor_CallExpr))
        return true;
    return token_error(node->token, error,
                       "this compound literal would not outlive the first fiber; make it a "
                       "variable");
}

static bool note_node(const struct node *node, void *context, GError **error)
{
    struct scope *scope = context;

    if (node->kind == CXCursor_CompoundLiteralExpr)
        return check_literal(scope, node, error);

    bool is_use = node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_TypeRef;
    bool is_member_or_label = node->kind == CXCursor_FieldDecl ||
                              node->kind == CXCursor_MemberRef ||
                              node->kind == CXCursor_MemberRefExpr ||
                              node->kind == CXCursor_LabelStmt || node->kind == CXCursor_LabelRef;
    bool is_declaration = clang_isDeclaration(node->kind);

    // What a macro or an anonymous type brings stands at a token that does not spell it.
    if (!node->parent || !(is_use || is_member_or_label || is_declaration) ||
        !token_is(node->token,
                  syntax_name(is_use ? clang_getCursorReferenced(node->cursor) : node->cursor)))
        return true;

    // A macro's operand can be met several times.
    bool is_new = !node->token->is_resolved;
    node->token->is_resolved = true;
    if (is_use && (is_new || node_address(node)))
        note_use(scope, node);
    return !is_declaration || is_member_or_label || !is_new || note_declaration(scope, node, error);
}

// libclang does not show what is in an attribute, or the types in a _Generic.
static void note_hidden_uses(const struct scope *scope, struct name *name)
{
    struct run rest = {name->token + 1, scope->procedure->text.end};

    FOR_TOKENS (token, rest) {
        bool is_member =
            token_is(token - 1, ".") || (token_is(token - 1, ">") && token_is(token - 2, "-"));

        if (!token->is_resolved && token->text == name->token->text && !is_member &&
            !token_is(token - 3, "__attribute__") &&
            token_is_any(token - 1, "struct union enum") == (name->kind == NAME_TAG))
            add_use(name, (struct use){.token = token, .only_measures = true});
    }
}

GPtrArray *scope_read(const struct program *program, const struct procedure *procedure,
                      CXCursor definition, GError **error)
{
    g_autoptr(GHashTable) inner_words = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    struct scope scope = {program, procedure, names, inner_words};

    if (!tree_walk(program, definition, note_node, &scope, error))
        return NULL;
    FOR_EACH (struct name, name, names) {
        name->is_shadowed = g_hash_table_contains(inner_words, name->token->text);
        if (!name->is_shadowed)
            note_hidden_uses(&scope, name);
    }
    return g_steal_pointer(&names);
}
