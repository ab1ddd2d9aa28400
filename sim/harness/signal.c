#include "harness/state.h"

#include <stdio.h>

struct gs_signal gs_signal_of(struct gs_sim *sim, const struct gs_port *port)
{
    return (struct gs_signal){.name = port->name,
                              .port = port,
                              .words = gs_sim_ports(sim, port->direction),
                              .bit = port->bit,
                              .width = port->width,
                              .direction = port->direction,
                              .is_signed = port->is_signed};
}

const char *sim_keep(struct gs_sim *sim, char *text)
{
    g_ptr_array_add(sim->allocations, text);
    return text;
}

static const struct gs_port *find_port(const struct gs_model *model, const char *name)
{
    const struct gs_port *in_other_case = NULL;
    unsigned other_cases = 0;

    for (const struct gs_port *port = model->ports; port < model->ports + model->port_count;
         port++) {
        if (strcmp(port->name, name) == 0)
            return port;
        if (g_ascii_strcasecmp(port->name, name) == 0) {
            in_other_case = port;
            other_cases++;
        }
    }
    return other_cases == 1 ? in_other_case : NULL;
}

// NAME[BIT] or NAME[LEFT:RIGHT], by the indices that the port was declared with.
static bool find_bits(struct gs_sim *sim, const char *name, struct gs_signal *signal)
{
    g_autoptr(GRegex) form =
        g_regex_new("^(.+)\\[(-?\\d{1,9})(?::(-?\\d{1,9}))?\\]$", G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) pieces = g_regex_split(form, name, 0);
    const struct gs_port *port =
        g_strv_length(pieces) > 2 ? find_port(sim->model, pieces[1]) : NULL;

    if (!port || (uint32_t)ABS(port->left - port->right) + 1 != port->width)
        return false;

    int64_t way = port->left >= port->right ? 1 : -1;
    int64_t high = way * (g_ascii_strtoll(pieces[2], NULL, 10) - port->right);
    int64_t low = *pieces[3] ? way * (g_ascii_strtoll(pieces[3], NULL, 10) - port->right) : high;
    if (low < 0 || low > high || high >= port->width)
        return false;

    *signal = gs_signal_of(sim, port);
    signal->name = sim_keep(sim, g_strdup(name));
    signal->bit += (uint32_t)low;
    signal->width = (uint32_t)(high - low + 1);
    signal->is_signed &= signal->width == port->width;
    return true;
}

struct gs_signal gs_signal_find(struct gs_sim *sim, const char *name)
{
    const struct gs_port *port = find_port(sim->model, name);
    struct gs_signal signal = {.words = sim->in};

    if (port)
        return gs_signal_of(sim, port);
    find_bits(sim, name, &signal);
    return signal;
}

const char *gs_signal_names(struct gs_sim *sim, const struct gs_signal *signals, size_t count)
{
    enum { MOST_SHOWN = 24 };
    GString *names = g_string_new(count ? NULL : "none");

    for (size_t i = 0; i < MIN(count, MOST_SHOWN); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", signals[i].name);
    if (count > MOST_SHOWN)
        g_string_append_printf(names, " and %zu more", count - MOST_SHOWN);
    return sim_keep(sim, g_string_free(names, FALSE));
}

const struct gs_signal *gs_signal_list(struct gs_sim *sim, enum gs_direction direction,
                                       size_t *count)
{
    const struct gs_model *model = sim->model;
    struct gs_signal *signals = gs_sim_allocate(sim, model->port_count * sizeof *signals);

    *count = 0;
    for (size_t i = 0; i < model->port_count; i++) {
        struct gs_signal signal = gs_signal_of(sim, &model->ports[i]);

        if (signal.port->stored && signal.direction == direction &&
            !gs_signal_is_reserved(sim, &signal))
            signals[(*count)++] = signal;
    }
    return signals;
}

struct gs_signal gs_signal_require(struct gs_sim *sim, const char *name,
                                   enum gs_direction direction)
{
    struct gs_signal signal = gs_signal_find(sim, name);

    if (!signal.width || signal.direction != direction) {
        const char *kind = direction == GS_INPUT ? "input" : "output";
        size_t count;
        const struct gs_signal *choices = gs_signal_list(sim, direction, &count);

        gs_abandon("%s has no %s '%s'; its %ss are %s", sim->model->top, kind, name, kind,
                   gs_signal_names(sim, choices, count));
    }
    return signal;
}

// The length of the piece of a signal, at most a word, that starts `done` bits in.
static unsigned piece(const struct gs_signal *signal, uint32_t done)
{
    return MIN(signal->width - done, 64);
}

bool gs_signal_all(const struct gs_signal *signal)
{
    for (uint32_t done = 0; done < signal->width; done += 64)
        if (gs_bits_get(signal->words, signal->bit + done, piece(signal, done)) !=
            gs_mask(piece(signal, done)))
            return false;
    return true;
}

bool gs_signal_any(const struct gs_signal *signal)
{
    for (uint32_t done = 0; done < signal->width; done += 64)
        if (gs_bits_get(signal->words, signal->bit + done, piece(signal, done)))
            return true;
    return false;
}

bool gs_signal_is_reserved(struct gs_sim *sim, const struct gs_signal *signal)
{
    struct gs_signal reserved = gs_signal_within(*signal, sim->reserved);

    return signal->direction == GS_INPUT && gs_signal_all(&reserved);
}

void gs_signal_read(const struct gs_signal *signal, uint64_t *value)
{
    for (uint32_t done = 0; done < signal->width; done += 64)
        *value++ = gs_bits_get(signal->words, signal->bit + done, piece(signal, done));
}

void gs_signal_write(const struct gs_signal *signal, const uint64_t *value)
{
    if (signal->is_signed && signal->width <= 64) {
        gs_bits_set(signal->words, signal->bit, signal_span(signal),
                    (uint64_t)gs_sign_extend(*value, signal->width));
        return;
    }
    for (uint32_t done = 0; done < signal->width; done += 64)
        gs_bits_set(signal->words, signal->bit + done, piece(signal, done), *value++);
}

void gs_signal_fill(const struct gs_signal *signal, bool level)
{
    for (uint32_t done = 0; done < signal->width; done += 64)
        gs_bits_set(signal->words, signal->bit + done, piece(signal, done), level ? UINT64_MAX : 0);
}
