#include "spans.h"

static unsigned past_comment(const char *text, unsigned at)
{
    if (strncmp(text + at, "/*", 2) == 0)
        return strstr(text + at + 2, "*/") + 2 - text;
    return strncmp(text + at, "//", 2) == 0 ? at + strcspn(text + at, "\r\n") : at;
}

struct span span_through(const char *text, struct span span, char mark)
{
    unsigned at = span.end;

    while (g_ascii_isspace(text[at]) || past_comment(text, at) != at)
        at = MAX(at + 1, past_comment(text, at));
    return text[at] == mark ? (struct span){span.start, at + 1} : span;
}

static unsigned before_blanks(const char *text, unsigned at)
{
    while (at && strchr(" \t\r", text[at - 1]))
        at--;
    return at;
}

static bool starts_line(const char *text, unsigned at)
{
    at = before_blanks(text, at);
    return !at || text[at - 1] == '\n';
}

// The start of a comment that ends the line above and has its lines to itself, or else `at`.
static unsigned comment_above(const char *text, unsigned at)
{
    unsigned line = before_blanks(text, at);
    unsigned end = line && text[line - 1] == '\n' ? before_blanks(text, line - 1) : 0;

    if (end < 4 || strncmp(text + end - 2, "*/", 2) != 0)
        return at;

    // A comment may hold "/*" again, so take the first since the previous one closed.
    const char *previous = g_strrstr_len(text, end - 2, "*/");
    const char *opening = strstr(previous ? previous + 2 : text, "/*");
    bool is_own = opening && opening < text + end && starts_line(text, opening - text) &&
                  !g_str_has_prefix(opening, "/* End of "); // which closes what stands above it
    return is_own ? opening - text : at;
}

struct span span_with_comments(const char *text, struct span span)
{
    unsigned next = span.end + strspn(text + span.end, " \t");

    while (comment_above(text, span.start) != span.start)
        span.start = comment_above(text, span.start);
    if (past_comment(text, next) != next)
        span.end = past_comment(text, next);
    return span;
}

static unsigned past_blank_line(const char *text, unsigned at)
{
    unsigned end = at + strspn(text + at, " \t\r");

    return text[end] == '\n' ? end + 1 : at;
}

struct span span_to_remove(const char *text, struct span span)
{
    span = span_with_comments(text, span);
    if (!starts_line(text, span.start) || past_blank_line(text, span.end) == span.end)
        return span;

    struct span lines = {before_blanks(text, span.start), past_blank_line(text, span.end)};
    if (lines.start && starts_line(text, lines.start - 1))
        lines.end = past_blank_line(text, lines.end);
    return lines;
}
