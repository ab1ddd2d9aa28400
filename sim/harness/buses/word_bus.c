#include "harness/buses/word_bus.h"

#include "harness/buses/memory.h"

void word_bus_bind(struct word_bus *bus, const struct word_roles *roles, enum gs_direction requests)
{
    struct binding *binding = &bus->binding;
    struct word_port *data = &bus->data;
    struct gs_sim *sim = binding->sim;
    enum gs_direction replies = opposite(requests);
    bool writes = gs_group_find(binding->group, roles->write_data, requests).width;
    bool reads = !writes || gs_group_find(binding->group, roles->read_data, replies).width;

    bus->address = address_of(binding_find(binding, roles->address, requests, REQUIRED, 64));
    bus->write =
        binding_find(binding, roles->write, requests, reads && writes ? REQUIRED : OPTIONAL, 1);
    data->strobes = binding_find(binding, roles->strobes, requests, OPTIONAL, WIDEST_WORD);
    if (writes)
        data->write_data =
            binding_find(binding, roles->write_data, requests, DATA, 8 * WIDEST_WORD);
    if (reads)
        data->read_data = binding_find(binding, roles->read_data, replies, DATA, 8 * WIDEST_WORD);
    word_port_measure(data);

    payload_add(&bus->request, sim, bus->address.signal);
    payload_add(&bus->request, sim, bus->write);
    payload_add(&bus->request, sim, data->strobes);
    payload_add(&bus->written, sim, data->write_data);
    payload_add(&bus->reply, sim, data->read_data);
}

bool word_bus_writes(const struct word_bus *bus)
{
    return bus->write.width ? gs_signal_get(&bus->write) : bus->data.write_data.width;
}

struct gs_manager word_bus_manager(const struct word_bus *bus, struct gs_signal error)
{
    return (struct gs_manager){
        .sim = bus->binding.sim,
        .name = bus->binding.name,
        .data = bus->data,
        .reach = {.address_bits = bus->address.signal.width + bus->address.shift,
                  .longest_burst = 1},
        .read_response = error,
        .write_response = error,
    };
}

void word_bus_request(const struct word_bus *bus, struct gs_manager *manager,
                      struct transfer *transfer)
{
    payload_scramble(&bus->request);
    payload_scramble(&bus->written);
    if (!transfer)
        return;
    address_set(&bus->address, transfer->address);
    gs_signal_set(&bus->write, transfer->is_write);
    if (transfer->is_write)
        manager_put_beat(manager, transfer);
}

void word_bus_finish(struct gs_manager *manager, struct transfer *transfer, bool is_error)
{
    manager_take(manager, transfer, is_error ? GS_SLVERR : GS_OKAY);
    manager_finish(manager, transfer);
}

void word_bus_serve(const struct word_bus *bus, struct gs_memory *memory, lane_set read_lanes,
                    struct answer *answer)
{
    const struct word_port *data = &bus->data;
    const struct gs_signal *blame = &bus->address.signal;
    uint64_t address = align_down(address_get(&bus->address), data->width);
    bool is_write = word_bus_writes(bus);

    if (!(is_write ? data->write_data : data->read_data).width)
        gs_agent_fail(bus->binding.sim, GS_PROTOCOL, &bus->write,
                      "%s asks for a %s, and the port has no data for one", bus->write.name,
                      is_write ? "write" : "read");

    // The lanes that are not read keep their noise.
    gs_signal_read(&data->read_data, answer->word);
    if (is_write) {
        gs_agent_checked(bus->binding.sim, &data->write_data, 0);
        answer->is_error =
            memory_store(memory, blame, address, bytes_of(&data->write_data), strobes_get(data));
    } else {
        memory_begin_read(memory, blame, address, data->width);
        answer->is_error = memory_load(memory, address, (uint8_t *)answer->word,
                                       read_lanes ? read_lanes : lanes_from(0, data->width));
    }
}

void word_bus_reply(const struct word_bus *bus, const struct answer *answer)
{
    if (answer)
        gs_signal_write(&bus->data.read_data, answer->word);
    else
        payload_scramble(&bus->reply);
}

void word_bus_hold(struct word_bus *bus)
{
    payload_hold(&bus->request);
    payload_hold(&bus->written);
}

void word_bus_require_held(const struct word_bus *bus, const char *answer)
{
    payload_require_held(&bus->request, answer);
    if (word_bus_writes(bus))
        payload_require_held(&bus->written, answer);
}
