// The translation of expressions.

#include "terms.h"

static int operator_of(const char *spelling)
{
    return OPERATOR(spelling[0], spelling[1]);
}

// The token that is spelled there, even in a macro's definition.
static const char *token_at(CXCursor cursor, CXSourceLocation location)
{
    CXTranslationUnit unit = clang_Cursor_getTranslationUnit(cursor);
    const char *spelling = "";
    CXToken *tokens;
    unsigned count;

    clang_tokenize(unit, clang_getRange(location, location), &tokens, &count);
    if (count)
        spelling = syntax_intern(clang_getTokenSpelling(unit, tokens[0]));
    clang_disposeTokens(unit, tokens, count);
    return spelling;
}

// The operator that is all that stands in the file between two offsets, or "".
static const char *operator_between(const struct translation *it, CXCursor cursor, unsigned start,
                                    unsigned end)
{
    const struct source *source = program_source_of(it->program, cursor);

    if (!source || end <= start)
        return "";

    g_autofree char *text = g_strstrip(g_strndup(source->text + start, end - start));
    return strlen(text) <= 3 && !text[strspn(text, "+-*/%<>=!&|^,")] ? g_intern_string(text) : "";
}

// A value that is used has a conversion around it, so a bare place is being assigned to.
static bool is_place(CXCursor cursor)
{
    CXCursor base = syntax_child(cursor, 0);

    switch (cursor.kind) {
    case CXCursor_ParenExpr:
        return is_place(base);
    case CXCursor_DeclRefExpr:
        return clang_getCursorReferenced(cursor).kind != CXCursor_EnumConstantDecl;
    case CXCursor_MemberRefExpr:
        return clang_getCanonicalType(clang_getCursorType(base)).kind != CXType_Record ||
               is_place(base);
    case CXCursor_UnaryOperator:
        return strcmp(token_at(cursor, clang_getCursorLocation(cursor)), "*") == 0;
    default:
        return cursor.kind == CXCursor_ArraySubscriptExpr;
    }
}

static struct term *translate_constant(CXCursor cursor)
{
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    struct term *term = term_new(TERM_CONSTANT, cursor, NULL);

    if (result && clang_EvalResult_getKind(result) == CXEval_Int) {
        term->number = clang_EvalResult_isUnsignedInt(result)
                           ? (int64_t)clang_EvalResult_getAsUnsigned(result)
                           : clang_EvalResult_getAsLongLong(result);
        term->is_known = term->number >= 0 || term->number_kind == SIGNED;
    }
    clang_EvalResult_dispose(result);
    return term;
}

struct term *translate_missing(const struct translation *it, CXCursor cursor, const char *name)
{
    const char *failure = it->program->parse_failure;

    return term_refused(
        cursor, "%s is defined in none of the model's files, so its effects are unknown%s%s", name,
        failure ? "; one file was left out:\n" : "; -I adds a folder", failure ? failure : "");
}

struct term *translate_variable(const struct translation *it, CXCursor cursor, CXCursor declaration)
{
    struct symbol *variable = program_symbol(it->program, declaration);
    struct term *term = term_new(TERM_VARIABLE, cursor, NULL);
    bool is_new = !variable->is_laid_out;

    if (!symbol_is_defined(variable))
        return translate_missing(it, cursor, variable->name);
    if (variable->rival)
        return term_refused(cursor, "%s", symbol_rivalry(variable));
    if (!memory_lay_out(it->program, variable))
        return term_refused(cursor, "%s makes the model's data too large for any node",
                            variable->name);
    term->symbol = variable;
    term->bytes = variable->bytes;
    term->is_array &= declaration.kind != CXCursor_ParmDecl;

    bool is_trackable = term->stride
                            ? !term->is_array
                            : term->number_kind != NOT_A_NUMBER && term->number_kind != REAL;
    if (variable->is_automatic && variable->slot < 0 && is_trackable)
        variable->slot = (int)it->function->slot_count++;

    CXCursor initializer = clang_Cursor_getVarDeclInitializer(variable->definition);
    if (is_new && !variable->is_automatic && !clang_Cursor_isNull(initializer) &&
        type_holds_pointer(clang_getCursorType(variable->definition)))
        g_ptr_array_add(it->program->initializers,
                        term_new(TERM_ASSIGN, cursor, term, translate(it, initializer), NULL));
    return term;
}

static struct term *translate_member(const struct translation *it, CXCursor cursor)
{
    struct term *base = translate(it, syntax_child(cursor, 0));
    CXType record = clang_getCanonicalType(clang_getCursorType(syntax_child(cursor, 0)));

    if (record.kind != CXType_Record) {
        record = type_is_array(record) ? clang_getArrayElementType(record)
                                       : clang_getPointeeType(record);
        base = term_new(TERM_POINTEE, cursor, base, NULL);
    } else if (base->kind > TERM_POINTEE) { // of a function's result
        return term_new(TERM_LIST, cursor, base, NULL);
    }

    struct term *member = term_new(TERM_MEMBER, cursor, base, NULL);
    member->is_bit_field = clang_Cursor_isBitField(clang_getCursorReferenced(cursor));
    if (member->is_bit_field)
        member->bytes = clang_Type_getSizeOf(record);
    else
        member->number = clang_Type_getOffsetOf(record, syntax_name(cursor)) / 8;
    return member->number < 0 || !member->bytes
               ? term_refused(cursor, "the place or size of this member is unknown")
               : member;
}

static struct term *translate_subscript(const struct translation *it, CXCursor cursor)
{
    struct term *sum = term_new(TERM_BINARY, cursor, translate(it, syntax_child(cursor, 0)),
                                translate(it, syntax_child(cursor, 1)), NULL);
    struct term *element = term_new(TERM_POINTEE, cursor, sum, NULL);

    sum->operation = '+';
    sum->stride = MAX(element->bytes, 1);
    return element;
}

static struct term *translate_unary(const struct translation *it, CXCursor cursor)
{
    CXCursor child = syntax_child(cursor, 0);
    struct term *operand = translate(it, child);
    CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(cursor));
    bool is_postfix =
        clang_equalLocations(start, clang_getRangeStart(clang_getCursorExtent(child)));
    const char *spelling =
        is_postfix ? operator_between(it, cursor, syntax_span(child).end, syntax_span(cursor).end)
                   : token_at(cursor, start);
    struct term *term;

    if (is_postfix || strcmp(spelling, "++") == 0 || strcmp(spelling, "--") == 0) {
        term = term_new(TERM_UPDATE, cursor, operand, term_number(cursor, 1), NULL);
        term->is_late = is_postfix;
    } else if (*spelling == '*') {
        term = term_new(TERM_POINTEE, cursor, operand, NULL);
    } else if (*spelling == '&' && operand->kind <= TERM_POINTEE) {
        term = term_new(TERM_ADDRESS, cursor, operand, NULL);
        if (operand->kind == TERM_VARIABLE)
            operand->symbol->is_address_taken = true;
    } else if (*spelling == '&') { // of a function, or of what has been refused
        return operand;
    } else if (*spelling && strchr("+-~!", *spelling)) {
        term = term_new(TERM_UNARY, cursor, operand, NULL);
    } else {
        return term_refused(cursor, "the operator `%s` cannot be partitioned", spelling);
    }
    term->operation = (unsigned char)*spelling;
    return term;
}

static struct term *translate_binary(const struct translation *it, CXCursor cursor)
{
    CXCursor left = syntax_child(cursor, 0), right = syntax_child(cursor, 1);
    g_autofree char *spelling =
        g_strdup(operator_between(it, cursor, syntax_span(left).end, syntax_span(right).start));
    struct term *term =
        term_new(TERM_BINARY, cursor, translate(it, left), translate(it, right), NULL);

    if (cursor.kind == CXCursor_CompoundAssignOperator) {
        term->kind = TERM_UPDATE;
        spelling[strcspn(spelling, "=")] = '\0';
    } else if (*spelling == ',') {
        term->kind = TERM_BLOCK;
    } else if (*spelling ? strcmp(spelling, "=") == 0 : is_place(left)) {
        term->kind = TERM_ASSIGN;
    } else if (term->parts[0]->kind == TERM_CONSTANT && term->parts[1]->kind == TERM_CONSTANT) {
        return translate_constant(cursor);
    }
    term->operation = *spelling ? operator_of(spelling) : UNKNOWN_OPERATOR;
    return term;
}

// Conversions, initializers and their designators: whatever has only expressions that matter.
static struct term *translate_wrapper(const struct translation *it, CXCursor cursor)
{
    g_autoptr(GArray) children = syntax_children(cursor);
    struct term *term = term_new(TERM_LIST, cursor, NULL);
    bool is_explicit = cursor.kind == CXCursor_CStyleCastExpr;

    for (guint i = is_explicit ? children->len - 1 : 0; i < children->len; i++)
        if (clang_isExpression(g_array_index(children, CXCursor, i).kind))
            term_append(term, translate(it, g_array_index(children, CXCursor, i)));
    if (cursor.kind == CXCursor_InitListExpr ||
        clang_getCursorType(cursor).kind == CXType_Void) // a designator has no type
        return term;
    if (term->count != 1) {
        term = translate_constant(cursor);
        return term->is_known ? term
                              : term_refused(cursor, "this expression cannot be partitioned");
    }
    if (term->parts[0]->kind == TERM_CONSTANT && !term->stride)
        return translate_constant(cursor);
    term->kind = TERM_CAST;
    return term;
}

struct term *translate_expression(const struct translation *it, CXCursor cursor)
{
    CXCursor declaration = clang_getCursorReferenced(cursor);

    switch (cursor.kind) {
    case CXCursor_ParenExpr:
        return translate(it, syntax_child(cursor, 0));
    case CXCursor_IntegerLiteral:
    case CXCursor_FloatingLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_StringLiteral:
    case CXCursor_UnaryExpr: // sizeof
        return translate_constant(cursor);
    case CXCursor_DeclRefExpr:
        return declaration.kind == CXCursor_VarDecl || declaration.kind == CXCursor_ParmDecl
                   ? translate_variable(it, cursor, declaration)
                   : translate_constant(cursor);
    case CXCursor_MemberRefExpr:
        return translate_member(it, cursor);
    case CXCursor_ArraySubscriptExpr:
        return translate_subscript(it, cursor);
    case CXCursor_UnaryOperator:
        return translate_unary(it, cursor);
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return translate_binary(it, cursor);
    case CXCursor_CallExpr:
        return translate_call(it, cursor);
    case CXCursor_UnexposedExpr:
    case CXCursor_CStyleCastExpr:
    case CXCursor_InitListExpr:
        return translate_wrapper(it, cursor);
    default:
        return term_refused(cursor, "this kind of C (%s) cannot be partitioned",
                            syntax_intern(clang_getCursorKindSpelling(cursor.kind)));
    }
}
