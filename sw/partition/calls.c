// The translation of calls, to the model's own functions and to the C library.

#include "builder/words.h"
#include "terms.h"

// Functions of their arguments alone. Those of the first kind have one right result.
static const char exact_functions[] =
    "^(__builtin_|__)?(l{0,2}abs|(fabs|floor|ceil|trunc|l{0,2}round|l{0,2}rint|nearbyint|sqrt|fmod|"
    "remainder|copysign|fmin|fmax|ldexp|scalbn|nan|inf|huge_val|isnan|isinf|isinf_sign|isfinite|"
    "finite|isnormal|signbit|fpclassify|issignaling)[fd]?)$";
static const char rounded_functions[] =
    "^(a?(sin|cos|tan)h?|atan2|exp|exp2|expm1|log|log2|log10|log1p|pow|cbrt|hypot|erfc?|tgamma|fma)"
    "f?$";

static bool matches(const char *pattern, const char *name)
{
    return g_regex_match_simple(pattern, name, 0, 0);
}

static void translate_function(struct program *program, struct symbol *function)
{
    const struct translation inside = {program, function};
    g_autoptr(GArray) children = syntax_children(function->definition);

    function->parameters = g_ptr_array_new();
    for (int i = 0; i < clang_Cursor_getNumArguments(function->definition); i++) {
        CXCursor parameter = clang_Cursor_getArgument(function->definition, i);

        g_ptr_array_add(function->parameters, translate_variable(&inside, parameter, parameter));
    }
    function->body = translate(&inside, g_array_index(children, CXCursor, children->len - 1));
}

// frexp and modf give their second result through a pointer.
static struct term *with_second_result(struct term *call, bool is_integer)
{
    CXCursor cursor = call->cursor;
    struct term *fill =
        term_new(TERM_FILL, cursor, call->parts[1], term_new(TERM_CONSTANT, cursor, NULL),
                 term_number(cursor, is_integer ? 4 : call->bytes), NULL);

    call->parts[1] = fill;
    return call;
}

static struct term *as_library_call(const struct translation *it, struct term *call,
                                    const char *name)
{
    call->kind = TERM_PURE;
    if (matches(exact_functions, name))
        return call;
    if (matches(rounded_functions, name)) {
        words_add_once(it->program->library_calls, name);
        return call;
    }
    if (call->count == 2 && matches("^(frexp|modf)f?$", name))
        return with_second_result(call, *name == 'f');
    if (call->count != 3 || !matches("^mem(cpy|move|set|cmp)$", name))
        return translate_missing(it, call->cursor, name);
    call->kind = strcmp(name, "memset") == 0   ? TERM_FILL
                 : strcmp(name, "memcmp") == 0 ? TERM_COMPARE
                                               : TERM_COPY;
    return call;
}

struct term *translate_call(const struct translation *it, CXCursor cursor)
{
    CXCursor callee = cursor_bare(syntax_child(cursor, 0));
    CXCursor declaration = clang_getCursorReferenced(callee);

    if (callee.kind != CXCursor_DeclRefExpr || declaration.kind != CXCursor_FunctionDecl)
        return term_refused(cursor, "a call through a pointer cannot be partitioned");

    struct symbol *function = program_symbol(it->program, declaration);
    struct term *call = term_new(TERM_CALL, cursor, NULL);
    for (int i = 0; i < clang_Cursor_getNumArguments(cursor); i++)
        term_append(call, translate(it, clang_Cursor_getArgument(cursor, i)));
    if (!symbol_is_defined(function))
        return as_library_call(it, call, function->name);
    if (function->rival)
        return term_refused(cursor, "%s", symbol_rivalry(function));
    if (function == it->program->step)
        return term_refused(cursor,
                            "%s is called from within the model, as a continuous solver does; only "
                            "a discrete model can be partitioned",
                            function->name);
    if (function == it->program->initialize)
        return term_refused(cursor,
                            "%s is called from within the model, which cannot be partitioned",
                            function->name);
    if (!function->parameters)
        translate_function(it->program, function);
    if (function->parameters->len != call->count)
        return term_refused(cursor,
                            "a call with a variable number of arguments cannot be partitioned");
    call->symbol = function;
    call->has_call = true;
    return call;
}
