#include "harness/buses/axi_port.h"

#define ARVALID "arvalid|ar_valid"
#define AWVALID "awvalid|aw_valid"

// Inputs of this kind are the driver's to set. Outputs need only hold still.
static struct gs_signal bind_sideband(struct channel *channel, struct binding *binding,
                                      const char *name)
{
    if (channel->valid_signal.direction == GS_INPUT)
        return (struct gs_signal){0};
    return channel_field(channel, binding, name, SIDEBAND, UINT32_MAX);
}

static void bind_requests(struct axi_requests *requests, struct binding *binding, const char *stems,
                          enum gs_direction direction)
{
    static const char *const others[] = {"prot", "qos", "region", "user"};
    struct channel *channel = &requests->channel;

    channel_bind(channel, binding, stems, direction, REQUIRED);
    requests->address = address_of(channel_field(channel, binding, "addr", REQUIRED, 64));
    requests->id = channel_field(channel, binding, "id", OPTIONAL, 32);
    requests->length = channel_field(channel, binding, "len", OPTIONAL, 8);
    requests->size = channel_field(channel, binding, "size", OPTIONAL, 3);
    requests->burst = channel_field(channel, binding, "burst", OPTIONAL, 2);
    requests->lock = bind_sideband(channel, binding, "lock");
    requests->cache = bind_sideband(channel, binding, "cache");
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        bind_sideband(channel, binding, others[i]);
}

static void bind_responses(struct axi_responses *responses, struct binding *binding,
                           const char *stems, enum gs_direction direction)
{
    struct channel *channel = &responses->channel;

    channel_bind(channel, binding, stems, direction, REQUIRED);
    responses->id = channel_field(channel, binding, "id", OPTIONAL, 32);
    responses->response = channel_field(channel, binding, "resp", OPTIONAL, 2);
    bind_sideband(channel, binding, "user");
}

void axi_port_bind(struct axi_port *port, struct gs_sim *sim, const char *spec,
                   enum gs_direction requests)
{
    struct binding *binding = &port->binding;
    struct word_port *data = &port->data;

    *binding = binding_open(sim, spec, ARVALID "|" AWVALID, requests);
    port->reads = gs_group_find(binding->group, ARVALID, requests).width;
    port->writes = gs_group_find(binding->group, AWVALID, requests).width;
    if (port->writes) {
        bind_requests(&port->aw, binding, "aw|aw_", requests);
        channel_bind(&port->w, binding, "w|w_", requests, REQUIRED);
        data->write_data = channel_field(&port->w, binding, "data", DATA, 8 * WIDEST_WORD);
        data->strobes = channel_field(&port->w, binding, "strb", OPTIONAL, WIDEST_WORD);
        port->wlast = channel_field(&port->w, binding, "last", OPTIONAL, 1);
        bind_sideband(&port->w, binding, "user");
        bind_responses(&port->b, binding, "b|b_", opposite(requests));
    }
    if (port->reads) {
        bind_requests(&port->ar, binding, "ar|ar_", requests);
        bind_responses(&port->r, binding, "r|r_", opposite(requests));
        data->read_data = channel_field(&port->r.channel, binding, "data", DATA, 8 * WIDEST_WORD);
        port->rlast = channel_field(&port->r.channel, binding, "last", OPTIONAL, 1);
    }
    word_port_measure(data);
}

void axi_port_note(const struct axi_port *port, const char *role, const char *details)
{
    bool has_bursts = port->ar.length.width || port->aw.length.width;
    g_autofree char *what = g_strconcat(has_bursts ? "AXI4 " : "AXI4-Lite ", role, NULL);

    binding_note(&port->binding, what, "%u bits%s%s", 8 * port->data.width,
                 !port->writes  ? ", reads only"
                 : !port->reads ? ", writes only"
                                : "",
                 details);
}

void axi_port_reset(struct axi_port *port)
{
    struct channel *all[] = {&port->aw.channel, &port->w, &port->b.channel, &port->ar.channel,
                             &port->r.channel};

    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        channel_reset(all[i]);
}
