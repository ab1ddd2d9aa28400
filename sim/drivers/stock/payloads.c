// What the prefixes of --stream have left out.

#include "drivers/stock/stock.h"

#include <goldstep/agent.h>

static bool is_handshake(const struct gs_signal *signal)
{
    return g_regex_match_simple("(valid|vld|ready|rdy)(_(i|o|in|out))?(\\[|$)", signal->name,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

// The ports of that direction that are neither payload nor handshake, each after the separator.
static char *other_ports(struct gs_sim *sim, enum gs_direction direction,
                         const struct gs_signal *payload, size_t payload_count, char separator)
{
    GString *names = g_string_new(NULL);
    size_t count;
    const struct gs_signal *ports = gs_signal_list(sim, direction, &count);

    for (const struct gs_signal *it = ports; it < ports + count; it++) {
        bool is_taken = is_handshake(it);

        for (size_t i = 0; i < payload_count; i++)
            is_taken |= payload[i].port == it->port;
        if (!is_taken)
            g_string_append_printf(names, "%c%s", separator, it->name);
    }
    return g_string_free(names, FALSE);
}

// With in_valid and out_valid, but a, b and sum, the prefixes find no payload: the design would be
// fed zeros, and pass on the count of its beats alone.
static void require_payload(struct gs_sim *sim, const char *spec, size_t payload_count,
                            enum gs_direction direction)
{
    g_autofree char *prefix = g_strndup(spec, strcspn(spec, "@"));
    g_autofree char *others = other_ports(sim, direction, NULL, 0, '+');
    const char *kind = direction == GS_INPUT ? "input" : "output";

    if (!*prefix && payload_count > 1)
        gs_agent_note(sim, "with no prefix, every %s is payload; +PORT+PORT names fewer", kind);
    if (!payload_count && *others && !strchr(prefix, '+'))
        gs_abandon("--stream: '%s' has no payload, as no other %s has that prefix. Name its "
                   "ports, as in '%s%s', or write '%s+' if it has none",
                   prefix, kind, prefix, others, prefix);
}

void payloads_review(struct gs_sim *sim, char *const *specs, const struct gs_source *source,
                     const struct gs_sink *sink)
{
    size_t count;
    const struct gs_signal *inputs = gs_source_payload(source, &count);
    g_autofree char *idle = other_ports(sim, GS_INPUT, inputs, count, ' ');

    require_payload(sim, specs[0], count, GS_INPUT);
    gs_sink_payload(sink, &count);
    require_payload(sim, specs[1], count, GS_OUTPUT);
    if (*idle)
        gs_agent_note(sim, "held at 0%s, unless --set says otherwise:%s",
                      gs_options_get(gs_request(), "setup") ? " after the setup" : "", idle);
}
