#include "harness/state.h"

#include <stdio.h>
#include <stdlib.h>

static void *read_request(void *unused)
{
    const char *text = getenv("GOLDSTEP_REQUEST");
    GError *error = NULL;
    struct gs_options *request = gs_options_parse(text ? text : "", &error);

    (void)unused;
    if (!request) { // so there is nowhere to write a verdict
        fprintf(stderr, "GOLDSTEP_REQUEST: %s\n", error->message);
        exit(2);
    }
    return request;
}

const struct gs_options *gs_request(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, read_request, NULL);
}

static int64_t requested_integer(const char *name, int64_t lowest, int64_t value)
{
    GError *error = NULL;

    gs_options_integer(gs_request(), name, lowest, INT64_MAX, &value, &error);
    gs_abandon_on(error);
    return value;
}

uint64_t gs_request_count(const char *name, uint64_t otherwise)
{
    return (uint64_t)requested_integer(name, 0, (int64_t)otherwise);
}

int64_t request_cycle(const char *name, int64_t otherwise)
{
    return requested_integer(name, INT64_MIN, otherwise);
}

bool gs_request_is_primary(void)
{
    return !gs_options_get(gs_request(), "secondary");
}

bool gs_request_wants_json(void)
{
    return gs_options_get(gs_request(), "json");
}
