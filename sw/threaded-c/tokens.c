#include "threaded-c/tokens.h"

// A longer gap takes a #line directive.
enum { MOST_BLANK_LINES = 2 };

#define QUOTED(quote) "(?:u8|[LuU])?" quote "(?:[^" quote "\\\\]++|\\\\.)*+" quote
#define NUMBER "\\.?\\d(?:[eEpP][-+]|[\\w.])*"
#define NAME "[\\w$\\\\\\x80-\\xff]+"
#define TOKEN "(\\s*)(^#.*|" QUOTED("\"") "|" QUOTED("'") "|" NUMBER "|" NAME "|\\S)"

const char *spell(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_intern_string(text);
}

static const char *group(const GMatchInfo *match, int number)
{
    g_autofree char *text = g_match_info_fetch(match, number);

    return g_intern_string(text);
}

static bool match_brackets(struct run tokens, GError **error)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();

    FOR_TOKENS (token, tokens) {
        if (token_is_any(token, "( [ {"))
            g_ptr_array_add(open, token);
        if (!token_is_any(token, ") ] }"))
            continue;
        if (!open->len)
            return token_error(token, error, "this '%s' closes nothing", token->text);

        struct token *opening = g_ptr_array_steal_index(open, open->len - 1);
        if (!strstr("() [] {}", spell("%s%s", opening->text, token->text)))
            return token_error(token, error, "this '%s' does not match the '%s' of line %u",
                               token->text, opening->text, opening->line);
        opening->partner = token;
        token->partner = opening;
    }
    return !open->len || token_error(open->pdata[open->len - 1], error, "a bracket is left open");
}

bool tokens_read(const char *text, struct run *tokens, GError **error)
{
    g_autoptr(GRegex) marker = g_regex_new("^# (\\d+) \"(.*)\"", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) pattern = g_regex_new(TOKEN, G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GArray *row = g_array_new(FALSE, FALSE, sizeof(struct token));
    struct token empty = {.text = "", .probe = "", .output = "", .space = "", .file = ""};
    struct token next = empty;

    g_array_append_val(row, empty);
    for (char **line = lines; *line; line++) {
        g_autoptr(GMatchInfo) place = NULL, match = NULL;

        if (g_regex_match(marker, *line, 0, &place)) {
            g_autofree char *file = g_strcompress(group(place, 2));

            next.line = g_ascii_strtoull(group(place, 1), NULL, 10);
            next.file = g_intern_string(file);
            continue;
        }
        for (g_regex_match(pattern, *line, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            next.space = group(match, 1);
            next.text = next.probe = next.output = group(match, 2);
            g_array_append_val(row, next);
            empty.file = next.file;
            empty.line = next.line;
        }
        next.line++;
    }
    g_array_append_val(row, empty);

    unsigned count = row->len;
    struct token *all = (struct token *)g_array_free(row, FALSE);
    *tokens = (struct run){all + 1, all + count - 1};
    return match_brackets(*tokens, error);
}

bool token_is(const struct token *token, const char *text)
{
    return g_str_equal(token->text, text);
}

bool token_is_any(const struct token *token, const char *words)
{
    while (*words) {
        size_t length = strcspn(words, " ");

        if (strncmp(token->text, words, length) == 0 && !token->text[length])
            return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

bool token_is_name(const struct token *token)
{
    char first = token->text[0];

    return (g_ascii_isalpha(first) || first == '_' || first == '\\') &&
           !strpbrk(token->text, "\"'");
}

bool token_is_directive(const struct token *token)
{
    return token->text[0] == '#';
}

struct token *token_skip(struct token *token)
{
    return (token->partner && token->partner > token ? token->partner : token) + 1;
}

const char *token_place(const struct token *token)
{
    g_autofree char *file = g_strescape(token->file, NULL);

    return spell("#line %u \"%s\"", MAX(token->line, 1), file);
}

bool token_error(const struct token *token, GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return gs_error(error, "%s:%u: %s", token->file, token->line, message);
}

struct run run_inside(struct token *opening_bracket)
{
    return (struct run){opening_bracket + 1, opening_bracket->partner};
}

bool run_is_empty(struct run run)
{
    return run.first == run.end;
}

bool run_holds(struct run run, const struct token *token)
{
    return !run_is_empty(run) && run.first <= token && token < run.end;
}

struct token *run_find(struct run run, const char *text)
{
    struct token *token = run.first;

    while (token < run.end && !token_is(token, text))
        token = token_skip(token);
    return MIN(token, run.end);
}

GArray *run_split(struct run run)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(struct run));

    for (struct run rest = run; !run_is_empty(run) && rest.first <= rest.end;) {
        struct run part = {rest.first, run_find(rest, ",")};

        g_array_append_val(parts, part);
        rest.first = part.end + 1;
    }
    return parts;
}

void run_erase(struct run run)
{
    FOR_TOKENS (token, run)
        token->output = "";
}

const char *run_phrase(struct run run)
{
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_spaced = false;

    FOR_TOKENS (token, run) {
        is_spaced |= *token->space || token->line != token[-1].line;
        if (!*token->output || token_is_directive(token))
            continue;
        g_string_append_printf(text, "%s%s", is_spaced && text->len ? " " : "", token->output);
        is_spaced = false;
    }
    return g_intern_string(text->str);
}

static bool are_on_one_line(const struct token *token, const struct token *other)
{
    return token->file == other->file && token->line == other->line && !token_is_directive(token) &&
           !token_is_directive(other);
}

// Moves from the line of `last`, which may be NULL, to that of the token.
static void start_line(GString *text, const struct token *last, const struct token *token)
{
    if (last && last->file == token->file && token->line > last->line &&
        token->line <= last->line + 1 + MOST_BLANK_LINES) {
        for (unsigned line = last->line; line < token->line; line++)
            g_string_append_c(text, '\n');
    } else {
        g_string_append_printf(text, "%s%s\n", last ? "\n" : "", token_place(token));
    }
    while (are_on_one_line(token - 1, token))
        token--;
    g_string_append(text, token->space);
}

static const char *lay_out(struct run run, bool is_probe)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const struct token *last = NULL;
    bool is_spaced = false;

    FOR_TOKENS (token, run) {
        const char *spelling = is_probe ? token->probe : token->output;

        is_spaced |= *token->space != '\0';
        if (*spelling) {
            if (!last || !are_on_one_line(last, token))
                start_line(text, last, token);
            else if (is_spaced)
                g_string_append_c(text, ' ');
            last = token;
            is_spaced = false;
        }
        if (is_probe)
            token->offset = text->len;
        g_string_append(text, spelling);
    }
    return g_intern_string(text->str);
}

const char *run_lines(struct run run)
{
    return lay_out(run, false);
}

const char *run_probe(struct run run)
{
    return lay_out(run, true);
}

struct token *run_token_at(struct run run, unsigned offset)
{
    while (run.end - run.first > 1) {
        struct token *middle = run.first + (run.end - run.first) / 2;

        if (middle->offset <= offset)
            run.first = middle;
        else
            run.end = middle;
    }
    return run.first;
}
