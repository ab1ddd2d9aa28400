#include "program.h"

#include "builder/files.h"
#include "builder/words.h"
#include "memory.h"

static guint hash_cursor(const void *cursor)
{
    return clang_hashCursor(*(const CXCursor *)cursor);
}

static gboolean are_equal_cursors(const void *one, const void *other)
{
    return clang_equalCursors(*(const CXCursor *)one, *(const CXCursor *)other) != 0;
}

void program_alias(struct program *program, CXCursor declaration, struct symbol *symbol)
{
    CXCursor key = clang_getCanonicalCursor(declaration);

    g_hash_table_insert(program->by_cursor, g_memdup2(&key, sizeof key), symbol);
}

struct symbol *program_symbol(struct program *program, CXCursor declaration)
{
    enum CXLinkageKind linkage = clang_getCursorLinkage(declaration);
    CXCursor key = clang_getCanonicalCursor(declaration);
    const char *name = syntax_name(declaration);
    struct symbol *symbol = linkage == CXLinkage_External
                                ? g_hash_table_lookup(program->by_name, name)
                                : g_hash_table_lookup(program->by_cursor, &key);

    if (symbol)
        return symbol;
    symbol = g_new(struct symbol, 1);
    *symbol = (struct symbol){
        .name = name,
        .definition = linkage == CXLinkage_NoLinkage ? declaration : clang_getNullCursor(),
        .is_automatic = clang_Cursor_hasVarDeclGlobalStorage(declaration) == 0,
        .slot = -1,
    };
    if (linkage == CXLinkage_External)
        g_hash_table_insert(program->by_name, (char *)name, symbol);
    else
        program_alias(program, declaration, symbol);
    return symbol;
}

const char *symbol_rivalry(const struct symbol *symbol)
{
    return g_strdup_printf("%s is defined in both %s and %s; move one out of the folder",
                           symbol->name, symbol->source->name, symbol->rival->name);
}

bool symbol_is_defined(const struct symbol *symbol)
{
    return !clang_Cursor_isNull(symbol->definition);
}

bool symbol_is_function(const struct symbol *symbol)
{
    return symbol->definition.kind == CXCursor_FunctionDecl;
}

CXCursor cursor_bare(CXCursor cursor)
{
    while (cursor.kind == CXCursor_ParenExpr || cursor.kind == CXCursor_UnexposedExpr ||
           cursor.kind == CXCursor_CStyleCastExpr) {
        g_autoptr(GArray) children = syntax_children(cursor);

        if (!children->len)
            break;
        cursor = g_array_index(children, CXCursor, children->len - 1);
    }
    return cursor;
}

static const char *path_of(CXFile file)
{
    g_autofree char *path = g_canonicalize_filename(syntax_intern(clang_getFileName(file)), NULL);

    return g_intern_string(path);
}

struct source *program_source_of(const struct program *program, CXCursor cursor)
{
    CXFile file;

    clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, NULL);
    return file ? g_hash_table_lookup(program->by_path, path_of(file)) : NULL;
}

struct reading {
    struct program *program;
    const GPtrArray *folders;
    struct source *source;
    CXTranslationUnit unit;
};

// As an #include would spell it.
static const char *name_within(const GPtrArray *folders, const char *path)
{
    const char *name = NULL;

    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *folder = g_canonicalize_filename(folders->pdata[i], NULL);
        size_t length = strlen(folder);

        if (g_str_has_prefix(path, folder) && path[length] == '/' &&
            (!name || name < path + length))
            name = path + length + 1;
    }
    return name ? name : strrchr(path, '/') + 1;
}

static void note_file(CXFile file, CXSourceLocation *includers, unsigned depth, CXClientData data)
{
    const struct reading *it = data;
    const char *path = path_of(file);
    struct source *source = g_hash_table_lookup(it->program->by_path, path);

    (void)includers;
    if (clang_Location_isInSystemHeader(clang_getLocationForOffset(it->unit, file, 0)))
        return;
    if (!source || !depth) {
        source = depth ? g_new0(struct source, 1) : it->source;
        source->path = path;
        source->name = name_within(it->folders, path);
        source->text = clang_getFileContents(it->unit, file, NULL);
        g_hash_table_insert(it->program->by_path, (char *)path, source);
        words_add(it->program->paths, path, NULL);
    }
    if (depth)
        g_ptr_array_add(it->source->headers, source);
}

static bool is_symbol(CXCursor cursor)
{
    return (cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_VarDecl) &&
           !clang_Location_isInSystemHeader(clang_getCursorLocation(cursor));
}

static GArray *symbols_of(CXTranslationUnit unit)
{
    g_autoptr(GArray) children = syntax_children(clang_getTranslationUnitCursor(unit));
    GArray *symbols = g_array_new(FALSE, FALSE, sizeof(CXCursor));

    for (guint i = 0; i < children->len; i++)
        if (is_symbol(g_array_index(children, CXCursor, i)))
            g_array_append_val(symbols, g_array_index(children, CXCursor, i));
    return symbols;
}

static bool are_neighbours(const struct source *one, const struct source *other)
{
    g_autofree char *folder = g_path_get_dirname(one->path);
    g_autofree char *other_folder = g_path_get_dirname(other->path);

    return one->path != other->path && strcmp(folder, other_folder) == 0;
}

// Between folders, the first definition holds. Within one, a stale copy could come first.
static void declare(struct program *program, struct source *source, CXCursor cursor)
{
    struct symbol *symbol = program_symbol(program, cursor);
    bool is_tentative =
        cursor.kind == CXCursor_VarDecl && clang_Cursor_getStorageClass(cursor) != CX_SC_Extern;

    if (program_source_of(program, cursor) == source)
        g_array_append_val(source->declarations, cursor);
    if (!symbol->source && (is_tentative || clang_isCursorDefinition(cursor))) {
        symbol->source = source;
        symbol->definition = cursor;
        g_ptr_array_add(program->globals, symbol);
    } else if (symbol->source == source && clang_isCursorDefinition(cursor)) {
        symbol->definition = cursor;
    } else if (clang_isCursorDefinition(cursor) && program_source_of(program, cursor) == source &&
               are_neighbours(symbol->source, source)) {
        symbol->rival = source;
    }
}

// A folder often holds a board's files too, so one that fails matters only if it is missed.
static void read_source(struct program *program, const GPtrArray *folders, const char *path)
{
    g_autoptr(GPtrArray) flags = words_new();
    g_autoptr(GError) error = NULL;

    for (guint i = 0; i < folders->len; i++)
        words_add(flags, "-I", folders->pdata[i], NULL);

    CXTranslationUnit unit = syntax_parse(path, NULL, flags, &error);
    if (!unit) {
        g_autofree char *text = file_read(path, NULL, NULL);

        // The model's own failure says most.
        if (!program->parse_failure || (text && strstr(text, "_step(")))
            program->parse_failure = g_strndup(error->message, strcspn(error->message, "\n"));
        return;
    }

    g_autoptr(GArray) symbols = symbols_of(unit);
    for (guint i = 0; i < symbols->len; i++)
        if (strcmp(syntax_name(g_array_index(symbols, CXCursor, i)), "main") == 0)
            return;

    struct source *source = g_new(struct source, 1);
    *source = (struct source){.unit = unit,
                              .headers = g_ptr_array_new(),
                              .declarations = g_array_new(FALSE, FALSE, sizeof(CXCursor))};
    clang_getInclusions(unit, note_file, &(struct reading){program, folders, source, unit});
    g_ptr_array_add(program->sources, source);
    for (guint i = 0; i < symbols->len; i++)
        declare(program, source, g_array_index(symbols, CXCursor, i));
}

static void mark_visible(struct program *program)
{
    g_autoptr(GArray) symbols = symbols_of(program->step->source->unit);

    for (const CXCursor *cursor = (CXCursor *)symbols->data;
         !clang_equalCursors(*cursor, program->step->definition); cursor++)
        program_symbol(program, *cursor)->is_visible = true;
}

struct program *program_read(const GPtrArray *folders, GError **error)
{
    struct program *program = g_new(struct program, 1);

    *program = (struct program){
        .sources = g_ptr_array_new(),
        .globals = g_ptr_array_new(),
        .paths = words_new(),
        .by_name = g_hash_table_new(NULL, NULL),
        .by_cursor = g_hash_table_new(hash_cursor, are_equal_cursors),
        .by_path = g_hash_table_new(NULL, NULL),
        .cells = g_array_new(FALSE, FALSE, sizeof(struct cell)),
        .initializers = g_ptr_array_new(),
        .library_calls = words_new(),
    };
    for (guint i = 0; i < folders->len; i++) {
        g_autoptr(GPtrArray) paths = folder_list(folders->pdata[i], ".c");

        if (!g_file_test(folders->pdata[i], G_FILE_TEST_IS_DIR)) {
            (void)gs_error(error, "%s: there is no such folder", (char *)folders->pdata[i]);
            return NULL;
        }
        for (guint j = 0; j < paths->len; j++)
            if (!g_str_has_suffix(paths->pdata[j], "/ert_main.c"))
                read_source(program, folders, paths->pdata[j]);
        if (i > 0)
            continue;
        if (!program_find_model(program, folders->pdata[0], error))
            return NULL;
        mark_visible(program);
    }
    return program;
}
