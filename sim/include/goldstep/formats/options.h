// Named values in the order given, as on a command line. They carry a run's options from the
// command to a block's plan, and on to the check program, where they are its request.

#ifndef GOLDSTEP_FORMATS_OPTIONS_H
#define GOLDSTEP_FORMATS_OPTIONS_H

#include <goldstep/formats/error.h>
#include <stdint.h>

struct gs_options;

// The caller must gs_options_free() what these four return.
struct gs_options *gs_options_new(void);
struct gs_options *gs_options_copy(const struct gs_options *options);
// Reads NAME=VALUE words with shell quoting. Returns NULL with *error set.
struct gs_options *gs_options_parse(const char *text, GError **error);

// A copy, less the options with these names. NULL ends the list.
struct gs_options *gs_options_without(const struct gs_options *options, const char *const *names);

// Accepts NULL.
void gs_options_free(struct gs_options *options);

// The text that gs_options_parse() reads. The caller must g_free() it.
char *gs_options_format(const struct gs_options *options);

// An option that takes no value has the value "".
void gs_options_add(struct gs_options *options, const char *name, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

// The last value given for the name, or NULL.
const char *gs_options_get(const struct gs_options *options, const char *name);

// The values in order, for an option that may be repeated; NULL past the last.
const char *gs_options_nth(const struct gs_options *options, const char *name, size_t index);

// These leave *value alone if the option is absent, and fail if it is not a number in range.
bool gs_options_integer(const struct gs_options *options, const char *name, int64_t low,
                        int64_t high, int64_t *value, GError **error);
bool gs_options_real(const struct gs_options *options, const char *name, double low, double high,
                     double *value, GError **error);

#endif
