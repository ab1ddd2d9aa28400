#include "harness/buses/channel.h"

// In a run with stalls, ready waits for valid on the first beat, and then on one in this many.
enum { SHY_ODDS = 8 };

struct gs_signal payload_add(struct payload *payload, struct gs_sim *sim, struct gs_signal signal)
{
    if (!signal.width)
        return signal;
    g_assert(payload->count < MOST_FIELDS);
    payload->sim = sim;
    payload->noise = gs_agent_noise(sim);
    payload->fields[payload->count++] = signal;
    payload->held = mask_of(sim, payload->fields, payload->count, signal.direction);
    payload->slices = slices_of(sim, payload->held, signal.direction);
    return signal;
}

void payload_hold(struct payload *payload)
{
    for (size_t i = 0; i < payload->slices.count; i++) {
        size_t word = payload->slices.at[i].word;

        payload->held[word] = payload->sim->out[word];
    }
}

static uint64_t changes_in(const struct payload *payload, size_t word)
{
    return (payload->held[word] ^ payload->sim->out[word]) & ~payload->sim->ignored[word];
}

static _Noreturn void fail_changed(const struct payload *payload, size_t bit, const char *answer)
{
    const struct gs_signal *field = payload->fields;

    while (bit < field->bit || bit >= field->bit + field->width)
        field++;

    g_autofree char *was = compare_value_words(*field, payload->held);
    g_autofree char *is = compare_value_words(*field, payload->sim->out);
    gs_agent_fail(payload->sim, GS_PROTOCOL, field, "%s changed from %s to %s before %s came",
                  field->name, was, is, answer);
}

void payload_require_held(const struct payload *payload, const char *answer)
{
    for (size_t i = 0; i < payload->slices.count; i++) {
        struct slice slice = payload->slices.at[i];
        uint64_t changes = changes_in(payload, slice.word) & slice.mask;

        if (changes)
            fail_changed(payload, 64 * slice.word + (size_t)__builtin_ctzll(changes), answer);
    }
}

static struct gs_signal find(const struct channel *channel, struct binding *binding,
                             const char *name, enum gs_direction direction, enum need need,
                             unsigned widest)
{
    g_auto(GStrv) stems = g_strsplit(channel->stems, "|", -1);
    g_autofree char *separator = g_strconcat(name, "|", NULL);
    g_autofree char *all_but_last = g_strjoinv(separator, stems);
    g_autofree char *role = g_strconcat(all_but_last, name, NULL);

    return binding_find(binding, role, direction, need, widest);
}

void channel_bind(struct channel *channel, struct binding *binding, const char *stems,
                  enum gs_direction direction, enum need ready)
{
    struct gs_sim *sim = binding->sim;

    channel->sim = sim;
    channel->stems = stems;
    channel->valid_signal = find(channel, binding, "valid", direction, REQUIRED, 1);
    channel->ready_signal = find(channel, binding, "ready", opposite(direction), ready, 1);
    channel->valid = flag_of(sim, &channel->valid_signal);
    channel->ready = flag_of(sim, &channel->ready_signal);
    channel->awaited = (direction == GS_INPUT ? channel->ready_signal : channel->valid_signal).name;
    if (direction == GS_OUTPUT && channel->ready_signal.width)
        channel->awaited_shyly =
            sim_keep(sim, g_strdup_printf("%s, which must not wait for %s", channel->awaited,
                                          channel->ready_signal.name));
    gs_agent_has_ready(sim, channel->ready_signal.width);
    channel_reset(channel);
}

struct gs_signal channel_field(struct channel *channel, struct binding *binding, const char *name,
                               enum need need, unsigned widest)
{
    return payload_add(&channel->payload, channel->sim,
                       find(channel, binding, name, channel->valid_signal.direction, need, widest));
}

void channel_reset(struct channel *channel)
{
    channel->is_holding = false;
    channel->is_waking = true;
    channel->is_shy = channel->awaited_shyly && gs_agent_noise(channel->sim);
}

bool channel_examine(struct channel *channel)
{
    struct gs_random *noise = gs_agent_noise(channel->sim);

    if (!flag_get(channel->valid))
        gs_agent_fail(channel->sim, GS_PROTOCOL, &channel->valid_signal, "%s fell before %s came",
                      channel->valid_signal.name, channel->ready_signal.name);
    if (channel->is_holding)
        payload_require_held(&channel->payload, channel->ready_signal.name);

    channel->is_holding = !flag_get(channel->ready);
    if (channel->is_holding)
        payload_hold(&channel->payload);
    else if (noise && channel->awaited_shyly)
        channel->is_shy = gs_random_below(noise, SHY_ODDS) == 0;
    return !channel->is_holding;
}
