#include <goldstep/formats/options.h>

#include <string.h>

struct gs_options {
    GPtrArray *words; // each NAME=VALUE
};

struct gs_options *gs_options_new(void)
{
    struct gs_options *options = g_new(struct gs_options, 1);

    options->words = g_ptr_array_new_with_free_func(g_free);
    return options;
}

struct gs_options *gs_options_without(const struct gs_options *options, const char *const *names)
{
    struct gs_options *copy = gs_options_new();

    for (guint i = 0; i < options->words->len; i++) {
        const char *word = options->words->pdata[i];
        g_autofree char *name = g_strndup(word, strcspn(word, "="));

        if (!g_strv_contains(names, name))
            g_ptr_array_add(copy->words, g_strdup(word));
    }
    return copy;
}

struct gs_options *gs_options_copy(const struct gs_options *options)
{
    return gs_options_without(options, (const char *const[]){NULL});
}

struct gs_options *gs_options_parse(const char *text, GError **error)
{
    g_auto(GStrv) words = NULL;

    if (*text && !g_shell_parse_argv(text, NULL, &words, error))
        return NULL;

    struct gs_options *options = gs_options_new();
    for (char **word = words; word && *word; word++)
        g_ptr_array_add(options->words, g_strconcat(*word, strchr(*word, '=') ? "" : "=", NULL));
    return options;
}

void gs_options_free(struct gs_options *options)
{
    if (options)
        g_ptr_array_unref(options->words);
    g_free(options);
}

char *gs_options_format(const struct gs_options *options)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < options->words->len; i++) {
        g_autofree char *quoted = g_shell_quote(options->words->pdata[i]);
        g_string_append_printf(text, "%s%s", i ? " " : "", quoted);
    }
    return g_string_free(text, FALSE);
}

void gs_options_add(struct gs_options *options, const char *name, const char *format, ...)
{
    GString *word = g_string_new(name);
    va_list arguments;

    g_string_append_c(word, '=');
    va_start(arguments, format);
    g_string_append_vprintf(word, format, arguments);
    va_end(arguments);
    g_ptr_array_add(options->words, g_string_free(word, FALSE));
}

static const char *value_at(const struct gs_options *options, guint position, const char *name)
{
    const char *word = options->words->pdata[position];
    size_t length = strlen(name);

    return strncmp(word, name, length) == 0 && word[length] == '=' ? word + length + 1 : NULL;
}

const char *gs_options_get(const struct gs_options *options, const char *name)
{
    const char *value = NULL;

    for (guint i = options->words->len; i > 0 && !value; i--)
        value = value_at(options, i - 1, name);
    return value;
}

const char *gs_options_nth(const struct gs_options *options, const char *name, size_t index)
{
    for (guint i = 0; i < options->words->len; i++) {
        const char *value = value_at(options, i, name);
        if (value && index-- == 0)
            return value;
    }
    return NULL;
}

static const char *dashes(const char *name)
{
    return name[1] ? "--" : "-";
}

bool gs_options_integer(const struct gs_options *options, const char *name, int64_t low,
                        int64_t high, int64_t *value, GError **error)
{
    const char *text = gs_options_get(options, name);

    if (!text || g_ascii_string_to_signed(text, 10, low, high, value, NULL))
        return true;
    return gs_error(error,
                    "%s%s takes a whole number from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT
                    ", not '%s'",
                    dashes(name), name, low, high, text);
}

bool gs_options_real(const struct gs_options *options, const char *name, double low, double high,
                     double *value, GError **error)
{
    const char *text = gs_options_get(options, name);
    char *end = NULL;

    if (!text)
        return true;

    double parsed = g_ascii_strtod(text, &end);
    if (end == text || *end || !(parsed >= low && parsed <= high))
        return gs_error(error, "%s%s takes a number from %g to %g, not '%s'", dashes(name), name,
                        low, high, text);
    *value = parsed;
    return true;
}
