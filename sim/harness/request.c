#include <goldstep/report.h>
#include <goldstep/sim.h>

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

uint64_t gs_request_count(const char *name, uint64_t otherwise)
{
    int64_t value = (int64_t)otherwise;
    GError *error = NULL;

    gs_options_integer(gs_request(), name, 0, INT64_MAX, &value, &error);
    gs_abandon_on(error);
    return (uint64_t)value;
}

bool gs_request_is_primary(void)
{
    return !gs_options_get(gs_request(), "secondary");
}

bool gs_request_wants_json(void)
{
    return gs_options_get(gs_request(), "json");
}
