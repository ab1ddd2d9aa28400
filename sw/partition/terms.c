// Terms, and the translation of statements.

#include "terms.h"

void term_append(struct term *term, struct term *part)
{
    term->parts = g_renew(struct term *, term->parts, term->count + 1);
    term->parts[term->count++] = part;
    term->has_call |= part->has_call;
}

// libclang gives a parameter that is written as an array the type of one, and likewise the pointers
// that are computed from it. So whatever has such a type counts as a pointer, until a place says
// that it is an array.
static void give_type(struct term *term)
{
    CXType type = clang_getCanonicalType(clang_getCursorType(term->cursor));
    CXType target =
        type_is_array(type) ? clang_getArrayElementType(type) : clang_getPointeeType(type);

    term->number_kind = type_number_kind(type);
    term->bytes = MAX(clang_Type_getSizeOf(type), 0);
    if (target.kind != CXType_Invalid)
        term->stride = MAX(clang_Type_getSizeOf(target), 1);
    term->is_array = type_is_array(type) && term->kind <= TERM_POINTEE;
}

struct term *term_new(enum term_kind kind, CXCursor cursor, ...)
{
    struct term *term = g_new(struct term, 1);
    va_list parts;

    *term = (struct term){.kind = kind, .cursor = cursor};
    if (clang_isExpression(cursor.kind) || clang_isDeclaration(cursor.kind))
        give_type(term);
    va_start(parts, cursor);
    for (struct term *part; (part = va_arg(parts, struct term *));)
        term_append(term, part);
    va_end(parts);
    return term;
}

struct term *term_refused(CXCursor cursor, const char *format, ...)
{
    struct term *term = term_new(TERM_REFUSED, cursor, NULL);
    va_list arguments;

    va_start(arguments, format);
    term->refusal = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return term;
}

struct term *term_number(CXCursor cursor, int64_t number)
{
    struct term *term = term_new(TERM_CONSTANT, cursor, NULL);

    term->is_known = true;
    term->number = number;
    return term;
}

struct term *terms_chain(struct term *first, struct term *second)
{
    return term_new(TERM_BLOCK, first->cursor, first, second, NULL);
}

static struct term *translate_child(const struct translation *it, CXCursor cursor, unsigned index)
{
    CXCursor child = syntax_child(cursor, index);

    return clang_Cursor_isNull(child) ? term_new(TERM_BLOCK, cursor, NULL) : translate(it, child);
}

static struct term *translate_declaration(const struct translation *it, CXCursor cursor)
{
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(cursor);

    if (clang_getCanonicalType(clang_getCursorType(cursor)).kind == CXType_VariableArray)
        return term_refused(cursor, "an array of variable length cannot be partitioned");
    if (clang_Cursor_isNull(initializer) || clang_Cursor_hasVarDeclGlobalStorage(cursor))
        return term_new(TERM_BLOCK, cursor, NULL);
    return term_new(TERM_ASSIGN, cursor, translate_variable(it, cursor, cursor),
                    translate(it, initializer), NULL);
}

// Labels are taken only here, so that one inside an inner statement is refused.
static struct term *translate_case(const struct translation *it, CXCursor cursor)
{
    g_autoptr(GArray) children = syntax_children(cursor);

    if (cursor.kind != CXCursor_CaseStmt && cursor.kind != CXCursor_DefaultStmt)
        return translate(it, cursor);

    CXCursor statement = g_array_index(children, CXCursor, children->len - 1);
    struct term *term = term_new(TERM_CASE, cursor, translate_case(it, statement), NULL);
    term->is_default = cursor.kind == CXCursor_DefaultStmt || term->parts[0]->is_default;
    return term;
}

static struct term *translate_all(const struct translation *it, CXCursor cursor,
                                  struct term *(*each)(const struct translation *, CXCursor))
{
    g_autoptr(GArray) children = syntax_children(cursor);
    struct term *block = term_new(TERM_BLOCK, cursor, NULL);

    for (guint i = 0; i < children->len; i++)
        term_append(block, each(it, g_array_index(children, CXCursor, i)));
    return block;
}

static enum CXChildVisitResult find_label(CXCursor cursor, CXCursor parent, CXClientData count)
{
    (void)parent;
    *(unsigned *)count += cursor.kind == CXCursor_CaseStmt || cursor.kind == CXCursor_DefaultStmt;
    return cursor.kind == CXCursor_SwitchStmt ? CXChildVisit_Continue : CXChildVisit_Recurse;
}

static struct term *translate_switch(const struct translation *it, CXCursor cursor)
{
    struct term *body = translate_all(it, syntax_child(cursor, 1), translate_case);
    unsigned labels = 0;

    clang_visitChildren(cursor, find_label, &labels);
    for (unsigned i = 0; i < body->count; i++)
        for (const struct term *part = body->parts[i]; part->kind == TERM_CASE;
             part = part->parts[0])
            labels--;
    if (labels || body->cursor.kind != CXCursor_CompoundStmt)
        return term_refused(cursor, "each case must stand directly in the braces of its switch");
    return term_new(TERM_SWITCH, cursor, translate_child(it, cursor, 0), body, NULL);
}

// libclang leaves out the clauses that are empty, so the semicolons must tell which are there.
static struct term *translate_for(const struct translation *it, CXCursor cursor)
{
    g_autoptr(GArray) children = syntax_children(cursor);
    CXTranslationUnit unit = clang_Cursor_getTranslationUnit(cursor);
    struct term *nothing = term_new(TERM_BLOCK, cursor, NULL);
    struct term *clauses[] = {nothing, term_number(cursor, 1), nothing};
    guint body = children->len - 1;

    for (guint i = 0; i < body; i++) {
        CXCursor clause = g_array_index(children, CXCursor, i);
        unsigned position = i;

        if (body < G_N_ELEMENTS(clauses)) {
            CXToken *tokens;
            unsigned count;

            if (syntax_span(clause).start == syntax_span(cursor).start)
                return term_refused(cursor, "a `for` in a macro must have all three clauses");
            clang_tokenize(unit,
                           clang_getRange(clang_getCursorLocation(cursor),
                                          clang_getRangeStart(clang_getCursorExtent(clause))),
                           &tokens, &count);
            position = 0;
            for (unsigned j = 0; j < count; j++)
                position += *syntax_intern(clang_getTokenSpelling(unit, tokens[j])) == ';';
            clang_disposeTokens(unit, tokens, count);
        }
        clauses[MIN(position, 2)] = translate(it, clause);
    }
    return terms_chain(clauses[0], term_new(TERM_LOOP, cursor, clauses[1],
                                            translate_child(it, cursor, body), clauses[2], NULL));
}

static struct term *translate_while(const struct translation *it, CXCursor cursor, bool is_late)
{
    struct term *loop =
        term_new(TERM_LOOP, cursor, translate_child(it, cursor, is_late),
                 translate_child(it, cursor, !is_late), term_new(TERM_BLOCK, cursor, NULL), NULL);

    loop->is_late = is_late;
    return loop;
}

struct term *translate(const struct translation *it, CXCursor cursor)
{
    switch (cursor.kind) {
    case CXCursor_CompoundStmt:
    case CXCursor_DeclStmt:
    case CXCursor_NullStmt:
        return translate_all(it, cursor, translate);
    case CXCursor_VarDecl:
        return translate_declaration(it, cursor);
    case CXCursor_IfStmt:
    case CXCursor_ConditionalOperator:
        return term_new(TERM_CHOICE, cursor, translate_child(it, cursor, 0),
                        translate_child(it, cursor, 1), translate_child(it, cursor, 2), NULL);
    case CXCursor_SwitchStmt:
        return translate_switch(it, cursor);
    case CXCursor_ForStmt:
        return translate_for(it, cursor);
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
        return translate_while(it, cursor, cursor.kind == CXCursor_DoStmt);
    case CXCursor_BreakStmt:
        return term_new(TERM_BREAK, cursor, NULL);
    case CXCursor_ContinueStmt:
        return term_new(TERM_CONTINUE, cursor, NULL);
    case CXCursor_ReturnStmt:
        return term_new(TERM_RETURN, cursor, translate_child(it, cursor, 0), NULL);
    case CXCursor_GotoStmt:
    case CXCursor_IndirectGotoStmt:
    case CXCursor_LabelStmt:
        return term_refused(cursor, "`goto` and its labels cannot be partitioned");
    case CXCursor_GCCAsmStmt:
        return term_refused(cursor, "assembly language cannot be partitioned");
    default:
        return clang_isDeclaration(cursor.kind) ? term_new(TERM_BLOCK, cursor, NULL)
                                                : translate_expression(it, cursor);
    }
}

struct term *terms_of(struct program *program, struct symbol *function, CXCursor cursor)
{
    return translate(&(struct translation){program, function}, cursor);
}
