// Two passes of GCC's preprocessor: the first obeys the directives, and the second, which sees none
// of the system's headers, expands the macros.

#include "threaded-c/preprocess.h"

#include "builder/command.h"
#include "builder/files.h"

// The second pass copies a pragma that it does not know.
#define DISGUISE "#pragma threaded_c "

static bool matches(const char *pattern, const char *line)
{
    return g_regex_match_simple(pattern, line, G_REGEX_RAW, 0);
}

static bool is_marker(const char *line)
{
    return g_str_has_prefix(line, "# ") && matches("^# \\d+ \".*\"( [1-4])*$", line);
}

// A marker ends with flags: 1 on entering a file, and 3 in a system header.
static bool has_flag(const char *marker, char flag)
{
    return strchr(strrchr(marker, '"'), flag);
}

// `lines` starts at an #include. A header that is met again is not entered, and so is known only by
// its name.
static bool includes_system_header(char **lines, const char *directive, GPtrArray *own_includes)
{
    while (*++lines && is_marker(*lines)) {
        if (!has_flag(*lines, '1'))
            continue;
        if (has_flag(*lines, '3'))
            return true;
        words_add_once(own_includes, directive);
        return false;
    }
    return strchr(directive, '<') && !words_contain(own_includes, directive);
}

static char *without_system_headers(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GPtrArray) own_includes = words_new();
    GString *own = g_string_new(NULL);
    bool is_own = true;

    for (char **line = lines; *line; line++) {
        if (is_marker(*line))
            is_own = !has_flag(*line, '3') && !strstr(*line, "\"<built-in>\"");
        if (!is_own)
            continue;

        const char *directive = strstr(*line, "#include");
        if (is_marker(*line)) {
            g_string_append_len(own, *line, strrchr(*line, '"') + 1 - *line);
        } else if (directive && matches("^(.*\\*/)?\\s*#include [<\"][^*]*[>\"]$", *line)) {
            g_string_append_len(own, *line, directive - *line);
            if (includes_system_header(line, directive, own_includes))
                g_string_append_printf(own, DISGUISE "%s", directive);
        } else {
            g_string_append(own, *line);
        }
        g_string_append_c(own, '\n');
    }
    return g_string_free(own, FALSE);
}

// Whether a #define or #undef still matters once the program's macros are expanded: one that the
// system's headers read, or one that removes a macro of theirs.
static bool concerns_system(const char *directive, GPtrArray *own_macros)
{
    const char *start = strchr(directive, ' ') + 1;
    g_autofree char *name = g_strndup(start, strcspn(start, " ("));

    if (matches("^(NDEBUG|_[A-Z_]+_SOURCE|__STDC_WANT_\\w+)$", name))
        return true;
    if (g_str_has_prefix(directive, "#define"))
        words_add_once(own_macros, name);
    return !words_contain(own_macros, name);
}

static char *without_own_macros(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GPtrArray) own_macros = words_new();
    GString *result = g_string_new(NULL);

    for (char **line = lines; *line; line++) {
        bool is_macro = g_str_has_prefix(*line, "#define ") || g_str_has_prefix(*line, "#undef ");

        if (g_str_has_prefix(*line, DISGUISE))
            g_string_append(result, *line + strlen(DISGUISE));
        else if (!is_macro || concerns_system(*line, own_macros))
            g_string_append(result, *line);
        g_string_append_c(result, '\n');
    }
    return g_string_free(result, FALSE);
}

static char *output_of(const GPtrArray *command, GError **error)
{
    char *output = NULL;

    return command_run(command, "Preprocessing", &output, NULL, error) ? output : NULL;
}

static char *expand_macros(const GPtrArray *preprocessor, const char *text, GError **error)
{
    g_autofree char *folder = folder_make_scratch(g_get_tmp_dir(), error);
    g_autoptr(GPtrArray) command = words_new();
    char *expanded = NULL;

    if (folder && file_write(folder, "own.c", text, error)) {
        words_add_all(command, preprocessor);
        words_add(command, "-dD", "-undef", "-nostdinc", NULL);
        words_addf(command, "%s/own.c", folder);
        expanded = output_of(command, error);
    }
    folder_remove(folder);
    return expanded;
}

// The preprocessor would pass a NUL on, and so cut its output short.
static bool is_text(const char *path, GError **error)
{
    g_autofree char *bytes = NULL;
    size_t size = 0;
    unsigned line = 1;

    if (!g_file_get_contents(path, &bytes, &size, error))
        return false;
    for (const char *at = bytes; *at; at++)
        line += *at == '\n';
    return strlen(bytes) == size ||
           gs_error(error,
                    "%s:%u: a NUL byte, as in UTF-16 or binary data; save the program as UTF-8",
                    path, line);
}

char *preprocess(const char *path, const GPtrArray *flags, GError **error)
{
    g_autofree char *gcc = command_find("riscv64-unknown-elf-gcc", "RISCV_CC", error);
    g_autofree char *runtime = data_path("sw/runtime");
    g_autoptr(GPtrArray) preprocessor = words_new();
    g_autoptr(GPtrArray) command = words_new();

    if (!gcc || !is_text(path, error))
        return NULL;
    words_add(preprocessor, gcc, "-E", "-xc", "-w", "-fno-show-column",
              "-fno-diagnostics-show-caret", NULL);
    words_add_all(command, preprocessor);
    words_add(command, "-march=rv32im", "-misa-spec=2.2", "-mabi=ilp32", "--specs=picolibc.specs",
              "-fdirectives-only", "-dI", "-isystem", runtime, NULL);
    words_add_all(command, flags);
    words_add(command, path, NULL);

    g_autofree char *whole = output_of(command, error);
    g_autofree char *own = whole ? without_system_headers(whole) : NULL;
    g_autofree char *expanded = own ? expand_macros(preprocessor, own, error) : NULL;
    return expanded ? without_own_macros(expanded) : NULL;
}
