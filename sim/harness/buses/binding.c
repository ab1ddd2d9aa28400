#include "harness/buses/binding.h"

#include "harness/verdict.h"

struct binding binding_open(struct gs_sim *sim, const char *spec, const char *key_role,
                            enum gs_direction key_direction)
{
    const struct gs_group *group = gs_group_open(sim, spec, key_role, key_direction);
    size_t length = strcspn(spec, "@");

    return (struct binding){
        .sim = sim,
        .group = group,
        .name = length ? sim_keep(sim, g_strndup(spec, length)) : sim->model->top,
        .clock = gs_group_clock(group),
        .optional_roles = "",
    };
}

struct gs_signal binding_find(struct binding *binding, const char *role,
                              enum gs_direction direction, enum need need, unsigned widest)
{
    struct gs_sim *sim = binding->sim;
    bool is_required = need == REQUIRED || need == DATA;
    struct gs_signal signal =
        (is_required ? gs_group_require : gs_group_find)(binding->group, role, direction);

    if (!signal.width)
        return signal;
    if (signal.width > widest)
        gs_abandon("%s has %u bits, and may have at most %u; if it serves several ports, bind one "
                   "of them, as in '%s[0]'",
                   signal.name, signal.width, widest, binding->name);
    if (gs_signal_is_reserved(sim, &signal))
        gs_abandon("--set cannot hold %s: the bus drives it", signal.name);
    if (!is_required)
        binding->optional_roles =
            sim_keep(sim, g_strdup_printf("%s%s%.*s", binding->optional_roles,
                                          *binding->optional_roles ? " " : ", with ",
                                          (int)strcspn(role, "|"), role));
    if (need == OPTIONAL || need == REQUIRED)
        gs_agent_checked(sim, &signal, 0);
    return signal;
}

void binding_note(const struct binding *binding, const char *what, const char *format, ...)
{
    struct gs_sim *sim = binding->sim;
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *details = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    gs_agent_note(sim, "%s on %s: %s%s%s%s", what, binding->name, details, binding->optional_roles,
                  sim->has_several_clocks ? ", clock " : "",
                  sim->has_several_clocks ? sim->model->clocks[binding->clock].name : "");
}

unsigned byte_lanes(const struct gs_signal *data, const struct gs_signal *mask)
{
    if (data->width % 8)
        gs_abandon("%s has %u bits, which are not whole bytes", data->name, data->width);
    if (mask->width && mask->width != data->width / 8)
        gs_abandon("%s has %u bits, and needs one for each of the %u bytes of %s", mask->name,
                   mask->width, data->width / 8, data->name);
    return data->width / 8;
}

bool output_holds(struct gs_sim *sim, const struct gs_signal *output, uint64_t value)
{
    struct gs_signal ignored = gs_signal_within(*output, sim->ignored);

    return !((gs_signal_get(output) ^ value) & gs_mask(output->width) & ~gs_signal_get(&ignored));
}

void fail_mismatch(struct gs_sim *sim, const struct gs_signal *signal, uint64_t expected,
                   uint64_t actual, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *wanted = g_strdup_printf("%" PRIu64, expected);
    g_autofree char *got = g_strdup_printf("%" PRIu64, actual);
    verdict_fail(sim, &(struct failure){.kind = GS_MISMATCH,
                                        .cycle = sim->cycle,
                                        .message = message,
                                        .signal = signal->name,
                                        .port = signal->port,
                                        .expected = wanted,
                                        .actual = got});
}

void word_port_measure(struct word_port *port)
{
    const struct gs_signal *data = port->write_data.width ? &port->write_data : &port->read_data;

    port->width = byte_lanes(data, &port->strobes);
    if (!is_power_of_two(port->width))
        gs_abandon("%s has %u bytes, which is not a power of two", data->name, port->width);
    if (port->read_data.width && port->read_data.width != data->width)
        gs_abandon("%s has %u bits, but %s has %u", data->name, data->width, port->read_data.name,
                   port->read_data.width);
}

lane_set strobes_get(const struct word_port *port)
{
    uint64_t halves[2] = {0};

    if (!port->strobes.width)
        return lanes_from(0, port->width);
    gs_signal_read(&port->strobes, halves);
    return (lane_set)halves[1] << 64 | halves[0];
}

void strobes_set(const struct word_port *port, lane_set lanes)
{
    gs_signal_write(&port->strobes, (uint64_t[]){(uint64_t)lanes, (uint64_t)(lanes >> 64)});
}

struct address address_of(struct gs_signal signal)
{
    const struct gs_port *port = signal.port;
    bool starts_above_zero = signal.width == port->width && port->left >= port->right &&
                             port->right > 0 && port->left < 64;

    return (struct address){signal, starts_above_zero ? (unsigned)port->right : 0};
}
