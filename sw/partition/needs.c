#include "needs.h"

needs *needs_new(struct program *program)
{
    needs *it = g_new(needs, 1);

    *it = (needs){program, g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL),
                  g_hash_table_new(NULL, NULL)};
    return it;
}

void needs_free(needs *it)
{
    g_hash_table_unref(it->symbols);
    g_hash_table_unref(it->sources);
    g_hash_table_unref(it->parts);
    g_free(it);
}

static void add_part(needs *it, CXCursor part)
{
    g_hash_table_add(it->parts, (char *)syntax_intern(clang_getCursorUSR(part)));
}

bool needs_have_part(const needs *it, CXCursor part)
{
    return g_hash_table_contains(it->parts, syntax_intern(clang_getCursorUSR(part)));
}

static void add_type(needs *it, CXType type)
{
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_Record)
        add_part(it, clang_getTypeDeclaration(type));
    else if (type.kind == CXType_Pointer)
        add_type(it, clang_getPointeeType(type));
    else if (type_is_array(type))
        add_type(it, clang_getArrayElementType(type));
}

static enum CXChildVisitResult add_child(CXCursor child, CXCursor parent, CXClientData it)
{
    (void)parent;
    needs_add_code(it, child);
    return CXChildVisit_Continue;
}

void needs_add_name(needs *it, struct symbol *function)
{
    g_hash_table_add(it->symbols, function);
    if (function->source)
        g_hash_table_add(it->sources, function->source);
}

void needs_add_symbol(needs *it, struct symbol *symbol)
{
    if (g_hash_table_contains(it->symbols, symbol))
        return;
    needs_add_name(it, symbol);
    if (!symbol_is_defined(symbol) || symbol->is_automatic)
        return;

    CXCursor initializer = clang_Cursor_getVarDeclInitializer(symbol->definition);
    bool is_struct =
        clang_getCanonicalType(clang_getCursorType(symbol->definition)).kind == CXType_Record;
    if (!is_struct || !symbol->source || symbol->is_overrun)
        needs_add_code(it, symbol->definition);
    else if (!clang_Cursor_isNull(initializer))
        clang_visitChildren(initializer, add_child, it);
}

static struct symbol *symbol_named_by(needs *it, CXCursor cursor)
{
    CXCursor declaration = clang_getCursorReferenced(cursor);

    return cursor.kind == CXCursor_DeclRefExpr && (declaration.kind == CXCursor_VarDecl ||
                                                   declaration.kind == CXCursor_FunctionDecl)
               ? program_symbol(it->program, declaration)
               : NULL;
}

// The variable of a memset(&variable, 0, sizeof(TYPE)), which holds with any of its fields gone.
static struct symbol *cleared_by(needs *it, CXCursor call)
{
    if (call.kind != CXCursor_CallExpr || strcmp(syntax_name(call), "memset") != 0 ||
        cursor_bare(clang_Cursor_getArgument(call, 1)).kind != CXCursor_IntegerLiteral)
        return NULL;

    CXCursor address = cursor_bare(clang_Cursor_getArgument(call, 0));
    CXCursor size = cursor_bare(clang_Cursor_getArgument(call, 2));
    CXCursor variable = cursor_bare(syntax_child(address, 0));
    CXType measured = clang_getCanonicalType(clang_getCursorType(syntax_child(size, 0)));
    return address.kind == CXCursor_UnaryOperator && size.kind == CXCursor_UnaryExpr &&
                   syntax_child(size, 0).kind == CXCursor_TypeRef &&
                   clang_equalTypes(measured, clang_getCanonicalType(clang_getCursorType(variable)))
               ? symbol_named_by(it, variable)
               : NULL;
}

// A struct may lose fields as long as its variable is only ever used field by field.
void needs_add_code(needs *it, CXCursor cursor)
{
    bool is_member = cursor.kind == CXCursor_MemberRefExpr;
    struct symbol *named = symbol_named_by(it, cursor);
    struct symbol *owner =
        is_member ? symbol_named_by(it, syntax_child(cursor, 0)) : cleared_by(it, cursor);

    add_type(it, clang_getCursorType(cursor));
    if (is_member)
        add_part(it, clang_getCursorReferenced(cursor));
    if (named || owner)
        needs_add_symbol(it, named ? named : owner);
    else
        clang_visitChildren(cursor, add_child, it);
}

void needs_add_cells(needs *it, const struct bits *cells)
{
    FOR_BITS (index, cells) {
        const struct cell *cell = memory_cell(it->program, index);

        needs_add_symbol(it, cell->variable);
        if (clang_Cursor_isNull(cell->field)) // its bytes must mean the same on every node
            add_type(it, clang_getCursorType(cell->variable->definition));
        else
            add_part(it, cell->field);
    }
}
