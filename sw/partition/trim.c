#include "trim.h"

#include "spans.h"
#include "syntax/edits.h"

GHashTable *trim_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
}

GArray *trim_edits(GHashTable *edits, const struct source *source)
{
    if (!g_hash_table_contains(edits, source))
        g_hash_table_insert(edits, (void *)source, edits_new());
    return g_hash_table_lookup(edits, source);
}

static void cut(GHashTable *edits, const struct source *source, struct span span, char mark)
{
    edits_replace(trim_edits(edits, source),
                  span_to_remove(source->text, span_through(source->text, span, mark)), "%s", "");
}

static struct span span_at(const GArray *cursors, unsigned index)
{
    return syntax_span(g_array_index(cursors, CXCursor, index));
}

// Not one of several in a declaration or a macro, nor one that defines a type too.
static bool stands_alone(const struct source *source, const GArray *siblings, unsigned index)
{
    struct span span = span_at(siblings, index);
    CXCursor cursor = g_array_index(siblings, CXCursor, index);
    const char *start = source->text + span.start;
    bool is_function = cursor.kind == CXCursor_FunctionDecl && source->text[span.end - 1] == '}';

    if ((index > 0 && span_at(siblings, index - 1).end > span.start) ||
        (index + 1 < siblings->len && span_at(siblings, index + 1).start < span.end))
        return false;
    return is_function || (span_through(source->text, span, ';').end > span.end &&
                           start[strcspn(start, "={;")] != '{');
}

static void keep_fixtures(needs *needed, struct source *source)
{
    const struct program *program = needed->program;

    for (guint i = 0; i < source->declarations->len; i++)
        if (!stands_alone(source, source->declarations, i))
            needs_add_symbol(
                needed,
                program_symbol(needed->program, g_array_index(source->declarations, CXCursor, i)));
    for (guint i = 0; i < program->globals->len; i++) {
        struct symbol *symbol = program->globals->pdata[i];

        if (symbol->source == source && program_source_of(program, symbol->definition) != source)
            needs_add_symbol(needed, symbol);
    }
}

static void cut_declarations(GHashTable *edits, needs *needed, const struct source *source)
{
    for (guint i = 0; i < source->declarations->len; i++) {
        CXCursor cursor = g_array_index(source->declarations, CXCursor, i);

        if (!g_hash_table_contains(needed->symbols, program_symbol(needed->program, cursor)))
            cut(edits, source, syntax_span(cursor), ';');
    }
}

static CXCursor struct_of(const struct symbol *variable)
{
    return clang_getTypeDeclaration(
        clang_getCanonicalType(clang_getCursorType(variable->definition)));
}

static bool is_only_one_of_its_type(const struct program *program, const struct symbol *variable)
{
    const char *type = syntax_intern(clang_getCursorUSR(struct_of(variable)));

    for (guint i = 0; i < program->globals->len; i++) {
        const struct symbol *other = program->globals->pdata[i];

        if (other != variable && syntax_intern(clang_getCursorUSR(struct_of(other))) == type)
            return false;
    }
    return true;
}

// Whether the initializer has a plain value for each field, in order.
static bool is_plain_list(const struct source *source, const GArray *values, unsigned fields)
{
    for (guint i = 0; i < values->len; i++)
        if (source->text[span_at(values, i).start] == '.' ||
            (i > 0 && span_at(values, i - 1).end > span_at(values, i).start))
            return false;
    return values->len == fields;
}

static void cut_fields(GHashTable *edits, const needs *needed, const struct symbol *variable)
{
    const struct program *program = needed->program;
    const struct source *header = program_source_of(program, struct_of(variable));
    CXCursor initializer = clang_Cursor_getVarDeclInitializer(variable->definition);
    bool is_initialized = !clang_Cursor_isNull(initializer);
    g_autoptr(GArray) fields = type_fields(clang_getCursorType(variable->definition));
    g_autoptr(GArray) values = syntax_children(initializer);
    unsigned kept = 0;

    if (!header || program_source_of(program, variable->definition) != variable->source ||
        (is_initialized && !is_plain_list(variable->source, values, fields->len)))
        return;
    for (guint i = 0; i < fields->len; i++) {
        CXCursor field = g_array_index(fields, CXCursor, i);

        if (program_source_of(program, field) != header || !*syntax_name(field) ||
            !stands_alone(header, fields, i))
            return;
        kept += needs_have_part(needed, field);
    }
    for (guint i = !kept; i < fields->len; i++) { // C wants at least one
        if (needs_have_part(needed, g_array_index(fields, CXCursor, i)))
            continue;
        cut(edits, header, span_at(fields, i), ';');
        if (is_initialized)
            cut(edits, variable->source, span_at(values, i), ',');
    }
}

void trim_unneeded(GHashTable *edits, needs *needed)
{
    const struct program *program = needed->program;

    for (guint count = 0; count != g_hash_table_size(needed->symbols);) {
        count = g_hash_table_size(needed->symbols);
        for (guint i = 0; i < program->sources->len; i++)
            if (g_hash_table_contains(needed->sources, program->sources->pdata[i]))
                keep_fixtures(needed, program->sources->pdata[i]);
    }
    for (guint i = 0; i < program->sources->len; i++)
        cut_declarations(edits, needed, program->sources->pdata[i]);
    for (guint i = 0; i < program->globals->len; i++) {
        const struct symbol *variable = program->globals->pdata[i];

        if (g_hash_table_contains(needed->symbols, variable) &&
            struct_of(variable).kind == CXCursor_StructDecl &&
            !needs_have_part(needed, struct_of(variable)) &&
            is_only_one_of_its_type(program, variable))
            cut_fields(edits, needed, variable);
    }
}

static void add_file(GHashTable *edits, const struct source *source, GTree *files)
{
    g_tree_insert(files, g_strdup(source->name),
                  edits_apply(trim_edits(edits, source), source->text,
                              (struct span){0, strlen(source->text)}));
}

void trim_apply(GHashTable *edits, const needs *needed, GTree *files)
{
    const GPtrArray *sources = needed->program->sources;

    for (guint i = 0; i < sources->len; i++) {
        const struct source *source = sources->pdata[i];

        if (!g_hash_table_contains(needed->sources, source))
            continue;
        add_file(edits, source, files);
        for (guint j = 0; j < source->headers->len; j++)
            add_file(edits, source->headers->pdata[j], files);
    }
}
