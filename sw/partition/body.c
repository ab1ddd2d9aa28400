#include "body.h"

#include "spans.h"

struct reader {
    struct program *program;
    struct body *body;
    const char *text;
    GHashTable *outer_names; // what the function uses from outside
    GHashTable *hoisted;     // symbols, by name
    GHashTable *open;        // the names that are in scope
    unsigned end;            // of the latest statement
};

void effects_reset(struct effects *effects, const struct program *program)
{
    g_free(effects->reads);
    g_free(effects->may_write);
    g_free(effects->writes);
    *effects = (struct effects){memory_set(program), memory_set(program), memory_set(program)};
}

void effects_append(struct effects *effects, const struct effects *later)
{
    g_autofree struct bits *exposed = bits_copy(later->reads);

    bits_remove_all(exposed, effects->writes);
    bits_add_all(effects->reads, exposed);
    bits_add_all(effects->may_write, later->may_write);
    bits_add_all(effects->writes, later->writes);
}

static enum CXChildVisitResult note_outer_name(CXCursor cursor, CXCursor parent, CXClientData names)
{
    CXCursor declaration = clang_getCursorReferenced(cursor);

    (void)parent;
    if (cursor.kind == CXCursor_TypeRef ||
        (cursor.kind == CXCursor_DeclRefExpr &&
         (declaration.kind != CXCursor_VarDecl ||
          clang_getCursorLinkage(declaration) != CXLinkage_NoLinkage)))
        g_hash_table_add(names, (char *)syntax_name(declaration));
    return CXChildVisit_Recurse;
}

static const char *type_of(CXCursor variable)
{
    return syntax_intern(clang_getTypeSpelling(clang_getCursorType(variable)));
}

static bool is_static(CXCursor variable)
{
    return clang_Cursor_hasVarDeclGlobalStorage(variable) == 1;
}

// The declarations that stand directly in a block. The caller must g_array_unref() them.
static GArray *declarations_in(CXCursor block)
{
    g_autoptr(GArray) statements = syntax_children(block);
    GArray *all = g_array_new(FALSE, FALSE, sizeof(CXCursor));

    for (guint i = 0; i < statements->len; i++) {
        CXCursor statement = g_array_index(statements, CXCursor, i);
        g_autoptr(GArray) declared = syntax_children(statement);

        for (guint j = 0; statement.kind == CXCursor_DeclStmt && j < declared->len; j++) {
            CXCursor declaration = g_array_index(declared, CXCursor, j);

            // A static is copied as it is written, so it must stand alone.
            g_array_append_vals(
                all, is_static(declaration) && declared->len > 1 ? &statement : &declaration, 1);
        }
    }
    return all;
}

static bool can_hoist(const struct reader *it, CXCursor declaration)
{
    const char *name = syntax_name(declaration);
    const struct symbol *namesake = g_hash_table_lookup(it->hoisted, name);

    if (declaration.kind != CXCursor_VarDecl ||
        clang_getCursorLinkage(declaration) != CXLinkage_NoLinkage ||
        clang_Type_getSizeOf(clang_getCursorType(declaration)) <= 0 ||
        (!is_static(declaration) && strchr(type_of(declaration), '(')) ||
        g_hash_table_contains(it->outer_names, name) || g_hash_table_contains(it->open, name))
        return false;

    // Locals of one name and type, in blocks that follow each other, become one.
    return !namesake || (namesake->is_automatic && !is_static(declaration) &&
                         type_of(namesake->definition) == type_of(declaration));
}

// Its initializer becomes an assignment, so it cannot be constant.
static char *declaration_of(CXCursor variable)
{
    const char *type = type_of(variable);
    g_autofree char *base = g_strchomp(g_strndup(type, strcspn(type, "[")));
    const char *bounds = type + strcspn(type, "[");
    bool is_pointer = strchr(base, '*');

    if (is_static(variable))
        return syntax_text(variable);
    if (is_pointer && g_str_has_suffix(base, "*const"))
        base[strlen(base) - strlen("const")] = '\0';
    return g_strconcat(base +
                           (!is_pointer && g_str_has_prefix(base, "const ") ? strlen("const ") : 0),
                       g_str_has_suffix(base, "*") ? "" : " ", syntax_name(variable), bounds, NULL);
}

static void hoist(struct reader *it, CXCursor declaration)
{
    const char *name = syntax_name(declaration);
    struct symbol *symbol = g_hash_table_lookup(it->hoisted, name);

    g_hash_table_add(it->open, (char *)name);
    if (symbol) {
        program_alias(it->program, declaration, symbol);
        return;
    }
    symbol = program_symbol(it->program, declaration);
    symbol->is_hoisted = true;
    symbol->is_visible = it->body->function == it->program->step;
    g_hash_table_insert(it->hoisted, (char *)name, symbol);
    g_array_append_val(it->body->locals, ((struct local){symbol, declaration_of(declaration)}));
}

static char *text_of(const struct reader *it, struct span span)
{
    return g_strndup(it->text + span.start, span.end - span.start);
}

static void add_statement(struct reader *it, CXCursor cursor, char *text, unsigned comment_length)
{
    struct statement *statement = g_new0(struct statement, 1);

    statement->term = terms_of(it->program, it->body->function, cursor);
    statement->cursors = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    statement->text = text;
    statement->comment_length = comment_length;
    g_array_append_val(statement->cursors, cursor);
    g_ptr_array_add(it->body->statements, statement);
}

static void add_initializers(struct reader *it, CXCursor statement)
{
    g_autoptr(GArray) variables = syntax_children(statement);

    for (guint i = 0; i < variables->len; i++) {
        CXCursor variable = g_array_index(variables, CXCursor, i);
        CXCursor initializer = clang_Cursor_getVarDeclInitializer(variable);
        const char *name = syntax_name(variable);

        if (is_static(variable) || clang_Cursor_isNull(initializer))
            continue;

        g_autofree char *value = syntax_text(initializer);
        bool is_list = initializer.kind == CXCursor_InitListExpr;
        add_statement(it, variable,
                      is_list || type_is_array(clang_getCursorType(variable))
                          ? g_strdup_printf("__builtin_memcpy(&%s, &(%s)%s%s%s, sizeof %s);", name,
                                            type_of(variable), is_list ? "" : "{", value,
                                            is_list ? "" : "}", name)
                          : g_strdup_printf("%s = %s;", name, value),
                      0);
    }
}

// A macro that gives several statements can only be written out whole.
static void add_to_latest(struct reader *it, CXCursor cursor, struct span span)
{
    struct statement *latest = it->body->statements->pdata[it->body->statements->len - 1];

    latest->term = terms_chain(latest->term, terms_of(it->program, it->body->function, cursor));
    g_array_append_val(latest->cursors, cursor);
    if (span.end > it->end)
        latest->text =
            g_strconcat(latest->text, text_of(it, (struct span){it->end, span.end}), NULL);
}

static bool read_block(struct reader *it, CXCursor block, GError **error);

static bool can_open(const struct reader *it, CXCursor block)
{
    if (block.kind != CXCursor_CompoundStmt || it->text[syntax_span(block).start] != '{')
        return false;

    g_autoptr(GArray) declarations = declarations_in(block);
    for (guint i = 0; i < declarations->len; i++)
        if (!can_hoist(it, g_array_index(declarations, CXCursor, i)))
            return false;
    return true;
}

static bool read_statement(struct reader *it, CXCursor cursor, GError **error)
{
    struct span span = span_through(it->text, syntax_span(cursor), ';');
    bool shares_macro = span.start < it->end;

    if (can_open(it, cursor))
        return read_block(it, cursor, error);
    if (cursor.kind == CXCursor_NullStmt)
        return true;
    if (cursor.kind == CXCursor_DeclStmt) {
        add_initializers(it, cursor);
        return it->text[syntax_span(cursor).end - 1] == ';' ||
               syntax_error(cursor, error, "a declaration in a macro cannot be partitioned");
    }
    span = span_with_comments(it->text, span);
    span.start = MAX(span.start, it->end);
    if (shares_macro)
        add_to_latest(it, cursor, span);
    else
        add_statement(it, cursor, text_of(it, span), syntax_span(cursor).start - span.start);
    it->end = MAX(it->end, span.end);
    return true;
}

static bool read_block(struct reader *it, CXCursor block, GError **error)
{
    g_autoptr(GArray) declarations = declarations_in(block);
    g_autoptr(GArray) statements = syntax_children(block);
    bool is_outermost = syntax_span(block).start == it->body->braces.start;

    for (guint i = 0; i < declarations->len; i++) {
        CXCursor declaration = g_array_index(declarations, CXCursor, i);

        if (!can_hoist(it, declaration))
            return syntax_error(declaration, error,
                                "this declaration cannot be partitioned; move it out of %s",
                                it->body->function->name);
        hoist(it, declaration);
    }
    for (guint i = 0; i < statements->len; i++) {
        CXCursor cursor = g_array_index(statements, CXCursor, i);
        bool is_last_return = is_outermost && i + 1 == statements->len &&
                              cursor.kind == CXCursor_ReturnStmt &&
                              clang_Cursor_isNull(syntax_child(cursor, 0));

        if (!is_last_return && !read_statement(it, cursor, error))
            return false;
    }
    for (guint i = 0; i < declarations->len; i++)
        g_hash_table_remove(it->open, syntax_name(g_array_index(declarations, CXCursor, i)));
    return true;
}

// These would change the meaning of statements that are moved across them.
static bool check_directives(const struct reader *it, CXCursor block, GError **error)
{
    const struct source *source = it->body->function->source;
    g_autofree char *text = text_of(it, it->body->braces);

    if (program_source_of(it->program, block) != source || *text != '{')
        return syntax_error(block, error, "%s must be written out in a C file",
                            it->body->function->name);
    return !g_regex_match_simple("^\\s*#\\s*(define|undef|include)", text,
                                 G_REGEX_RAW | G_REGEX_MULTILINE, 0) ||
           syntax_error(block, error,
                        "a #define, #undef or #include inside %s cannot be partitioned",
                        it->body->function->name);
}

struct body *body_read(struct program *program, struct symbol *function, GError **error)
{
    struct body *body = g_new(struct body, 1);

    *body = (struct body){function, .locals = g_array_new(FALSE, FALSE, sizeof(struct local)),
                          .statements = g_ptr_array_new()};
    if (!function)
        return body;

    g_autoptr(GArray) children = syntax_children(function->definition);
    g_autoptr(GHashTable) outer_names = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) hoisted = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL);
    struct reader it = {program, body, function->source->text, outer_names, hoisted, open, 0};
    CXCursor block = g_array_index(children, CXCursor, children->len - 1);

    body->braces = syntax_span(block);
    clang_visitChildren(block, note_outer_name, outer_names);
    if (!check_directives(&it, block, error) || !read_block(&it, block, error))
        return NULL;
    for (guint i = 0; function == program->step && i < program->globals->len; i++) {
        struct symbol *global = program->globals->pdata[i];

        global->is_visible &= !g_hash_table_contains(hoisted, global->name);
    }
    return body;
}
