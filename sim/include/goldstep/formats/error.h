// The GError domain of every Goldstep failure. Its messages are complete sentences for the user,
// and start with the place ("taps.csv:3: ...") when there is one.

#ifndef GOLDSTEP_FORMATS_ERROR_H
#define GOLDSTEP_FORMATS_ERROR_H

#include <glib.h>
#include <stdbool.h>

// Sets *error, and returns false so that a caller can `return gs_error(error, ...)`.
#define gs_error(error, ...) \
    (g_set_error(error, g_quark_from_static_string("goldstep"), 0, __VA_ARGS__), false)

#endif
