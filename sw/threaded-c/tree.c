#include "threaded-c/tree.h"

#include "builder/files.h"
#include "builder/words.h"

// Clang's words for the types of the probe, in the language's.
static void reword(GError *error)
{
    static const char *const changes[][2] = {
        {" \\(aka '[^']*(__ptr|earth_)[^']*'\\)", ""},
        {"\\* *__ptr32 +__uptr", "*GLOBAL"},
        {"__uptr __ptr32 ([^*']*)\\*", "\\1*GLOBAL"},
        {"__uptr __ptr32 | ?__ptr64 ?", ""},
        {"struct earth_slot \\*", "SPTR"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(GRegex) words = g_regex_new(changes[i][0], G_REGEX_RAW, 0, NULL);
        g_autofree char *before = error->message;

        error->message = g_regex_replace(words, before, -1, 0, changes[i][1], 0, NULL);
    }
}

CXTranslationUnit tree_parse(const struct program *program, GError **error)
{
    g_autofree char *language = data_path("sw/threaded-c/templates/language.h");
    g_autoptr(GPtrArray) flags = words_new();

    words_add(flags, "-include", language, "-fms-extensions", "-Werror=int-conversion",
              "-Werror=incompatible-pointer-types", "-Werror=microsoft",
              "-Wno-error=incompatible-pointer-types-discards-qualifiers", NULL);

    CXTranslationUnit unit = syntax_parse(program->path, run_probe(program->tokens), flags, error);
    if (!unit)
        reword(*error);
    return unit;
}

static struct token *token_at(const struct program *program, CXCursor cursor,
                              CXSourceLocation location)
{
    CXFile file, probe = clang_getFile(clang_Cursor_getTranslationUnit(cursor), program->path);
    unsigned offset;

    clang_getFileLocation(location, &file, NULL, NULL, &offset);
    return file && clang_File_isEqual(file, probe) ? run_token_at(program->tokens, offset) : NULL;
}

struct token *tree_token(const struct program *program, CXCursor cursor)
{
    return token_at(program, cursor, clang_getCursorLocation(cursor));
}

struct token *tree_first_token(const struct program *program, CXCursor cursor)
{
    return token_at(program, cursor, clang_getRangeStart(clang_getCursorExtent(cursor)));
}

CXType tree_type(CXCursor cursor)
{
    return clang_getCanonicalType(clang_getCursorType(cursor));
}

bool type_is_array(CXType type)
{
    return clang_getArrayElementType(type).kind != CXType_Invalid;
}

bool type_is_scalar(CXType type)
{
    return !type_is_array(type) && type.kind != CXType_Record && type.kind != CXType_Vector;
}

struct walk {
    const struct program *program;
    tree_visitor *visit;
    void *context;
    GError **error;
};

static bool descend(const struct walk *walk, CXCursor cursor, const struct node *parent)
{
    struct token *token = tree_token(walk->program, cursor);
    struct node node = {cursor, clang_getCursorKind(cursor), tree_type(cursor),
                        token || !parent ? token : parent->token, parent};

    if (!node.token)
        return true;
    if (!walk->visit(&node, walk->context, walk->error))
        return false;

    g_autoptr(GArray) children = syntax_children(cursor);
    for (guint i = 0; i < children->len; i++) {
        if (!descend(walk, g_array_index(children, CXCursor, i), &node))
            return false;
    }
    return true;
}

bool tree_walk(const struct program *program, CXCursor cursor, tree_visitor *visit, void *context,
               GError **error)
{
    return descend(&(struct walk){program, visit, context, error}, cursor, NULL);
}

// libclang gives a conversion no kind of its own, but only a conversion covers just its operand.
static bool is_conversion(CXCursor cursor)
{
    return clang_getCursorKind(cursor) == CXCursor_UnexposedExpr &&
           clang_equalRanges(clang_getCursorExtent(cursor),
                             clang_getCursorExtent(syntax_child(cursor, 0)));
}

CXCursor tree_bare(CXCursor expression)
{
    while (is_conversion(expression) || clang_getCursorKind(expression) == CXCursor_ParenExpr)
        expression = syntax_child(expression, 0);
    return expression;
}

bool tree_is_automatic(CXCursor declaration)
{
    return clang_Cursor_hasVarDeclGlobalStorage(declaration) == 0;
}

bool node_is_conversion(const struct node *node)
{
    return is_conversion(node->cursor);
}

const struct node *node_address(const struct node *object)
{
    const struct node *user = object->parent;

    if (!user)
        return NULL;
    if (node_is_conversion(user)) {
        if (!type_is_array(object->type))
            return NULL;
        return node_user(user)->kind == CXCursor_ArraySubscriptExpr ? node_address(node_user(user))
                                                                    : user;
    }
    switch (user->kind) {
    case CXCursor_UnaryOperator:
        if (clang_equalTypes(clang_getPointeeType(user->type), object->type))
            return user;
        return node_address(user);
    case CXCursor_ParenExpr:
    case CXCursor_MemberRefExpr:
    case CXCursor_GenericSelectionExpr:
    case CXCursor_UnexposedExpr:
        return node_address(user);
    default:
        return NULL;
    }
}

const struct node *node_within(const struct node *node, enum CXCursorKind kind)
{
    do
        node = node->parent;
    while (node && node->kind != kind);
    return node;
}

const struct node *node_user(const struct node *node)
{
    do
        node = node->parent;
    while (node->kind == CXCursor_ParenExpr);
    return node;
}
