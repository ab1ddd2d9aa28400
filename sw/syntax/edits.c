#include "syntax/edits.h"

struct edit {
    struct span span;
    char *text;
};

static void edit_clear(void *edit)
{
    g_free(((struct edit *)edit)->text);
}

GArray *edits_new(void)
{
    GArray *edits = g_array_new(FALSE, FALSE, sizeof(struct edit));

    g_array_set_clear_func(edits, edit_clear);
    return edits;
}

void edits_replace(GArray *edits, struct span span, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    struct edit edit = {span, g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_array_append_val(edits, edit);
}

// By start; then insertions, then the widest.
static int compare_edits(const void *one, const void *other)
{
    struct span a = ((const struct edit *)one)->span;
    struct span b = ((const struct edit *)other)->span;

    if (a.start != b.start)
        return a.start < b.start ? -1 : 1;
    if (a.end == a.start || b.end == b.start)
        return (a.end > a.start) - (b.end > b.start);
    return (a.end < b.end) - (a.end > b.end);
}

char *edits_apply(GArray *edits, const char *text, struct span part)
{
    GString *result = g_string_new(NULL);
    unsigned copied = part.start;

    g_array_sort(edits, compare_edits);
    for (guint i = 0; i < edits->len; i++) {
        const struct edit *edit = &g_array_index(edits, struct edit, i);

        if (edit->span.start < copied || edit->span.end > part.end)
            continue;
        g_string_append_len(result, text + copied, edit->span.start - copied);
        g_string_append(result, edit->text);
        copied = edit->span.end;
    }
    g_string_append_len(result, text + copied, part.end - copied);
    return g_string_free(result, FALSE);
}
