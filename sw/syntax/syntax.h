// C for the mesh's cores, parsed by libclang.

#ifndef SYNTAX_SYNTAX_H
#define SYNTAX_SYNTAX_H

#include <clang-c/Index.h>
#include <goldstep/formats/error.h>

// Bytes of a file, from `start` up to but not including `end`.
struct span {
    unsigned start, end;
};

// Parses the file as the cores' compiler would see it, with its types, picolibc and the runtime's
// headers. `text`, unless NULL, stands in for the file's contents. `flags` are further words for
// the compiler, such as -D and -I, or NULL. Macros and includes appear among the unit's children.
//
// Returns NULL, with *error naming the file and line of each error. The caller must syntax_free()
// it.
CXTranslationUnit syntax_parse(const char *path, const char *text, const GPtrArray *flags,
                               GError **error);

// Accepts NULL.
void syntax_free(CXTranslationUnit unit);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(CXTranslationUnit, syntax_free, NULL)

// An array of CXCursor. The caller must g_array_unref() it.
GArray *syntax_children(CXCursor cursor);

// A null cursor if there are too few.
CXCursor syntax_child(CXCursor cursor, unsigned index);

// Disposes of the string and returns an interned copy: equal texts give equal pointers.
const char *syntax_intern(CXString string);

// Interned.
const char *syntax_name(CXCursor cursor);

// Where the cursor stands in its file. Inside a macro, that is where the macro is used.
struct span syntax_span(CXCursor cursor);

// The text of that span. The caller must g_free() it.
char *syntax_text(CXCursor cursor);

// Sets *error to "FILE:LINE: message", and returns false.
bool syntax_error(CXCursor cursor, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

#endif
