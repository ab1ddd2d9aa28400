#include "builder/words.h"

GPtrArray *words_new(void)
{
    return g_ptr_array_new_null_terminated(8, g_free, TRUE);
}

void words_add(GPtrArray *words, const char *first, ...)
{
    va_list more;

    va_start(more, first);
    for (const char *word = first; word; word = va_arg(more, const char *))
        g_ptr_array_add(words, g_strdup(word));
    va_end(more);
}

void words_addf(GPtrArray *words, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_ptr_array_add(words, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void words_add_all(GPtrArray *words, const GPtrArray *more)
{
    for (guint i = 0; i < more->len; i++)
        words_add(words, more->pdata[i], NULL);
}

void words_add_once(GPtrArray *words, const char *word)
{
    if (!words_contain(words, word))
        words_add(words, word, NULL);
}

bool words_add_split(GPtrArray *words, const char *text, GError **error)
{
    g_auto(GStrv) split = NULL;

    if (text[strspn(text, " \t\n")] && !g_shell_parse_argv(text, NULL, &split, error))
        return false;
    for (char **word = split; word && *word; word++)
        words_add(words, *word, NULL);
    return true;
}

bool words_contain(const GPtrArray *words, const char *word)
{
    return g_ptr_array_find_with_equal_func((GPtrArray *)words, word, g_str_equal, NULL);
}

char *words_join(const GPtrArray *words, const char *separator)
{
    return words->len ? g_strjoinv(separator, (char **)words->pdata) : g_strdup("");
}

static int by_name(const void *one, const void *other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

void words_sort(GPtrArray *words)
{
    g_ptr_array_sort(words, by_name);
}
