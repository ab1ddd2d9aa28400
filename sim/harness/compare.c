// Judging outputs against expected values, and saying how they differ.

#include "harness/verdict.h"

#include <goldstep/formats/integer.h>

static void request_tolerance(struct gs_sim *sim, const char *setting)
{
    const char *equals = strrchr(setting, '=');
    guint64 allowed = 0;

    if (!equals || !g_ascii_string_to_unsigned(equals + 1, 10, 0, INT64_MAX, &allowed, NULL))
        gs_abandon("--tolerance takes PORT=N with a whole N, not '%s'", setting);

    g_autofree char *name = g_strndup(setting, (size_t)(equals - setting));
    gs_sim_tolerate(sim, name, allowed);
}

void compare_start(struct gs_sim *sim)
{
    const struct gs_model *model = sim->model;
    const char *value;

    sim->ignored = sim_new_ports(sim, GS_OUTPUT);
    sim->compared = sim_new_ports(sim, GS_OUTPUT);
    sim->expected = sim_new_ports(sim, GS_OUTPUT);
    sim->care = sim_new_ports(sim, GS_OUTPUT);
    sim->tolerances = g_array_new(FALSE, FALSE, sizeof(struct tolerance));
    sim->output_at = gs_sim_allocate(sim, model->out_size * sizeof *sim->output_at);
    for (const struct gs_port *port = model->ports; port < model->ports + model->port_count; port++)
        if (port->direction == GS_OUTPUT && port->stored)
            sim->output_at[port->bit / 8] = port;

    for (size_t i = 0; (value = gs_options_nth(gs_request(), "ignore", i)); i++)
        gs_sim_ignore(sim, value);
    for (size_t i = 0; (value = gs_options_nth(gs_request(), "tolerance", i)); i++)
        request_tolerance(sim, value);
}

// The output of that name or, for an array, its elements.
static GArray *outputs_named(struct gs_sim *sim, const char *name)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(struct gs_signal));
    g_autofree char *element = g_strconcat(name, "[", NULL);
    size_t count;
    const struct gs_signal *outputs = gs_signal_list(sim, GS_OUTPUT, &count);

    for (size_t i = 0; i < count; i++)
        if (g_str_has_prefix(outputs[i].name, element))
            g_array_append_val(found, outputs[i]);
    if (!found->len) {
        struct gs_signal signal = gs_signal_require(sim, name, GS_OUTPUT);
        g_array_append_val(found, signal);
    }
    return found;
}

void gs_sim_ignore(struct gs_sim *sim, const char *output)
{
    g_autoptr(GArray) signals = outputs_named(sim, output);

    for (guint i = 0; i < signals->len; i++) {
        struct gs_signal ignored =
            gs_signal_within(g_array_index(signals, struct gs_signal, i), sim->ignored);
        gs_signal_fill(&ignored, true);
    }
}

void gs_sim_tolerate(struct gs_sim *sim, const char *output, uint64_t tolerance)
{
    g_autoptr(GArray) signals = outputs_named(sim, output);

    for (guint i = 0; i < signals->len; i++) {
        struct tolerance added = {g_array_index(signals, struct gs_signal, i),
                                  .allowed = tolerance};

        if (added.signal.width > 64)
            gs_abandon("%s has %u bits, and a tolerance applies to at most 64; name a part of it",
                       added.signal.name, added.signal.width);
        // The first to match a value judges it, so the latest goes in front.
        g_array_prepend_val(sim->tolerances, added);
    }
}

static uint64_t *value_in(struct gs_signal signal, const gs_word *ports)
{
    uint64_t *value = g_new0(uint64_t, (signal.width + 63) / 64);

    signal = gs_signal_within(signal, ports);
    gs_signal_read(&signal, value);
    return value;
}

char *compare_value_text(struct gs_signal signal, const gs_word *ports)
{
    g_autofree uint64_t *value = value_in(signal, ports);

    return signal.width > 64 ? gs_integer_hex(value, signal.width)
                             : gs_integer_decimal(value, signal.width, signal.is_signed);
}

char *compare_value_words(struct gs_signal signal, const gs_word *ports)
{
    g_autofree uint64_t *value = value_in(signal, ports);
    g_autofree char *text = compare_value_text(signal, ports);
    g_autofree char *hex = gs_integer_hex(value, signal.width);

    if (signal.width > 64 || strlen(text) == 1)
        return g_steal_pointer(&text);
    return g_strdup_printf("%s (%s)", text, hex);
}

struct comparison {
    struct gs_sim *sim;
    const gs_word *expected;
    gs_word *care;
    const char *stream; // NULL outside one
    uint64_t result;
};

// The lowest bit of the signal that is cared for and differs, or -1.
static int64_t first_difference(const struct comparison *it, const struct gs_signal *signal)
{
    for (uint32_t done = 0; done < signal->width; done += 64) {
        size_t bit = signal->bit + done;
        unsigned width = MIN(signal->width - done, 64);
        uint64_t differs =
            (gs_bits_get(it->sim->out, bit, width) ^ gs_bits_get(it->expected, bit, width)) &
            gs_bits_get(it->care, bit, width);

        if (differs)
            return done + __builtin_ctzll(differs);
    }
    return -1;
}

static _Noreturn void fail_mismatch(const struct comparison *it, const struct gs_signal *signal,
                                    const char *remark)
{
    struct gs_sim *sim = it->sim;
    g_autofree char *expected = compare_value_text(*signal, it->expected);
    g_autofree char *actual = compare_value_text(*signal, sim->out);
    g_autofree char *expected_words = compare_value_words(*signal, it->expected);
    g_autofree char *actual_words = compare_value_words(*signal, sim->out);
    g_autoptr(GString) message = g_string_new(NULL);

    g_string_printf(message, "%s is %s, expected %s%s", signal->name, actual_words, expected_words,
                    remark);
    if (it->stream)
        g_string_append_printf(message, ", in result %" G_GUINT64_FORMAT " of %s", it->result,
                               it->stream);
    verdict_fail(sim, &(struct failure){GS_MISMATCH, sim->cycle, message->str, signal->name,
                                        signal->port, expected, actual});
}

static __int128 number_in(const struct gs_signal *signal, const gs_word *ports)
{
    uint64_t bits = gs_bits_get(ports, signal->bit, signal->width);

    return signal->is_signed ? (__int128)gs_sign_extend(bits, signal->width) : (__int128)bits;
}

static void apply_tolerance(const struct comparison *it, struct tolerance *tolerance)
{
    const struct gs_signal *signal = &tolerance->signal;

    if (gs_bits_get(it->care, signal->bit, signal->width) != gs_mask(signal->width))
        return;

    __int128 difference = number_in(signal, it->sim->out) - number_in(signal, it->expected);
    uint64_t error = (uint64_t)(difference < 0 ? -difference : difference);

    tolerance->count++;
    tolerance->total += (double)error;
    tolerance->worst = MAX(tolerance->worst, error);
    if (error > tolerance->allowed) {
        g_autofree char *remark =
            g_strdup_printf(" to within %" G_GUINT64_FORMAT, tolerance->allowed);
        fail_mismatch(it, signal, remark);
    }
    gs_bits_set(it->care, signal->bit, signal->width, 0);
}

// Names the widest thing that was expected in full: the port, or else the part of it.
static _Noreturn void fail_first_port(const struct comparison *it)
{
    const struct gs_model *model = it->sim->model;
    struct gs_signal blamed = {0};

    for (const struct gs_port *port = model->ports; port < model->ports + model->port_count;
         port++) {
        struct gs_signal signal = gs_signal_of(it->sim, port);
        struct gs_signal cared = gs_signal_within(signal, it->care);

        if (port->direction != GS_OUTPUT || first_difference(it, &signal) < 0)
            continue;
        if (!blamed.width || gs_signal_all(&cared))
            blamed = signal;
        if (gs_signal_all(&cared))
            break;
    }

    struct gs_signal cared = gs_signal_within(blamed, it->care);
    g_autofree char *remark = blamed.width > 64 || !gs_signal_all(&cared)
                                  ? g_strdup_printf(", first differing at bit %" G_GINT64_FORMAT,
                                                    first_difference(it, &blamed))
                                  : g_strdup("");
    fail_mismatch(it, &blamed, remark);
}

void compare_outputs(struct gs_sim *sim, const gs_word *expected, gs_word *care, const char *stream,
                     uint64_t result)
{
    struct comparison it = {sim, expected, care, stream, result};

    for (guint i = 0; i < sim->tolerances->len; i++)
        apply_tolerance(&it, &g_array_index(sim->tolerances, struct tolerance, i));
    for (size_t i = 0; i < sim->model->out_size / sizeof *care; i++)
        if ((sim->out[i] ^ expected[i]) & care[i])
            fail_first_port(&it);
}
