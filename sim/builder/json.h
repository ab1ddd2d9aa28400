// Small conveniences over Jansson.

#ifndef BUILDER_JSON_H
#define BUILDER_JSON_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

// A member's value, or "" or 0 if the object is NULL or lacks it.
static inline const char *json_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));

    return text ? text : "";
}

static inline json_int_t json_whole(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static inline void json_add(json_t *object, const char *key, json_int_t amount)
{
    json_object_set_new(object, key, json_integer(json_whole(object, key) + amount));
}

static inline bool json_says(const json_t *object, const char *key, const char *text)
{
    return strcmp(json_text(object, key), text) == 0;
}

static inline void json_copy_members(json_t *to, const json_t *from, const char *const *keys)
{
    for (; *keys; keys++)
        json_object_set(to, *keys, json_object_get(from, *keys));
}

// Those of the members named that `from` has.
#define JSON_COPY(to, from, ...) \
    json_copy_members(to, from, (const char *const[]){__VA_ARGS__, NULL})

// A string from bytes that need not be UTF-8, as paths and compilers' messages need not.
static inline json_t *json_from_bytes(const char *bytes)
{
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);

    return json_string(valid);
}

#endif
