#include "syntax/syntax.h"

#include "builder/command.h"
#include "builder/files.h"

// The folder of picolibc's headers, which only the cores' compiler knows.
static char *find_c_library(GError **error)
{
    g_autofree char *gcc = command_find("riscv64-unknown-elf-gcc", "RISCV_CC", error);
    g_autoptr(GPtrArray) command = words_new();
    g_autofree char *rule = NULL;

    if (!gcc)
        return NULL;
    words_add(command, gcc, "--specs=picolibc.specs", "-M", "-MT", "", "-include", "picolibc.h",
              "-xc", "/dev/null", NULL);
    if (!command_run(command, "Finding picolibc", &rule, NULL, error))
        return NULL;

    g_autoptr(GRegex) header = g_regex_new("(\\S+)/picolibc\\.h", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(header, rule, 0, &match);
    return g_match_info_fetch(match, 1);
}

static bool is_free_of_errors(CXTranslationUnit unit, GError **error)
{
    g_autoptr(GPtrArray) lines = words_new();

    for (unsigned i = 0; i < clang_getNumDiagnostics(unit); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(unit, i);
        CXString file;
        unsigned line;

        clang_getPresumedLocation(clang_getDiagnosticLocation(diagnostic), &file, &line, NULL);
        const char *path = syntax_intern(file);
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            words_addf(lines, "%s:%u: %s", path, line,
                       syntax_intern(clang_getDiagnosticSpelling(diagnostic)));
        clang_disposeDiagnostic(diagnostic);
    }

    g_autofree char *text = words_join(lines, "\n");
    return !lines->len || gs_error(error, "%s", text);
}

CXTranslationUnit syntax_parse(const char *path, const char *text, const GPtrArray *flags,
                               GError **error)
{
    static CXIndex index;
    static char *c_library;
    g_autofree char *runtime = data_path("sw/runtime");
    g_autofree char *on_disk = NULL;
    g_autoptr(GPtrArray) words = words_new();
    g_auto(CXTranslationUnit) unit = NULL;

    if (!text && !g_file_get_contents(path, &on_disk, NULL, error))
        return NULL;
    if (!c_library && !(c_library = find_c_library(error)))
        return NULL;
    if (!index)
        index = clang_createIndex(false, false);

    words_add(words, "-xc", "--target=riscv32-unknown-elf", "-march=rv32im", "-mabi=ilp32",
              "-Werror=implicit-function-declaration", "-isystem", c_library, "-isystem",
              CLANG_HEADERS, NULL);
    if (flags)
        words_add_all(words, flags);
    words_add(words, "-I", runtime, NULL);

    text = text ? text : on_disk;
    struct CXUnsavedFile file = {path, text, strlen(text)};
    if (clang_parseTranslationUnit2(index, path, (const char *const *)words->pdata, (int)words->len,
                                    &file, 1, CXTranslationUnit_DetailedPreprocessingRecord,
                                    &unit) != CXError_Success) {
        (void)gs_error(error, "%s: libclang cannot parse this file with these options", path);
        return NULL;
    }
    return is_free_of_errors(unit, error) ? g_steal_pointer(&unit) : NULL;
}

void syntax_free(CXTranslationUnit unit)
{
    clang_disposeTranslationUnit(unit);
}

static enum CXChildVisitResult append_child(CXCursor child, CXCursor parent, CXClientData children)
{
    (void)parent;
    g_array_append_val(children, child);
    return CXChildVisit_Continue;
}

GArray *syntax_children(CXCursor cursor)
{
    GArray *children = g_array_new(FALSE, FALSE, sizeof(CXCursor));

    clang_visitChildren(cursor, append_child, children);
    return children;
}

CXCursor syntax_child(CXCursor cursor, unsigned index)
{
    g_autoptr(GArray) children = syntax_children(cursor);

    return index < children->len ? g_array_index(children, CXCursor, index) : clang_getNullCursor();
}

const char *syntax_intern(CXString string)
{
    const char *text = clang_getCString(string);
    const char *interned = g_intern_string(text ? text : "");

    clang_disposeString(string);
    return interned;
}

const char *syntax_name(CXCursor cursor)
{
    return syntax_intern(clang_getCursorSpelling(cursor));
}

struct span syntax_span(CXCursor cursor)
{
    CXSourceRange range = clang_getCursorExtent(cursor);
    struct span span;

    clang_getExpansionLocation(clang_getRangeStart(range), NULL, NULL, NULL, &span.start);
    clang_getExpansionLocation(clang_getRangeEnd(range), NULL, NULL, NULL, &span.end);

    // A cursor that ends in a macro's argument is given the macro's start as its end.
    CXTranslationUnit unit = clang_Cursor_getTranslationUnit(cursor);
    CXFile file;
    unsigned spelled_end;

    clang_getFileLocation(clang_getRangeEnd(range), &file, NULL, NULL, &spelled_end);
    if (spelled_end != span.end) {
        CXCursor macro = clang_getCursor(unit, clang_getLocationForOffset(unit, file, span.end));

        clang_getExpansionLocation(clang_getRangeEnd(clang_getCursorExtent(macro)), NULL, NULL,
                                   NULL, &span.end);
    }
    return span;
}

char *syntax_text(CXCursor cursor)
{
    struct span span = syntax_span(cursor);
    CXFile file;

    clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, NULL);
    const char *text = clang_getFileContents(clang_Cursor_getTranslationUnit(cursor), file, NULL);
    return g_strndup(text + span.start, span.end - span.start);
}

bool syntax_error(CXCursor cursor, GError **error, const char *format, ...)
{
    CXString file;
    unsigned line;
    va_list arguments;

    clang_getPresumedLocation(clang_getCursorLocation(cursor), &file, &line, NULL);
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return gs_error(error, "%s:%u: %s", syntax_intern(file), line, message);
}
