// Which variable is computed from which, in the C++ that a model runs each cycle, tracing aside.

#ifndef BUILDER_DATAFLOW_H
#define BUILDER_DATAFLOW_H

#include <goldstep/formats/error.h>

struct flow {
    GHashTable *sources; // a set of struct flow: what its values, and their conditions, read
    bool takes_data;     // is given more than constants
    bool bounds_a_loop;
    bool is_known; // for the caller to set
};

// A struct flow for each variable that the code names, by its path in the model's state, such as
// "TOP__a__DOT__b.count". Returns NULL with *error set. The caller must g_hash_table_unref() it.
GHashTable *dataflow_read(const char *folder, GError **error);

// Whether it is computed from itself, by way of variables that are not known.
bool dataflow_feeds_itself(const struct flow *variable);

// For the matches of a pattern that starts from the top of the text.
#define FOR_MATCHES(match, regex, text)                                        \
    for (g_regex_match(regex, text, 0, &(match)); g_match_info_matches(match); \
         g_match_info_next(match, NULL))

static inline GRegex *code_pattern(const char *text)
{
    return g_regex_new(text, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_OPTIMIZE, 0, NULL);
}

#endif
