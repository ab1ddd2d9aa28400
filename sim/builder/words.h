// Lists of strings that own their strings: command lines, paths, recipes.

#ifndef BUILDER_WORDS_H
#define BUILDER_WORDS_H

#include <goldstep/formats/error.h>

// NULL-terminated, so that pdata serves as an argv. The caller must g_ptr_array_unref() it.
GPtrArray *words_new(void);

// These copy what they are given.
void words_add(GPtrArray *words, const char *first, ...) G_GNUC_NULL_TERMINATED;
void words_addf(GPtrArray *words, const char *format, ...) G_GNUC_PRINTF(2, 3);
void words_add_all(GPtrArray *words, const GPtrArray *more);
void words_add_once(GPtrArray *words, const char *word);

// Splits as a shell would, without expanding anything.
bool words_add_split(GPtrArray *words, const char *text, GError **error);

bool words_contain(const GPtrArray *words, const char *word);
void words_sort(GPtrArray *words);

// The caller must g_free() the result.
char *words_join(const GPtrArray *words, const char *separator);

#endif
